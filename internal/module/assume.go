package module

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// worldOfInstance is a world in which a count or for_each gives an instance. Without it, a
// fixed-size pool under count = var.autoscale ? 0 : 1 would be judged with autoscaling on.
func worldOfInstance(repetition Expr) *world {
	w := repetition.scope.world
	if _, known := instanceCount(repetition.Evaluate()); known || repetition.fails() {
		w = w.forgetting(repetition.Dependencies().Inputs)
	}
	return w.assumingInstance(repetition.in(w))
}

func (w *world) assumingInstance(repetition Expr) *world {
	meter := repetition.scope.meter()
	meter.enter(repetition.scope.owner)
	defer meter.leave()

	collection := repetition.Resolve()
	switch node := collection.node.(type) {
	case *hclsyntax.ConditionalExpr:
		condition, onTrue, onFalse := collection.Sub(node.Condition), collection.Sub(node.TrueResult), collection.Sub(node.FalseResult)
		if onFalse.Evaluate().Empty() {
			return w.assuming(condition, true).assumingInstance(onTrue)
		}
		if onTrue.Evaluate().Empty() {
			return w.assuming(condition, false).assumingInstance(onFalse)
		}
	case *hclsyntax.BinaryOpExpr:
		if node.Op == hclsyntax.OpMultiply {
			return w.assumingInstance(collection.Sub(node.LHS)).assumingInstance(collection.Sub(node.RHS))
		}
	case *hclsyntax.ForExpr:
		w = w.assumingInstance(collection.Sub(node.CollExpr))
		if node.CondExpr != nil {
			return w.assuming(Expr{node.CondExpr, collection.scope.inside(node)}, true)
		}
	case *hclsyntax.FunctionCallExpr:
		if keepsEmptiness[node.Name] && len(node.Args) == 1 {
			return w.assumingInstance(collection.Sub(node.Args[0]))
		}
	}
	return w
}

var keepsEmptiness = map[string]bool{
	"length": true, "range": true, "toset": true, "keys": true, "values": true, "flatten": true, "distinct": true,
}

// assuming adds what follows from a condition's outcome.
func (w *world) assuming(condition Expr, holds bool) *world {
	meter := condition.scope.meter()
	meter.enter(condition.scope.owner)
	defer meter.leave()

	guards := condition.Dependencies().Inputs
	if len(guards) == 0 {
		return w
	}
	w = w.knowing(condition.identity(), cty.BoolVal(holds), guards)
	condition = condition.Resolve()
	if part, tested := condition.presenceTest(); tested && !holds {
		return w.knowing(part.identity(), null, nil)
	}
	switch node := condition.node.(type) {
	case *hclsyntax.UnaryOpExpr:
		return w.assuming(condition.Sub(node.Val), !holds)
	case *hclsyntax.ConditionalExpr:
		// A branch that gives the other outcome is not taken, as in x == null ? true : false.
		test, onTrue, onFalse := condition.Sub(node.Condition), condition.Sub(node.TrueResult), condition.Sub(node.FalseResult)
		if onFalse.Literal() && onFalse.Evaluate().True() == Known(!holds) {
			return w.assuming(test, true).assuming(onTrue, holds)
		}
		if onTrue.Literal() && onTrue.Evaluate().True() == Known(!holds) {
			return w.assuming(test, false).assuming(onFalse, holds)
		}
	case *hclsyntax.BinaryOpExpr:
		left, right := condition.Sub(node.LHS), condition.Sub(node.RHS)
		switch {
		case node.Op == hclsyntax.OpLogicalAnd && holds, node.Op == hclsyntax.OpLogicalOr && !holds:
			return w.assuming(left, holds).assuming(right, holds)
		case node.Op == hclsyntax.OpLogicalAnd || node.Op == hclsyntax.OpLogicalOr:
			// Where one side is known not to decide, the other does.
			if left.Evaluate().True() == Known(!holds) {
				return w.assuming(right, holds)
			}
			if right.Evaluate().True() == Known(!holds) {
				return w.assuming(left, holds)
			}
		case node.Op == hclsyntax.OpEqual:
			return w.assumingEqual(left, right, holds)
		case node.Op == hclsyntax.OpNotEqual:
			return w.assumingEqual(left, right, !holds)
		}
	}
	return w
}

func (w *world) assumingEqual(left, right Expr, equal bool) *world {
	if _, swapped := literalValue(left.node); swapped {
		left, right = right, left
	}
	for operator, result := range []bool{equal, !equal} {
		operation := []*hclsyntax.Operation{hclsyntax.OpEqual, hclsyntax.OpNotEqual}[operator]
		w = w.knowing(operationIdentity(operation, left, right), cty.BoolVal(result), nil)
	}
	switch literal, ok := literalValue(right.node); {
	case ok && literal.Type() == cty.Bool && (equal || literal.True()):
		// What is not true may be null, which a switch reads as false.
		return w.assuming(left, literal.True() == equal)
	case ok && equal:
		if part, hasFallback := left.Resolve().firstChoice(); hasFallback && literal.IsNull() {
			w = w.knowing(part.identity(), null, nil)
		}
		return w.knowing(left.identity(), literal, nil)
	}
	return w
}

// presenceTest is the part whose presence can(part) or contains(keys(map), key) tests.
func (e Expr) presenceTest() (source, bool) {
	if args, ok := e.Call("can"); ok {
		return source{Expr: args[0]}, true
	}
	if args, ok := e.Call("contains"); ok && len(args) == 2 {
		if ofMap, ok := args[0].Call("keys"); ok {
			return source{}.indexed(ofMap[0], args[1]), true
		}
	}
	return source{}, false
}

// firstChoice is what try or lookup gives unless it is absent.
func (e Expr) firstChoice() (source, bool) {
	if args, ok := e.Call("try"); ok {
		return source{Expr: args[0]}, true
	}
	if args, ok := e.Call("lookup"); ok && len(args) == 3 {
		return source{}.indexed(args[0], args[1]), true
	}
	return source{}, false
}
