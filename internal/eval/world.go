package eval

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// world is a set of values for a deployment's inputs. The actual world has those that were given.
// A block with no known instance is judged in another one, in which it exists.
type world struct {
	deployment *deployment
	key        string
	views      Cache[*Frame, *view]

	// emptied is the innermost module in which a block's present inputs give it no instance, or nil.
	emptied *Frame
	// offByLocal is true where locals alone switch that block off.
	offByLocal bool
	forgotten  []Input            // These inputs are unknown here.
	facts      map[term]cty.Value // These hold because a block exists.
	guards     []Input            // These are the inputs of the conditions behind the facts.
}

// view is one module instance in one world.
type view struct {
	world  *world
	frame  *Frame
	global *Scope
	caller *Scope // It is the frame's caller in this world, once it is needed.

	values  map[string]cty.Value
	refused map[string]*Refusal
}

func (w *world) viewOf(frame *Frame) *view {
	return w.views.Get(frame, func() *view {
		v := &view{world: w, frame: frame, values: map[string]cty.Value{}}
		v.global = &Scope{view: v}
		return v
	})
}

// derive shares a world, and so its evaluated locals, among all blocks that make the same change.
func (w *world) derive(change string, apply func(*world)) *world {
	key := w.key + ";" + change
	return w.deployment.worlds.Get(key, func() *world {
		derived := *w
		derived.key, derived.views, derived.facts = key, nil, map[term]cty.Value{}
		derived.forgotten, derived.guards = slices.Clip(w.forgotten), slices.Clip(w.guards)
		maps.Copy(derived.facts, w.facts)
		apply(&derived)
		return &derived
	})
}

// forgetting makes the inputs unknown that leave a block of a module without instances.
func (w *world) forgetting(emptied *Frame, inputs []Input) *world {
	settable := slices.DeleteFunc(slices.Clone(inputs), func(input Input) bool { return input.Variable() == "" && input.Root != workspace })
	return w.derive(fmt.Sprint("forget ", emptied.id, len(inputs) > 0, settable), func(derived *world) {
		derived.emptied, derived.forgotten = emptied, append(derived.forgotten, settable...)
		derived.offByLocal = derived.offByLocal || len(settable) == 0 && len(inputs) > 0
	})
}

func (w *world) knowing(subject term, value cty.Value, guards []Input) *world {
	return w.derive(fmt.Sprintf("%d=%#v", subject, value), func(derived *world) {
		derived.facts[subject] = value
		derived.guards = append(derived.guards, guards...)
	})
}

// Forgets tells whether the scope's world takes some part of a variable for unknown, whatever its caller passes.
func (s *Scope) Forgets(address string) bool {
	return slices.ContainsFunc(s.world.forgotten, func(input Input) bool { return input.Frame == s.frame && input.Root == address })
}

// revise is the value that an input has in this world, given its actual one.
func (w *world) revise(frame *Frame, address string, value cty.Value) cty.Value {
	if w.emptied == nil {
		return value
	}
	for _, input := range w.forgotten {
		if input.Frame == frame && input.Root == address {
			value = forget(value, input.Path)
		}
	}
	return withoutPlaceholders(value)
}

// forget makes a part of a value unknown. A list or a map is forgotten whole.
func forget(value cty.Value, at Path) cty.Value {
	if len(at) == 0 || !at[0].Known || !value.Type().IsObjectType() || !(Value{value}).Has(at[0].Name) {
		return cty.DynamicVal
	}
	attributes := value.AsValueMap()
	attributes[at[0].Name] = forget(attributes[at[0].Name], at[1:])
	return cty.ObjectVal(attributes)
}

// IsPlaceholder tells whether a value is "" or 0. While a block is switched off, these stand in for
// what the one who switches it on will supply.
func IsPlaceholder(value cty.Value) bool { return Value{value}.Is("", "0").Yes() }

func withoutPlaceholders(value cty.Value) cty.Value {
	switch {
	case IsPlaceholder(value):
		return cty.UnknownVal(value.Type())
	case !(Value{value}).Iterable() || !(Value{value}).Keyed() || value.LengthInt() == 0:
		return value
	}
	parts := value.AsValueMap()
	for name, part := range parts {
		parts[name] = withoutPlaceholders(part)
	}
	if value.Type().IsMapType() {
		return cty.MapVal(parts)
	}
	return cty.ObjectVal(parts)
}
