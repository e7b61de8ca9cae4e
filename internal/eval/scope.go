package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Scope gives the names in an expression their meaning.
type Scope struct {
	*view
	owner   *tfsyntax.Block // It is nil in a local or an output.
	outer   *Scope
	binding Binding
}

type bindingKind uint8

// These are the kinds of name that stand for an element.
const (
	unbound     bindingKind = iota
	CountIndex              // This is count.index.
	EachEntry               // This is each or a dynamic block's iterator, with NAME.key and NAME.value.
	LoopKey                 // This is the first of two names in a for expression.
	LoopElement             // This is the last name in a for expression.
)

// Binding is a name that stands for one element of a collection.
type Binding struct {
	name       string
	Kind       bindingKind
	Collection Expr
	key, value cty.Value // Both are unknown where the element may be any.
	ofSet      bool      // It is set for a known instance of a block.
	identity   term      // It names an element that may be any, where it is the one behind another's key.
}

// Hypothetical tells whether the element may be any.
func (b *Binding) Hypothetical() bool { return !b.key.IsKnown() }

// OfBlock tells whether the name is that of a top-level block's own count or for_each.
func (b *Binding) OfBlock() bool {
	owner := b.Collection.Scope.owner
	return owner != nil && owner.Repetition() != nil && owner.Repetition().Expr == b.Collection.Syntax
}

// evaluate is the value of the name with the steps that follow it.
func (b *Binding) evaluate(rest hcl.Traversal) (cty.Value, hcl.Diagnostics) {
	switch {
	case b.Kind == LoopKey:
		return rest.TraverseRel(b.key)
	case b.Kind == LoopElement:
		return traverse(b.value, rest)
	case len(rest) == 0:
		return cty.ObjectVal(map[string]cty.Value{"key": b.key, "value": b.value}), nil
	}
	if name, _ := tfsyntax.StepName(rest[0]); name == "value" {
		return traverse(b.value, rest[1:])
	}
	return rest[1:].TraverseRel(b.key)
}

// isMember tells whether the known element is one of a set. It evaluates the collection at most once for all
// its elements.
func (b *Binding) isMember() bool {
	if b.Kind != LoopKey && b.Kind != LoopElement || !b.key.RawEquals(b.value) {
		return b.ofSet
	}
	type isSet bool
	return bool(Once(b.Collection.Scope.frame, b.Collection, func() isSet { return isSet(b.Collection.Evaluate().raw.Type().IsSetType()) }))
}

// Step leads from the collection to the bound element.
func (b *Binding) Step() Step {
	element := StepTo(Value{b.key})
	element.Taken = true
	if element.Known || b.Hypothetical() {
		element.Member = !b.Hypothetical() && b.isMember()
	} else {
		element.Member = true
	}
	if element.Member {
		element.Value = &b.value
	}
	return element
}

// Expr is a syntax tree in this scope.
func (s *Scope) Expr(node hclsyntax.Expression) Expr { return Expr{node, s} }

// Frame is the module instance that the scope lies in.
func (s *Scope) Frame() *Frame { return s.frame }

// Owner is the top-level block that the scope lies in.
func (s *Scope) Owner() *tfsyntax.Block { return s.owner }

// Global is the scope of the module's locals and outputs, in the same world.
func (s *Scope) Global() *Scope { return s.global }

// Of is the scope of another top-level block of the module, in the same world.
func (s *Scope) Of(owner *tfsyntax.Block) *Scope { return &Scope{view: s.view, owner: owner} }

// Into is the scope of the locals and outputs of a called module.
func (s *Scope) Into(called *Frame) *Scope { return s.into(called).global }

// Repeated tells whether the scope lies in a loop, or in a block that has a count or a for_each.
func (s *Scope) Repeated() bool { return s.outer != nil }

func (s *Scope) with(b Binding) *Scope {
	return &Scope{view: s.view, owner: s.owner, outer: s, binding: b}
}

func (s *Scope) withAny(name string, kind bindingKind, collection Expr, identity term) *Scope {
	return s.with(Binding{name: name, Kind: kind, Collection: collection, key: cty.DynamicVal, value: cty.DynamicVal, identity: identity})
}

type loopScopeKey struct {
	outer    *Scope
	loop     *hclsyntax.ForExpr
	identity term
}

// Inside is the scope of a for expression's key, value and condition, for any one element.
func (s *Scope) Inside(loop *hclsyntax.ForExpr) *Scope { return s.insideAt(loop, noTerm) }

// insideAt is Inside for the element that a term names. It gives the same scope each time, so that
// what is worked out in that scope can be kept.
func (s *Scope) insideAt(loop *hclsyntax.ForExpr, identity term) *Scope {
	return Once(s.frame, loopScopeKey{s, loop, identity}, func() *Scope {
		collection := Expr{loop.CollExpr, s}
		return s.withAny(loop.KeyVar, LoopKey, collection, identity).withAny(loop.ValVar, LoopElement, collection, identity)
	})
}

// Iteration is the scope of a for expression's key, value and condition, for one known element.
func (s *Scope) Iteration(loop *hclsyntax.ForExpr, key, value cty.Value) *Scope {
	element := Binding{name: loop.KeyVar, Kind: LoopKey, Collection: Expr{loop.CollExpr, s}, key: key, value: value}
	withKey := s.with(element)
	element.name, element.Kind = loop.ValVar, LoopElement
	return withKey.with(element)
}

// Bound is what a loop, a count, a for_each or a dynamic block around the scope binds to a name, or nil.
func (s *Scope) Bound(name string) *Binding {
	for ; s != nil; s = s.outer {
		if s.binding.Kind != unbound && s.binding.name == name {
			return &s.binding
		}
	}
	return nil
}

// Key is the count.index or each.key of the top-level block's instance, or null.
func (s *Scope) Key() Value {
	for ; s.outer != nil; s = s.outer {
		if s.outer.outer == nil && s.binding.OfBlock() {
			return Value{s.binding.key}
		}
	}
	return Value{null}
}

// KeySuffix is the instance's key as an address has it, in brackets. It is "" where there is none.
func (s *Scope) KeySuffix() (suffix string, known bool) { return tfsyntax.KeySuffix(s.Key().raw) }

// in is the same scope in another world.
func (s *Scope) in(w *world) *Scope {
	switch {
	case s == nil || s.world == w:
		return s
	case s == s.global:
		return w.viewOf(s.frame).global
	}
	moved := *s
	moved.view, moved.outer = w.viewOf(s.frame), s.outer.in(w)
	moved.binding.Collection.Scope = s.binding.Collection.Scope.in(w)
	return &moved
}

// World tells apart the sets of values under which blocks are judged.
type World struct{ world *world }

// World is the one that the scope lies in.
func (s *Scope) World() World { return World{s.world} }

// In is the same scope in another world.
func (s *Scope) In(w World) *Scope { return s.in(w.world) }

// Emptied is the innermost module in which a block around this scope has no instance with the present
// inputs, or nil.
func (s *Scope) Emptied() *Frame { return s.world.emptied }

// IfTrue is the scope given that an unknown condition is true.
func (s *Scope) IfTrue(condition Expr) *Scope { return s.in(s.world.assuming(condition, true)) }

// Guards tells whether the scope exists only under a condition on one of an expression's inputs.
func (s *Scope) Guards(e Expr) bool {
	return slices.ContainsFunc(s.frame.deployment.tracer.Inputs(e, nil), func(input Input) bool { return slices.ContainsFunc(s.world.guards, input.holds) })
}

func (s *Scope) meter() *Meter { return &s.frame.deployment.meter }

func (s *Scope) terms() *terms { return &s.frame.deployment.terms }
