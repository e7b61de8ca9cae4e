package module

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Expr is an expression, with the scope that gives its names their meaning.
type Expr struct {
	node  hclsyntax.Expression
	scope *scope
}

// Node is the expression's syntax tree, without parentheses or a "${...}" wrapper.
func (e Expr) Node() hclsyntax.Expression { return unwrapped(e.node) }

// Range is where the expression is written.
func (e Expr) Range() hcl.Range { return e.node.Range() }

// Module is the module that holds the expression.
func (e Expr) Module() *Module { return e.scope.world.module }

// Sub is a part of the expression that no for expression inside it encloses.
func (e Expr) Sub(node hclsyntax.Expression) Expr { return Expr{node, e.scope} }

func (e Expr) in(w *world) Expr { return Expr{e.node, e.scope.in(w)} }

// Literal tells whether the expression is a plain number, bool, null or string.
func (e Expr) Literal() bool {
	_, ok := literalValue(e.node)
	return ok
}

// Call is the arguments of a call to one of some functions.
func (e Expr) Call(names ...string) ([]Expr, bool) {
	if call, ok := e.Node().(*hclsyntax.FunctionCallExpr); ok && !call.ExpandFinal && len(call.Args) > 0 {
		for _, name := range names {
			if call.Name == name {
				return e.Operands(), true
			}
		}
	}
	return nil, false
}

// ListItems is the items of a list that the expression writes out.
func (e Expr) ListItems() []Expr {
	if _, written := e.Node().(*hclsyntax.TupleConsExpr); written {
		return e.Operands()
	}
	return nil
}

// UsesInstance tells whether the text names each, count or an iterator, and so cannot be copied
// out of its block.
func (e Expr) UsesInstance() bool {
	return slices.ContainsFunc(e.node.Variables(), func(name hcl.Traversal) bool { return e.scope.bound(name.RootName()) != nil })
}

// Source is the expression's text, for a fix to copy. JSON and heredocs cannot be copied.
func (e Expr) Source() (string, bool) {
	at := e.Node().Range()
	file := e.Module().files.byName[at.Filename]
	if file == nil || file.json {
		return "", false
	}
	if _, wrapped := e.node.(*hclsyntax.ParenthesesExpr); wrapped {
		at = e.Range()
	}
	text := string(at.SliceBytes(file.source))
	return text, !strings.Contains(text, "<<")
}

// Operand is Source, in parentheses where an operator beside it would otherwise bind wrongly.
func (e Expr) Operand() (string, bool) {
	text, ok := e.Source()
	if _, enclosed := e.node.(*hclsyntax.ParenthesesExpr); !enclosed {
		switch e.Node().(type) {
		case *hclsyntax.ConditionalExpr, *hclsyntax.BinaryOpExpr:
			text = "(" + text + ")"
		}
	}
	return text, ok
}

// Operands lists the expressions directly inside this one.
func (e Expr) Operands() []Expr {
	var nodes []hclsyntax.Expression
	switch node := e.Node().(type) {
	case *hclsyntax.RelativeTraversalExpr:
		nodes = append(nodes, node.Source)
	case *hclsyntax.IndexExpr:
		nodes = append(nodes, node.Collection, node.Key)
	case *hclsyntax.SplatExpr:
		nodes = append(nodes, node.Source, node.Each)
	case *hclsyntax.UnaryOpExpr:
		nodes = append(nodes, node.Val)
	case *hclsyntax.BinaryOpExpr:
		nodes = append(nodes, node.LHS, node.RHS)
	case *hclsyntax.ConditionalExpr:
		nodes = append(nodes, node.Condition, node.TrueResult, node.FalseResult)
	case *hclsyntax.FunctionCallExpr:
		nodes = node.Args
	case *hclsyntax.TemplateExpr:
		nodes = node.Parts
	case *hclsyntax.TemplateJoinExpr:
		nodes = append(nodes, node.Tuple)
	case *hclsyntax.TupleConsExpr:
		nodes = node.Exprs
	case *hclsyntax.ObjectConsExpr:
		for _, item := range node.Items {
			nodes = append(nodes, keyNode(item.KeyExpr), item.ValueExpr)
		}
	case *hclsyntax.ForExpr:
		return e.loopOperands(node)
	}
	operands := make([]Expr, len(nodes))
	for i, node := range nodes {
		operands[i] = e.Sub(node)
	}
	return operands
}

func (e Expr) loopOperands(loop *hclsyntax.ForExpr) []Expr {
	operands, inside := []Expr{e.Sub(loop.CollExpr)}, e.scope.inside(loop)
	for _, node := range []hclsyntax.Expression{loop.KeyExpr, loop.ValExpr, loop.CondExpr} {
		if node != nil {
			operands = append(operands, Expr{node, inside})
		}
	}
	return operands
}

// Walk calls a function on the expression and, while that returns true, on those inside it.
func (e Expr) Walk(each func(Expr) bool) {
	if each(e) {
		for _, operand := range e.Operands() {
			operand.Walk(each)
		}
	}
}
