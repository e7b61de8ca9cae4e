package keyed

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// keyedByPosition tells whether the order of a list decides which pool an instance is.
func keyedByPosition(resource *module.Declaration) bool {
	switch repetition := resource.Repetition(); {
	case !repetition.Written():
		return false
	case repetition.Name() == "for_each":
		return keysHoldPosition(repetition.Expr, 0)
	case must.AtMostOne(resource).Holds() && !measuresWrittenList(repetition.Expr):
		return false
	}
	return slices.ContainsFunc(resource.Usages(), func(usage module.Usage) bool { return anywhereIn(usage.Expr, picksByIndex) })
}

// measuresWrittenList tells whether a count is the length of a list that has one entry today, and gets a
// second as soon as someone types one. A list that a condition chooses is only a switch.
func measuresWrittenList(count module.Expr) bool {
	return slices.ContainsFunc(may.Alternatives(count), func(alternative module.Expr) bool {
		measured, ok := alternative.Call("length")
		return ok && !may.IsConditional(measured[0])
	})
}

// keyedByCaller tells whether a for_each goes over a map as the module's caller has keyed it.
func keyedByCaller(forEach module.Argument) bool {
	return forEach.Name() == "for_each" && !slices.ContainsFunc(may.Alternatives(forEach.Expr), func(alternative module.Expr) bool {
		return forEach.Module().Tree().ModuleOf(alternative) == forEach.Module() && keysHoldPosition(alternative, 0)
	})
}

func picksByIndex(e module.Expr) bool {
	list, key, ok := asPick(e)
	return ok && mentions(key, "count.index") && !ofOtherResource(e, list)
}

func anywhereIn(e module.Expr, holds func(module.Expr) bool) bool {
	return holds(e) || slices.ContainsFunc(e.Children(), func(operand module.Expr) bool { return anywhereIn(operand, holds) })
}

// asPick reads list[key], element(list, key) and lookup(map, key, ...).
func asPick(e module.Expr) (list, key module.Expr, ok bool) {
	args, ok := e.Call("element", "lookup")
	if _, indexed := e.Node().(*hclsyntax.IndexExpr); indexed {
		args, ok = e.Children(), true
	}
	if !ok || len(args) < 2 {
		return e, e, false
	}
	return args[0], args[1], true
}

// mentions tells whether an expression holds a reference, other than inside the key of a pick.
func mentions(e module.Expr, address string) bool {
	if list, _, ok := asPick(e); ok {
		return mentions(list, address)
	}
	return e.Names(address) || slices.ContainsFunc(e.Children(), func(operand module.Expr) bool { return mentions(operand, address) })
}

// ofOtherResource tells whether a pick only reaches another resource, as with one pool per cluster.
func ofOtherResource(pick, list module.Expr) bool {
	if may.FromObject(pick) || may.FromObject(list) {
		return true
	}
	if _, written := may.Resolve(list).Node().(*hclsyntax.TupleConsExpr); written {
		return false
	}
	on := may.DependenciesOf(list)
	return len(on.Objects) > 0 && len(on.Inputs) == 0
}

// deepest bounds the search through collections that are built from one another.
const deepest = 8

// keysHoldPosition tells whether a for_each's keys are made of positions in a list.
func keysHoldPosition(collection module.Expr, depth int) bool {
	if depth > deepest {
		return false
	}
	return slices.ContainsFunc(may.Alternatives(collection), func(alternative module.Expr) bool {
		if args, ok := alternative.Call("merge"); ok {
			return slices.ContainsFunc(args, func(arg module.Expr) bool { return keysHoldPosition(arg, depth+1) })
		}
		if args, ok := alternative.Call("toset", "zipmap"); ok {
			return holdsPosition(args[0].AnyElement(), depth+1)
		}
		loop, ok := alternative.Node().(*hclsyntax.ForExpr)
		return ok && loop.KeyExpr != nil && holdsPosition(alternative.Children()[1], depth+1)
	})
}

// holdsPosition tells whether a key is made of a position in a list. A position that only picks an
// entry, or only stands in for a missing name, does not count.
func holdsPosition(key module.Expr, depth int) bool {
	if depth > deepest {
		return false
	}
	if collection, ok := may.KeyIn(key); ok {
		return may.BeList(collection) || keysHoldPosition(collection, depth+1)
	}
	if _, fallback := may.Resolve(key).Call("try", "coalesce", "lookup"); fallback || may.IsConditional(key) {
		return false
	}
	return slices.ContainsFunc(may.Makers(key), func(maker module.Expr) bool {
		if bounds, ok := maker.Call("range"); ok {
			return slices.ContainsFunc(bounds, measuresList)
		}
		_, searches := maker.Call("index")
		return searches || embedsOperands(maker) &&
			slices.ContainsFunc(maker.Children(), func(operand module.Expr) bool { return holdsPosition(operand, depth+1) })
	})
}

func measuresList(bound module.Expr) bool {
	return slices.ContainsFunc(may.Alternatives(bound), func(alternative module.Expr) bool {
		return anywhereIn(alternative, func(e module.Expr) bool {
			_, measures := e.Call("length")
			return measures
		})
	})
}

func embedsOperands(e module.Expr) bool {
	switch e.Node().(type) {
	case *hclsyntax.TemplateExpr, *hclsyntax.BinaryOpExpr, *hclsyntax.TupleConsExpr:
		return true
	}
	_, ok := e.Call("format", "formatlist", "join", "lower", "upper", "md5", "sha1", "sha256")
	return ok
}
