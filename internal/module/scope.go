package module

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// scope gives the names in an expression their meaning.
type scope struct {
	world   *world
	owner   *Declaration // nil in a local
	outer   *scope
	binding binding
}

type bindingKind uint8

const (
	unbound     bindingKind = iota
	countIndex              // count.index
	entry                   // each, or a dynamic block's iterator: NAME.key and NAME.value
	loopKey                 // the first of two names in a for expression
	loopElement             // the last name in a for expression
)

// binding is a name that stands for one element of a collection.
type binding struct {
	name       string
	kind       bindingKind
	collection Expr
	key, value cty.Value // unknown in a hypothetical instance
}

// evaluate is the value of the name with the steps that follow it.
func (b *binding) evaluate(rest hcl.Traversal) (cty.Value, hcl.Diagnostics) {
	switch {
	case b.kind == loopKey || b.kind == loopElement:
		return cty.DynamicVal, nil
	case len(rest) == 0:
		return cty.ObjectVal(map[string]cty.Value{"key": b.key, "value": b.value}), nil
	case stepOf(rest[0]).name == "value":
		return rest[1:].TraverseRel(b.value)
	}
	return rest[1:].TraverseRel(b.key)
}

func (s *scope) with(b binding) *scope {
	return &scope{world: s.world, owner: s.owner, outer: s, binding: b}
}

func (s *scope) withAny(name string, kind bindingKind, collection Expr) *scope {
	return s.with(binding{name: name, kind: kind, collection: collection, key: cty.DynamicVal, value: cty.DynamicVal})
}

// inside is the scope of a for expression's key, value and condition, for any one element.
func (s *scope) inside(loop *hclsyntax.ForExpr) *scope {
	collection := Expr{loop.CollExpr, s}
	return s.withAny(loop.KeyVar, loopKey, collection).withAny(loop.ValVar, loopElement, collection)
}

func (s *scope) bound(name string) *binding {
	for ; s != nil; s = s.outer {
		if s.binding.kind != unbound && s.binding.name == name {
			return &s.binding
		}
	}
	return nil
}

// in is the same scope in another world.
func (s *scope) in(w *world) *scope {
	if s == nil || s.world == w {
		return s
	}
	moved := *s
	moved.world, moved.outer = w, s.outer.in(w)
	moved.binding.collection.scope = s.binding.collection.scope.in(w)
	return &moved
}

// forAnyElement is the same scope with each, count and the iterators unknown.
func (s *scope) forAnyElement() *scope {
	if s.outer == nil {
		return s
	}
	outer := s.outer.forAnyElement()
	return outer.withAny(s.binding.name, s.binding.kind, Expr{s.binding.collection.node, outer})
}

func (s *scope) meter() *meter { return &s.world.module.meter }
