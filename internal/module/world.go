package module

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// world is a set of values for the module's inputs. The actual world has those that tflint found.
// A block with no known instance is judged in another one, in which it exists.
type world struct {
	module *Module
	key    string
	global *scope

	forgotten []Input                // inputs that are unknown here
	facts     map[identity]cty.Value // what holds because a block exists
	guards    []Input                // the inputs of the conditions behind the facts

	values     map[string]cty.Value // of variables and locals
	identities map[hclsyntax.Expression]identity
}

func newWorld(m *Module, key string) *world {
	w := &world{module: m, key: key, values: map[string]cty.Value{}, identities: map[hclsyntax.Expression]identity{}}
	w.global = &scope{world: w}
	return w
}

func (w *world) scopeOf(owner *Declaration) *scope { return &scope{world: w, owner: owner} }

// derive shares a world, and so its evaluated locals, among all blocks that make the same change.
func (w *world) derive(change string, apply func(*world)) *world {
	key := w.key + ";" + change
	derived, ok := w.module.worlds[key]
	if !ok {
		derived = newWorld(w.module, key)
		derived.forgotten, derived.guards = slices.Clip(w.forgotten), slices.Clip(w.guards)
		derived.facts = map[identity]cty.Value{}
		maps.Copy(derived.facts, w.facts)
		apply(derived)
		w.module.worlds[key] = derived
	}
	return derived
}

func (w *world) forgetting(inputs []Input) *world {
	for _, input := range inputs {
		if input.Variable() != "" || input.root == workspace {
			w = w.derive("forget "+input.String(), func(derived *world) {
				derived.forgotten = append(derived.forgotten, input)
			})
		}
	}
	return w
}

func (w *world) knowing(subject identity, value cty.Value, guards []Input) *world {
	return w.derive(fmt.Sprintf("%d=%#v", subject, value), func(derived *world) {
		derived.facts[subject] = value
		derived.guards = append(derived.guards, guards...)
	})
}

const workspace = "terraform.workspace"

// value is what an address stands for. Resources, data sources and module outputs are unknown.
func (w *world) value(address string) cty.Value {
	value, ok := w.values[address]
	if ok {
		return value
	}
	switch kind, name, _ := strings.Cut(address, "."); {
	case kind == "var" || address == workspace:
		value = w.module.input(address)
		for _, input := range w.forgotten {
			if input.root == address {
				value = forget(value, input.path)
			}
		}
	case kind == "local" && w.module.local(name) != nil:
		var diags hcl.Diagnostics
		if value, diags = w.global.evaluate(w.module.local(name), nil); diags.HasErrors() {
			value = cty.DynamicVal
		}
		w.module.meter.weigh(value)
	default:
		return cty.DynamicVal
	}
	w.values[address] = value
	return value
}

// forget makes a part of a value unknown. A list or a map is forgotten whole.
func forget(value cty.Value, at path) cty.Value {
	if len(at) == 0 || !at[0].known || !(Value{value}).iterable() ||
		!value.Type().IsObjectType() || !value.Type().HasAttribute(at[0].name) {
		return cty.DynamicVal
	}
	attributes := value.AsValueMap()
	for name, sibling := range attributes {
		// Beside a switch that is off, "" and 0 stand in for what a caller who turns it on supplies.
		if (Value{sibling}).Is("", "0").Yes() {
			attributes[name] = null
		}
	}
	attributes[at[0].name] = forget(attributes[at[0].name], at[1:])
	return cty.ObjectVal(attributes)
}
