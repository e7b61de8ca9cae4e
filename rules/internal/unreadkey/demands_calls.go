package unreadkey

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
)

func (d *demands) addCall(need demand, call *hclsyntax.FunctionCallExpr) {
	args, function := need.Children(), functions.Named(call.Name)
	switch {
	case len(args) == 0, function.Has(functions.GivesList) && need.onlyOfMap():
	case call.ExpandFinal:
		d.addArguments(need, call)
	case call.Name == "length" || call.Name == "keys":
		d.add(shapeOf(args[0]))
	case call.Name == "can":
		d.add(presenceOf(args[0]))
	case call.Name == "sensitive":
		d.add(need.at(args[0]))
	case call.Name == "contains" && len(args) == 2:
		if ofMap, ok := args[0].Call("keys"); ok {
			d.add(shapeOf(ofMap[0], eval.WrittenKey(args[1])))
			args = args[1:]
		}
		d.use(args...)
	case function.Flow == functions.Flattens && (len(need.Path) > 0 || need.shapeOnly):
		const deepest = 4
		inner, _ := need.inElement()
		for range deepest {
			inner = inner.at(args[0], everyItem)
			d.add(inner)
		}
	case function.Has(functions.Decodes):
		d.use(args...)
		scopes, _ := need.Scope.Iterations()
		for _, scope := range scopes {
			if content, ok := eval.Decoded(scope.Expr(call)); ok {
				d.addShared(need.at(content))
			}
		}
	default:
		d.addArguments(need, call)
	}
}

// addArguments passes a demand on to some of a call's arguments. The others are read whole.
func (d *demands) addArguments(need demand, call *hclsyntax.FunctionCallExpr) {
	// A demand for the whole result, or for its shape, goes to the collections that its elements come from.
	asked, isWhole := need.Part, len(need.Path) == 0
	if isWhole {
		asked.Path = eval.Path{eval.AnyElement}
	}
	sources := asked.Arguments(call, functions.Named(call.Name).FlowOfAnyType())
	for _, arg := range call.Args {
		if !slices.ContainsFunc(sources, func(source eval.Part) bool { return source.Syntax == arg }) {
			d.use(need.Sub(arg))
		}
	}
	for _, source := range sources {
		if isWhole {
			source.Path = source.Path[:len(source.Path)-1]
		} else if call.Name == "slice" {
			source.Path[0] = d.among(need.Expr, slicedBy(need.Expr))
		}
		d.add(need.to(source))
	}
}
