package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// failure stands for any error. Its text is never shown: a failed expression is unknown.
var failure = hcl.Diagnostics{{Severity: hcl.DiagError, Summary: "evaluation failed"}}

// Evaluate gives the expression's value with the present inputs, or unknown if it fails.
func (e Expr) Evaluate() Value {
	value, diags := Attempt(e)
	if diags.HasErrors() {
		return Value{cty.DynamicVal}
	}
	return Value{value}
}

// Fails tells whether the expression gives an error or null with the present inputs.
func Fails(e Expr) bool {
	value, diags := Attempt(e)
	return diags.HasErrors() || value.IsNull()
}

// Attempt is Evaluate, and also tells a failure from an unknown value.
func Attempt(e Expr) (cty.Value, hcl.Diagnostics) { return e.Scope.evaluate(e.Syntax, nil) }

// scoped lets HCL apply an operator while the operands come back to our evaluator, which resolves
// names on demand, applies the world's facts and counts the work.
type scoped struct {
	hclsyntax.Expression
	scope *Scope
}

func (s scoped) Value(loops *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return s.scope.evaluate(s.Expression, loops)
}

func (s *Scope) operand(node hclsyntax.Expression) hclsyntax.Expression {
	if node == nil {
		return nil
	}
	return scoped{node, s}
}

func mapNodes(nodes []hclsyntax.Expression, wrap func(hclsyntax.Expression) hclsyntax.Expression) []hclsyntax.Expression {
	wrapped := make([]hclsyntax.Expression, len(nodes))
	for i, node := range nodes {
		wrapped[i] = wrap(node)
	}
	return wrapped
}

// evaluate takes in loops the variables of the for expressions around the node, or nil.
func (s *Scope) evaluate(node hclsyntax.Expression, loops *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	meter := s.Enter()
	defer meter.Leave()

	node = tfsyntax.Unwrapped(node)
	value, diags := s.apply(node, loops)
	if size := scalarSize(value); size > 0 {
		meter.admit(float64(size))
		meter.Spend(size)
	}
	if len(s.world.facts) > 0 && loops == nil {
		if _, isName := node.(*hclsyntax.ScopeTraversalExpr); isName || !value.IsKnown() {
			if fact, ok := s.world.facts[Expr{node, s}.identity()]; ok {
				return fact, nil
			}
		}
	}
	return value, diags
}

func (s *Scope) apply(node hclsyntax.Expression, loops *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if literal, ok := tfsyntax.LiteralValue(node); ok {
		return literal, nil
	}
	switch node := node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		if bound := s.Bound(node.Traversal.RootName()); loops == nil && bound != nil && bound.Kind == EachEntry && bound.Hypothetical() {
			return s.frame.deployment.tracer.InEveryElement(Expr{node, s}).raw, nil
		}
		return s.name(node.Traversal, loops)
	case *hclsyntax.FunctionCallExpr:
		return s.call(node, loops)
	case *hclsyntax.ConditionalExpr:
		return s.conditional(node, loops)
	case *hclsyntax.ForExpr:
		return s.loop(*node, loops)
	case *hclsyntax.TemplateExpr:
		return s.template(node, loops)
	case *hclsyntax.ObjectConsExpr:
		if index := s.frame.Text.Index(node); len(index.Items) == len(node.Items) {
			return s.object(index, loops)
		}
	}
	return s.withScopedOperands(node).Value(loops)
}

func (s *Scope) withScopedOperands(node hclsyntax.Expression) hclsyntax.Expression {
	switch node := node.(type) {
	case *hclsyntax.RelativeTraversalExpr:
		return &hclsyntax.RelativeTraversalExpr{Source: s.operand(node.Source), Traversal: node.Traversal}
	case *hclsyntax.IndexExpr:
		return &hclsyntax.IndexExpr{Collection: s.operand(node.Collection), Key: s.operand(node.Key)}
	case *hclsyntax.SplatExpr:
		return &hclsyntax.SplatExpr{Source: s.operand(node.Source), Each: s.operand(node.Each), Item: node.Item}
	case *hclsyntax.UnaryOpExpr:
		return &hclsyntax.UnaryOpExpr{Op: node.Op, Val: s.operand(node.Val)}
	case *hclsyntax.BinaryOpExpr:
		return &hclsyntax.BinaryOpExpr{Op: node.Op, LHS: s.operand(node.LHS), RHS: s.operand(node.RHS)}
	case *hclsyntax.TemplateJoinExpr:
		return &hclsyntax.TemplateJoinExpr{Tuple: s.operand(node.Tuple)}
	case *hclsyntax.TupleConsExpr:
		return &hclsyntax.TupleConsExpr{Exprs: mapNodes(node.Exprs, s.item)}
	case *hclsyntax.ObjectConsExpr:
		items := make([]hclsyntax.ObjectConsItem, len(node.Items))
		for i, item := range node.Items {
			items[i] = hclsyntax.ObjectConsItem{KeyExpr: s.operand(tfsyntax.KeyNode(item.KeyExpr)), ValueExpr: s.item(item.ValueExpr)}
		}
		return &hclsyntax.ObjectConsExpr{Items: items}
	}
	return node
}

func (s *Scope) name(traversal hcl.Traversal, loops *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	root := traversal.RootName()
	for ; loops != nil; loops = loops.Parent() {
		if value, ok := loops.Variables[root]; ok {
			return traverse(value, traversal[1:])
		}
	}
	if bound := s.Bound(root); bound != nil {
		return bound.evaluate(traversal[1:])
	}
	address, rest := tfsyntax.AddressOf(traversal)
	if root == "module" {
		return s.outputs(address, rest)
	}
	return traverse(s.ValueAt(address), rest)
}

func known(value cty.Value) hclsyntax.Expression { return &hclsyntax.LiteralValueExpr{Val: value} }

func (s *Scope) conditional(node *hclsyntax.ConditionalExpr, loops *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	condition, diags := s.evaluate(node.Condition, loops)
	if diags.HasErrors() {
		return cty.DynamicVal, diags
	}
	onTrue, trueDiags := item{scoped{node.TrueResult, s}}.Value(loops)
	onFalse, falseDiags := item{scoped{node.FalseResult, s}}.Value(loops)

	// HCL converts the result to a type that suits both branches, which takes both to be known.
	convertible := trueDiags == nil && falseDiags == nil && onTrue.IsWhollyKnown() && onFalse.IsWhollyKnown()
	alike := onTrue.Type().Equals(onFalse.Type()) || onTrue.RawEquals(null) || onFalse.RawEquals(null)
	if convertible && !alike {
		s.meter().foresee(functions.ConversionSteps(onTrue, onFalse))
	}
	switch outcome := (Value{condition}); {
	case convertible && !alike && condition.IsKnown():
	case outcome.True().Yes():
		return onTrue, trueDiags
	case outcome.False().Yes():
		return onFalse, falseDiags
	case convertible && onTrue.RawEquals(onFalse):
		return onTrue, nil
	case !convertible && !condition.IsKnown():
		return cty.DynamicVal, nil
	}
	return choose(condition, onTrue, onFalse)
}

func choose(condition, onTrue, onFalse cty.Value) (result cty.Value, diags hcl.Diagnostics) {
	if outcome := (Value{condition}); outcome.False().Yes() {
		if list, ok := switchedList(onFalse, onTrue); ok {
			return list, nil
		}
	} else if list, ok := switchedList(onTrue, onFalse); ok && outcome.True().Yes() {
		return list, nil
	}
	defer functions.UnknownIfRefused(&result)
	choice := hclsyntax.ConditionalExpr{Condition: known(condition), TrueResult: known(onTrue), FalseResult: known(onFalse)}
	return choice.Value(nil)
}

func (s *Scope) loop(node hclsyntax.ForExpr, loops *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	collection, diags := s.evaluate(node.CollExpr, loops)
	if diags.HasErrors() {
		return cty.DynamicVal, diags
	}
	if (Value{collection}).Iterable() {
		s.meter().Spend(collection.LengthInt())
	}
	if _, named := tfsyntax.Unwrapped(node.CollExpr).(*hclsyntax.ScopeTraversalExpr); !named {
		s.meter().weigh(collection)
	}
	node.CollExpr = known(collection)
	node.KeyExpr, node.ValExpr, node.CondExpr = s.operand(node.KeyExpr), s.operand(node.ValExpr), s.operand(node.CondExpr)
	result, diags := node.Value(loops)
	if diags.HasErrors() {
		return cty.DynamicVal, failure
	}
	s.meter().weigh(result)
	return result, nil
}
