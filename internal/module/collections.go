package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// AnyElement stands for any one element of a collection.
func (e Expr) AnyElement() Expr {
	const name = "an element" // no identifier, so it shadows nothing
	reference := &hclsyntax.ScopeTraversalExpr{Traversal: hcl.Traversal{hcl.TraverseRoot{Name: name}}, SrcRange: e.Range()}
	return Expr{reference, e.scope.withAny(name, loopElement, e)}
}

// inEveryElement is the value of a part of an unknown element, where the loop that makes the
// collection writes that part itself, as in { for name in var.names : name => { spot = true } }.
func (e Expr) inEveryElement() cty.Value {
	search := walk{reach: presentInputs}
	if origins := search.origins(source{Expr: e}, nil); len(origins) == 1 && !search.absent {
		if only := origins[0]; only.Literal() && len(only.path) == 0 && !only.converted {
			return only.Evaluate().raw
		}
	}
	return cty.DynamicVal
}

// KeyIn is the collection in which the expression is an element's key or position, as the first of
// two names in a for expression is.
func (e Expr) KeyIn() (Expr, bool) {
	if end := (source{Expr: e}).follow(); end.keyOf != nil {
		return end.keyOf.collection, true
	}
	return e, false
}

// Makers lists the expressions that make the value, or a collection that holds it, with any inputs.
func (e Expr) Makers() []Expr {
	var makers []Expr
	for _, origin := range e.origins(anyInputs) {
		if origin.root == "" && origin.keyOf == nil {
			makers = append(makers, origin.Expr)
		}
	}
	return makers
}

var returnList = []string{"chunklist", "compact", "concat", "distinct", "flatten", "keys", "range", "reverse", "slice", "sort", "split", "tolist", "values"}

// IsList tells whether the value is sure to be a list or a tuple, be it unknown.
func (e Expr) IsList() bool {
	if value := e.Evaluate(); value.raw.Type() != cty.DynamicPseudoType {
		return value.Ordered()
	}
	if _, converted := e.Call("tolist"); converted {
		return true
	}
	return slices.ContainsFunc(e.origins(anyInputs), func(origin source) bool {
		if name := origin.input().Variable(); name != "" {
			return e.Module().variable(name).part(origin.path).kind.IsListType()
		}
		loop, isLoop := origin.node.(*hclsyntax.ForExpr)
		_, isCall := origin.Call(returnList...)
		return len(origin.path) == 0 && (isCall || isLoop && loop.KeyExpr == nil)
	})
}
