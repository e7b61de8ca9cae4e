package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/trail"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Argument is an argument of one block instance, written or not. It answers for its Value here, and
// through its Expr for where that comes from and what holds whatever the inputs.
type Argument struct {
	Expr
	Value
	name    string
	block   *Block
	syntax  *hclsyntax.Attribute
	culprit string // It is the part of the value that Holding has named.
}

var (
	null      = cty.NullVal(cty.DynamicPseudoType)
	unwritten = &hclsyntax.LiteralValueExpr{Val: null}
)

// Argument is the argument of a name. It is null where it is not written or its block is absent,
// and unknown where its block only may exist.
func (b *Block) Argument(name string) Argument {
	written := b.body.Attributes[name]
	argument := Argument{Expr: b.scope.Expr(unwritten), Value: eval.ValueOf(null), name: name, block: b, syntax: written}
	if written == nil {
		return argument
	}
	argument.Expr = b.scope.Expr(written.Expr)
	switch b.exists {
	case Yes:
		argument.Value = b.values.Get(written, func() Value { return eval.Read(argument.Expr) })
	case Unknown:
		argument.Value = eval.ValueOf(cty.DynamicVal)
	case No:
	}
	return argument
}

// Evaluate is the value, in this instance, of a part of one of the block's own arguments.
func (b *Block) Evaluate(part hclsyntax.Expression) Value { return b.scope.Expr(part).Evaluate() }

// PassedThrough names the arguments of a call above that the value depends on.
func (a Argument) PassedThrough(call *Declaration) []string {
	var names []string
	crossed := trail.Crossings(a.Expr)
	for _, argument := range tfsyntax.AttributesInOrder(call.Syntax().Body) {
		if slices.Contains(crossed, argument.SrcRange) {
			names = append(names, argument.Name)
		}
	}
	return names
}

// ArgumentNames lists the arguments that are written in the block itself, in order.
func (b *Block) ArgumentNames() []string {
	var names []string
	for _, attribute := range tfsyntax.AttributesInOrder(b.body) {
		names = append(names, attribute.Name)
	}
	return names
}

// Writes tells whether the text has an argument or a nested block of a name. It evaluates nothing.
func (b *Block) Writes(name string) bool {
	return b.body.Attributes[name] != nil || tfsyntax.FirstBlock(b.body, name) != nil
}

// Name is the argument's name.
func (a Argument) Name() string { return a.name }

// Block is the block that holds the argument.
func (a Argument) Block() *Block { return a.block }

// Module is the module that holds the argument.
func (a Argument) Module() *Module { return a.block.declaration.module }

// Written tells whether the text has the argument, whatever its value.
func (a Argument) Written() bool { return a.syntax != nil }

// Set tells whether the provider gets a value. An unknown value counts as set, unless the text itself
// offers null for it, or the expression fails.
func (a Argument) Set() Answer {
	switch {
	case a.Known():
		return Known(!a.Null())
	case a.block.exists.Unknown() || may.OffersNull(a.Expr) || eval.Fails(a.Expr):
		return Unknown
	}
	return Yes
}

// Missing tells whether the argument is absent and nobody is left to supply it.
func (a Argument) Missing() bool {
	return a.Null() && (!a.Written() || !a.block.mayStillSet(may.ForwardedVariables(a.Expr)))
}

// mayStillSet tells whether someone who is not in view may give one of some variables a value: the
// caller of a reusable module, a tfvars file that was not read, or whoever switches the block on.
func (b *Block) mayStillSet(variables []Input) bool {
	deployment := b.declaration.module.tree.Deployment
	return slices.ContainsFunc(variables, func(input Input) bool {
		return b.scope.Emptied() != nil || input.OfRoot() && (deployment.Kind() != repository.Root || len(deployment.Unapplied(input.Variable())) > 0)
	})
}

// MissingBeside is Missing for an argument that another one calls for. Where both come from one
// variable, as from one entry of a map of pools, whoever set the other has left this one out.
func (a Argument) MissingBeside(other Argument) bool {
	return a.Missing() || a.Null() && a.block.certain && slices.ContainsFunc(may.ForwardedVariables(a.Expr), func(source Input) bool {
		return slices.ContainsFunc(may.Causes(other.Expr), source.IsBeside)
	})
}

// Missing tells whether a nested block is absent and nobody is left to supply it.
func (b *Block) Missing() bool {
	return b.exists.No() && !b.mayStillSet(may.DependenciesOf(b.ForEach().Expr).Variables())
}

// NeverOffersNull is weaker than must.NeverNull, and is enough for an unsafe fix: the module provides for no null,
// and the present inputs hold none for any instance.
func NeverOffersNull(e Expr) bool {
	type key struct {
		node  hclsyntax.Expression
		frame *eval.Frame
	}
	frame := e.Scope.Frame()
	return eval.Once(frame, key{e.Syntax, frame}, func() bool {
		inputs, ok := must.NullOnlyIfPassed(e)
		return ok && !slices.ContainsFunc(inputs, func(input Input) bool {
			return input.Path.Finds(frame.Scope(nil).ValueAt(input.Root), cty.Value.IsNull)
		})
	})
}
