package may

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
)

// ReferenceOf is what an expression gives with the present inputs: directly, or through locals, module
// calls, one(), try() and the like. A null or "" beside it does not count, as it only stands for a target
// that does not exist. Another literal names something else, and so counts wherever it may be taken.
func ReferenceOf(e eval.Expr) (eval.Reference, bool) {
	origins := slices.DeleteFunc(origins(e, PresentInputs), func(origin Cursor) bool {
		return origin.Literal() && (len(origin.Path) > 0 || origin.Evaluate().Or("").Is("").Yes())
	})
	if len(origins) != 1 {
		return eval.Reference{}, false
	}
	return origins[0].reference(e)
}

// Reads lists the attributes of resources and data sources that the value is made from with the present
// inputs. Findings rest on it, so unlike the other may walks it leaves out a branch that only may be taken.
func Reads(e eval.Expr) (found []eval.Reference) {
	var add func(Cursor)
	search := walk{}
	add = func(c Cursor) {
		defer c.Scope.Enter().Leave()

		c = c.Follow()
		if reference, ok := c.reference(e); ok {
			found = append(found, reference)
		}
		if c.Address != "" || c.KeyOf != nil || !search.firstVisit(c) || len(c.Path) == 0 && eval.Raw(c.Evaluate()).IsWhollyKnown() {
			return
		}
		// A function with fallbacks takes its first argument that has a value, and only may come to the others.
		call, isCall := c.Syntax.(*hclsyntax.FunctionCallExpr)
		if options, forks := c.fork(PresentInputs); !forks {
			for _, child := range c.Children() {
				add(From(child))
			}
		} else if len(options) == 1 || isCall && functions.Named(call.Name).Flow == functions.FallsBack {
			add(options[0])
		}
	}
	add(From(e))
	return found
}

func (c Cursor) reference(from eval.Expr) (eval.Reference, bool) {
	if c.Address == "" || c.Input().Root != "" {
		return eval.Reference{}, false
	}
	found := eval.Reference{Target: c.Scope.Frame().Text.Lookup(c.Address), Key: eval.ValueOf(cty.NullVal(cty.DynamicPseudoType)), From: from}
	if found.Target == nil {
		return eval.Reference{}, false
	}
	found.Scope = c.Scope.Of(found.Target)
	rest := c.Path
	// one(cluster[*].id) has a step for the instance, also where the target is not repeated.
	if len(rest) > 0 && (found.Target.Repetition() != nil || len(rest) > 1 && (!rest[0].Known || rest[0].Name == "0")) {
		found.Index, rest = &rest[0], rest[1:]
		if found.Key = (eval.ValueOf(cty.DynamicVal)); found.Index.Known {
			found.Key = eval.ValueOf(cty.StringVal(found.Index.Name))
		}
	}
	if len(rest) == 0 {
		return eval.Reference{}, false
	}
	found.AttributeAt, found.Attribute = rest[0].At(), rest[0].Name
	for _, step := range rest[1:] {
		found.Rest = append(found.Rest, step.Name)
	}
	return found, true
}
