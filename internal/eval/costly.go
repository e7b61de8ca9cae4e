package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// item is an element of a written list or map, or a branch. One that is too costly by itself becomes
// unknown, so that it stops the run only if a rule reads it, and not when a rule reads its neighbour.
type item struct{ scoped }

func (s *Scope) item(node hclsyntax.Expression) hclsyntax.Expression {
	if _, literal := tfsyntax.LiteralValue(node); literal {
		return scoped{node, s}
	}
	return item{scoped{node, s}}
}

func (i item) Value(loops *hcl.EvalContext) (value cty.Value, diags hcl.Diagnostics) {
	deployment, node := i.scope.frame.deployment, tfsyntax.Unwrapped(i.Expression)
	if deployment.tooCostly[node] != nil {
		return cty.DynamicVal, nil
	}
	before := deployment.meter.steps
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		// A cheap item in a costly loop may be the one in hand when the steps run out.
		refusal, refused := cause.(*Refusal)
		if !refused || !refusal.confined || refusal.steps > 0 && refusal.steps-before < maxSteps/2 {
			panic(cause)
		}
		deployment.tooCostly[node], deployment.meter.steps = refusal, before
		value, diags = cty.DynamicVal, nil
	}()
	return i.scope.evaluate(node, loops)
}

// Read is Evaluate for a value that a rule is about to judge. It refuses the input where the value is
// unknown because a part of it was too costly, since silence would then pass for a clean result.
func Read(e Expr) Value {
	value := e.Evaluate()
	if costly := e.Scope.frame.deployment.tooCostly; !value.Known() && len(costly) > 0 {
		for _, part := range e.Scope.frame.deployment.tracer.Behind(e) {
			if refusal := costly[part.Syntax]; refusal != nil {
				panic(refusal)
			}
		}
	}
	return value
}

// weighed is the expression's value, refused if it is too large. What a loop makes, and what another name
// stands for, have been weighed already.
func (e Expr) weighed() cty.Value {
	value := e.Evaluate().raw
	switch e.Node().(type) {
	case *hclsyntax.ForExpr, *hclsyntax.ScopeTraversalExpr:
	default:
		e.Scope.meter().weigh(value)
	}
	return value
}

// named evaluates a local, a variable or an output once, with a budget of steps of its own. A value that
// fails is unknown, and so is one that needs itself, as two module calls that feed each other may.
func (v *view) named(address string, evaluate func() cty.Value) cty.Value {
	if value, ok := v.values[address]; ok {
		return value
	}
	if refusal := v.refused[address]; refusal != nil {
		panic(refusal)
	}
	v.values[address] = cty.DynamicVal
	meter := &v.frame.deployment.meter
	outer := meter.steps
	meter.steps = 0
	defer func() {
		meter.steps = outer
		cause := recover()
		if cause == nil {
			return
		}
		delete(v.values, address)
		if refusal, ok := cause.(*Refusal); ok {
			if v.refused == nil {
				v.refused = map[string]*Refusal{}
			}
			refusal.steps, v.refused[address] = 0, refusal
		}
		panic(cause)
	}()
	value := evaluate()
	v.values[address] = value
	return value
}
