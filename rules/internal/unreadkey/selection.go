package unreadkey

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// selection is the elements of a list or a map that one reader takes. A module may give the first entry of its
// list to the default pool and the others to a resource, and then each entry is judged by its own reader.
type selection map[string]bool

// takes tells whether the reader takes an element. Without a selection it takes all.
func (s selection) takes(key string) bool { return s == nil || s[key] }

// among is the step to the elements that a loop or a call takes.
func (d *demands) among(reader eval.Expr, taken selection) eval.Step {
	if taken == nil {
		return eval.AnyElement
	}
	d.selections[&reader] = taken
	return eval.Step{By: &reader}
}

// slicedBy is the selection of a call to slice() with known bounds, or nil.
func slicedBy(call eval.Expr) selection {
	args, ok := call.Call("slice")
	if !ok || len(args) != 3 || call.Scope.Repeated() {
		return nil
	}
	from, known := args[1].Evaluate().Number()
	items, alsoKnown := call.Evaluate().Items()
	if !known || !alsoKnown {
		return nil
	}
	taken := selection{}
	for i := range items {
		taken[strconv.Itoa(int(from)+i)] = true
	}
	return taken
}

// filteredBy is the selection of a loop whose filter goes by keys, or nil. One that goes by values, as in
// if pool.gpu, sorts entries into kinds, which often share a type and so have each other's keys.
func filteredBy(e eval.Expr, loop *hclsyntax.ForExpr) selection {
	if loop.CondExpr == nil || e.Scope.Repeated() || slices.ContainsFunc(loop.CondExpr.Variables(), func(name hcl.Traversal) bool { return name.RootName() == loop.ValVar }) {
		return nil
	}
	scopes, known := e.Scope.Inside(loop).Iterations()
	if !known {
		return nil
	}
	taken := selection{}
	for _, scope := range scopes {
		element := scope.Bound(loop.ValVar).Step()
		if element.Member {
			return nil
		}
		taken[element.Name] = !scope.Expr(loop.CondExpr).Evaluate().True().No()
	}
	return taken
}
