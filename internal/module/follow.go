package module

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// source is a part of an expression's value: what is left after taking a path from it.
type source struct {
	Expr
	path path

	root  string   // where it ends at a reference: var.x, or an address, with the rest in path
	keyOf *binding // where it ends at count.index, each.key or the like

	// What was passed on the way.
	keys      []Expr // the keys that chose an element
	local     *Input // the last local value
	repeated  bool   // each, count or an iterator
	converted bool   // a function that may change a value's type
	optional  bool   // something that gives null for no element
	notNull   bool   // something that lets no null through
}

func (s source) at(next Expr, before ...step) source {
	s.Expr, s.path = next, slices.Concat(before, s.path)
	return s
}

// within moves to an element of the expression, which uses up the path's first step.
func (s source) within(element Expr) source {
	s.Expr, s.path = element, s.path[1:]
	return s
}

// reordered moves to a collection that has the same elements under other keys.
func (s source) reordered(collection Expr) source {
	return s.within(collection).at(collection, step{taken: s.path[0].taken})
}

func (s source) indexed(collection, key Expr) source {
	s.keys = append(slices.Clip(s.keys), key)
	return s.at(collection, stepTo(key.Evaluate()))
}

// follow goes through locals, iterators, indexes and conversions, as far as there is one way.
func (s source) follow() source {
	meter := s.scope.meter()
	meter.enter(s.scope.owner)
	defer meter.leave()
	for s.root == "" && s.keyOf == nil {
		s.node = unwrapped(s.node)
		next, ok := s.next()
		if !ok {
			break
		}
		meter.spend(1 + len(s.path))
		s = next
	}
	return s
}

func (s source) next() (source, bool) {
	switch node := s.node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return s.named(node.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return s.at(s.Sub(node.Source), pathOf(node.Traversal)...), true
	case *hclsyntax.IndexExpr:
		return s.indexed(s.Sub(node.Collection), s.Sub(node.Key)), true
	case *hclsyntax.FunctionCallExpr:
		return s.throughCall(node)
	}
	if len(s.path) == 0 {
		return s, false
	}
	switch node := s.node.(type) {
	case *hclsyntax.ForExpr:
		return s.within(Expr{node.ValExpr, s.scope.inside(node)}), !node.Group
	case *hclsyntax.ConditionalExpr:
		// An element cannot come from an empty branch, so the condition has no say in its value.
		if s.path[0].taken && s.Sub(node.FalseResult).writtenEmpty() {
			return s.at(s.Sub(node.TrueResult)), true
		}
		return s.at(s.Sub(node.FalseResult)), s.path[0].taken && s.Sub(node.TrueResult).writtenEmpty()
	case *hclsyntax.SplatExpr:
		if node.Each == node.Item {
			return s.at(s.Sub(node.Source)), true
		}
		if each, ok := node.Each.(*hclsyntax.RelativeTraversalExpr); ok && each.Source == node.Item {
			return s.within(s.Expr).at(s.Sub(node.Source), append(path{s.path[0]}, pathOf(each.Traversal)...)...), true
		}
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
		if elements := s.elements(); len(elements) == 1 {
			return elements[0], true
		}
	}
	return s, false
}

func (e Expr) writtenEmpty() bool {
	if converted, ok := e.Call("toset", "tolist", "tomap"); ok {
		e = converted[0]
	}
	switch e.Node().(type) {
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
		return len(e.Operands()) == 0
	}
	return false
}

func (s source) named(traversal hcl.Traversal) (source, bool) {
	if bound := s.scope.bound(traversal.RootName()); bound != nil {
		return s.throughBinding(bound, pathOf(traversal[1:]))
	}
	address, rest := addressOf(traversal)
	s = s.at(s.Expr, pathOf(rest)...)
	if name, ok := strings.CutPrefix(address, "local."); ok {
		if definition := s.Module().local(name); definition != nil {
			s.local = &Input{root: address, path: s.path}
			return s.at(Expr{definition, s.scope.world.global}), true
		}
	}
	s.root = address
	return s, true
}

func (s source) throughBinding(bound *binding, rest path) (source, bool) {
	next := s.at(s.Expr, rest...)
	next.repeated = next.repeated || bound.kind == countIndex || bound.kind == entry
	switch {
	case bound.kind == loopElement:
		return next.at(bound.collection, step{taken: true}), true
	case bound.kind == entry && len(next.path) == 0:
		return s, false
	case bound.kind == entry && next.path[0].name == "value":
		element := stepTo(Value{bound.key})
		element.taken = true
		return next.within(s.Expr).at(bound.collection, element), true
	}
	next.keyOf, next.path = bound, nil
	return next, true
}

func (s source) throughCall(call *hclsyntax.FunctionCallExpr) (source, bool) {
	if len(call.Args) == 0 || call.ExpandFinal {
		return s, false
	}
	first, last := s.Sub(call.Args[0]), s.Sub(call.Args[len(call.Args)-1])
	converted := s
	converted.converted = true
	switch call.Name {
	case "tomap", "tolist", "tostring", "tonumber", "tobool", "nonsensitive":
		return converted.at(first), true
	case "toset", "values", "distinct", "compact", "sort", "reverse", "slice":
		if len(s.path) > 0 {
			return converted.reordered(first), true
		}
	case "zipmap":
		if len(s.path) > 0 {
			return s.reordered(last), true
		}
	case "one":
		_, filtered := first.Resolve().node.(*hclsyntax.ForExpr)
		splat, ofSplat := first.Node().(*hclsyntax.SplatExpr)
		s.optional = s.optional || len(s.path) == 0 && (filtered || ofSplat && first.Sub(splat.Source).OffersNull())
		return s.at(first, anyElement), true
	case "element", "lookup":
		return s.indexed(first, last), len(call.Args) == 2
	case "join":
		// Terraform 0.11's way to read a resource that has a count of 0 or 1.
		_, ofSplat := last.Node().(*hclsyntax.SplatExpr)
		separator, literal := literalText(first.node)
		return s.at(last, anyElement), ofSplat && literal && separator == ""
	}
	return s, false
}

// Resolve is the expression that this one stands for through locals and iterators, or itself.
func (e Expr) Resolve() Expr {
	if end := (source{Expr: e}).follow(); len(end.path) == 0 {
		return end.Expr
	}
	return Expr{e.Node(), e.scope}
}
