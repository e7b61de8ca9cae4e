package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// document is a decoded string. It is kept, since a call's argument is evaluated for each instance.
type document struct {
	value  cty.Value
	diags  hcl.Diagnostics
	syntax hclsyntax.Expression // It is made when a trace first looks inside.
}

type documentKey struct{ function, text string }

// decode runs a function such as yamldecode, once for each text. It gives nil unless the one argument is a known
// string.
func (s *Scope) decode(function string, args []cty.Value) *document {
	if len(args) != 1 {
		return nil
	}
	text, known := tfsyntax.Text(args[0])
	if !known {
		return nil
	}
	return s.frame.deployment.documents.Get(documentKey{function, text}, func() *document {
		value, diags := s.run(function, args)
		return &document{value: value, diags: diags}
	})
}

// Decoded is the content of the document that a call decodes, as if it were written out in its place.
func Decoded(e Expr) (Expr, bool) {
	call, ok := e.Node().(*hclsyntax.FunctionCallExpr)
	if !ok || len(call.Args) != 1 || !functions.Named(call.Name).Has(functions.Decodes) {
		return e, false
	}
	document := e.Scope.decode(call.Name, []cty.Value{e.Sub(call.Args[0]).Evaluate().raw})
	if document == nil || document.diags.HasErrors() {
		return e, false
	}
	if document.syntax == nil {
		document.syntax = tfsyntax.SyntaxOf(document.value)
	}
	return Expr{document.syntax, e.Scope.global}, true
}

// WrittenOut is the value of a root's variable from outside any file, as a syntax tree that is the same each time.
func (s *Scope) WrittenOut(address string) Expr {
	return s.global.Expr(s.frame.deployment.documents.Get(documentKey{function: address, text: s.world.key}, func() *document {
		return &document{syntax: tfsyntax.SyntaxOf(s.ValueAt(address))}
	}).syntax)
}
