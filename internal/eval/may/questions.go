package may

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Resolve is the expression that this one stands for through locals, module calls and iterators, or itself.
func Resolve(e eval.Expr) eval.Expr {
	if end := From(e).Follow(); len(end.Path) == 0 {
		return end.Expr
	}
	return e.Scope.Expr(e.Node())
}

// KeyIn is the collection in which the expression is an element's key or position, as the first of
// two names in a for expression is.
func KeyIn(e eval.Expr) (eval.Expr, bool) {
	if end := From(e).Follow(); end.KeyOf != nil {
		return end.KeyOf.Collection, true
	}
	return e, false
}

// inEveryElement is the value of a part of an unknown element, where the loop that makes the
// collection writes that part itself, as in { for name in var.names : name => { spot = true } }.
func inEveryElement(e eval.Expr) eval.Value {
	search := walk{reach: PresentInputs}
	if origins := search.origins(From(e), nil); len(origins) == 1 && !search.absent {
		if only := origins[0]; only.Literal() && len(only.Path) == 0 && !only.converted {
			return only.Evaluate()
		}
	}
	return eval.ValueOf(cty.DynamicVal)
}

// Alternatives lists the expressions that may give the value, with any inputs: the branches of
// conditionals and the fallbacks of try, through locals. It leaves out those of which the value is only a part.
func Alternatives(e eval.Expr) (alternatives []eval.Expr) {
	for _, origin := range origins(e, anyInputs) {
		if len(origin.Path) == 0 {
			alternatives = append(alternatives, origin.Expr)
		}
	}
	return alternatives
}

// Be tells whether the module writes a string in a branch that the present inputs may take.
func Be(e eval.Expr, text string) bool {
	return slices.ContainsFunc(origins(e, PresentInputs), func(origin Cursor) bool {
		written, ok := tfsyntax.LiteralText(origin.Syntax)
		return ok && written == text
	})
}

// IsConditional tells whether the expression, through locals, is a conditional.
func IsConditional(e eval.Expr) bool {
	_, ok := Resolve(e).Syntax.(*hclsyntax.ConditionalExpr)
	return ok
}

// ForwardedVariables lists the variables whose value the expression may pass on, as opposed to test.
func ForwardedVariables(e eval.Expr) []eval.Input {
	var inputs []eval.Input
	for _, origin := range origins(e, anyInputs) {
		if input := origin.Input(); input.Variable() != "" {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// Makers lists the expressions that make the value, or a collection that holds it, with any inputs.
func Makers(e eval.Expr) []eval.Expr {
	var makers []eval.Expr
	for _, origin := range origins(e, anyInputs) {
		if origin.Address == "" && origin.KeyOf == nil {
			makers = append(makers, origin.Expr)
		}
	}
	return makers
}

// FromObject tells whether the value is read from a resource, a data source or a module that cannot be seen into.
func FromObject(e eval.Expr) bool {
	origins := origins(e, PresentInputs)
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(origin Cursor) bool {
		return origin.Address == "" || origin.Input().Root != "" || strings.HasPrefix(origin.Address, "local.")
	})
}

// BeList tells whether the value is a list or a tuple now, or is written as one in some branch.
func BeList(e eval.Expr) bool {
	if value := e.Evaluate(); eval.Raw(value).Type() != cty.DynamicPseudoType {
		return value.Ordered()
	}
	if call, ok := e.Node().(*hclsyntax.FunctionCallExpr); ok && functions.Named(call.Name).Has(functions.GivesList) {
		return true
	}
	return slices.ContainsFunc(origins(e, anyInputs), func(origin Cursor) bool {
		if declared, ok := origin.Declared(); ok {
			return declared.Type.IsListType()
		}
		loop, isLoop := origin.Syntax.(*hclsyntax.ForExpr)
		call, isCall := origin.Syntax.(*hclsyntax.FunctionCallExpr)
		return len(origin.Path) == 0 && (isCall && functions.Named(call.Name).Has(functions.GivesList) || isLoop && loop.KeyExpr == nil)
	})
}
