package keyed

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// positionalLists is the lists whose order decides which pool an instance is.
func positionalLists(resource *module.Declaration) []module.Expr {
	switch repetition := resource.Repetition(); {
	case !repetition.Written():
		return nil
	case repetition.Name() == "for_each":
		return listsBehindKeys(repetition.Expr, 0)
	case resource.AtMostOne():
		return nil
	}
	var lists []module.Expr
	for _, usage := range resource.Usages() {
		usage.Walk(func(e module.Expr) bool {
			if list, key, ok := asPick(e); ok && mentions(key, "count.index") && !ofOtherResource(e, list) {
				lists = append(lists, list)
			}
			return true
		})
	}
	return lists
}

// asPick reads list[key], element(list, key) and lookup(map, key, ...).
func asPick(e module.Expr) (list, key module.Expr, ok bool) {
	args, ok := e.Call("element", "lookup")
	if _, indexed := e.Node().(*hclsyntax.IndexExpr); indexed {
		args, ok = e.Operands(), true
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
	return e.Names(address) || slices.ContainsFunc(e.Operands(), func(operand module.Expr) bool { return mentions(operand, address) })
}

// ofOtherResource tells whether a pick only reaches another resource, as with one pool per cluster.
func ofOtherResource(pick, list module.Expr) bool {
	if pick.FromObject() || list.FromObject() {
		return true
	}
	if _, written := list.Resolve().Node().(*hclsyntax.TupleConsExpr); written {
		return false
	}
	on := list.Dependencies()
	return len(on.Objects) > 0 && len(on.Inputs) == 0
}

// deepest bounds the search through collections that are built from one another.
const deepest = 8

// listsBehindKeys is the lists whose positions are in a for_each's keys.
func listsBehindKeys(collection module.Expr, depth int) []module.Expr {
	if depth > deepest {
		return nil
	}
	var lists []module.Expr
	alternatives, _ := collection.Alternatives()
	for _, alternative := range alternatives {
		if args, ok := alternative.Call("merge"); ok {
			for _, arg := range args {
				lists = append(lists, listsBehindKeys(arg, depth+1)...)
			}
		} else if args, ok := alternative.Call("toset", "zipmap"); ok {
			lists = append(lists, listsBehindValue(args[0].AnyElement(), depth+1)...)
		} else if loop, ok := alternative.Node().(*hclsyntax.ForExpr); ok && loop.KeyExpr != nil {
			lists = append(lists, listsBehindValue(alternative.Operands()[1], depth+1)...)
		}
	}
	return lists
}

// listsBehindValue is the lists whose positions a key is made of. A position that only picks an
// entry, or only stands in for a missing name, does not count.
func listsBehindValue(key module.Expr, depth int) []module.Expr {
	if depth > deepest {
		return nil
	}
	if collection, ok := key.KeyIn(); ok {
		if collection.IsList() {
			return []module.Expr{collection}
		}
		return listsBehindKeys(collection, depth+1)
	}
	if _, fallback := key.Resolve().Call("try", "coalesce", "lookup"); fallback || key.Conditional() {
		return nil
	}
	var lists []module.Expr
	for _, maker := range key.Makers() {
		if args, ok := maker.Call("range"); ok {
			lists = append(lists, measuredLists(args)...)
		} else if args, ok := maker.Call("index"); ok {
			lists = append(lists, args[0])
		} else if embedsOperands(maker) {
			for _, operand := range maker.Operands() {
				lists = append(lists, listsBehindValue(operand, depth+1)...)
			}
		}
	}
	return lists
}

func measuredLists(bounds []module.Expr) []module.Expr {
	var lists []module.Expr
	for _, bound := range bounds {
		alternatives, _ := bound.Alternatives()
		for _, alternative := range alternatives {
			alternative.Walk(func(e module.Expr) bool {
				measured, ok := e.Call("length")
				lists = append(lists, measured...)
				return !ok
			})
		}
	}
	return lists
}

func embedsOperands(e module.Expr) bool {
	switch e.Node().(type) {
	case *hclsyntax.TemplateExpr, *hclsyntax.BinaryOpExpr, *hclsyntax.TupleConsExpr:
		return true
	}
	_, ok := e.Call("format", "formatlist", "join", "lower", "upper", "md5", "sha1", "sha256")
	return ok
}
