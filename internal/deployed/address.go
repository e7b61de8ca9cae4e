package deployed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Key tells the instances of a resource or a module call apart. It is spelled as in an address,
// brackets included.
type Key string

// NoKey is the key of a block with neither count nor for_each.
const NoKey Key = ""

// Index is the key of an instance under count.
func Index(position int) Key { return Key("[" + strconv.Itoa(position) + "]") }

// Named is the key of an instance under for_each.
func Named(name string) Key {
	key, _ := KeyOf(cty.StringVal(name))
	return key
}

// IsIndex tells the key of an instance under count from the others.
func (k Key) IsIndex() bool { return k != NoKey && k[1] != '"' }

// Name is the text that [Named] was given.
func (k Key) Name() string {
	expression, _ := hclsyntax.ParseExpression([]byte(k), "", hcl.InitialPos)
	list, _ := expression.Value(nil)
	return list.Index(cty.Zero).AsString()
}

// Compare orders positions by number, and names much as a person would.
func (k Key) Compare(other Key) int {
	if k.IsIndex() && other.IsIndex() {
		return cmp.Or(cmp.Compare(len(k), len(other)), cmp.Compare(k, other))
	}
	return cmp.Compare(k, other)
}

// KeyOf reads a known count.index or each.key. Null is NoKey.
func KeyOf(value cty.Value) (Key, bool) {
	suffix, known := tfsyntax.KeySuffix(value)
	return Key(suffix), known
}

// ModuleType is the Type of a step into a module.
const ModuleType = "module"

// Step is one module call or one managed resource in an address.
type Step struct {
	Type, Name string
	Key        Key
}

// Address leads from the root through module calls, and may end at a resource.
type Address []Step

// ParseAddress reads an address as Terraform prints it. That of a data source is not taken.
func ParseAddress(text string) (Address, bool) {
	traversal, diags := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	if diags.HasErrors() {
		return nil, false
	}
	return AddressOf(traversal)
}

// AddressOf reads an address as a moved block has it.
func AddressOf(traversal hcl.Traversal) (Address, bool) {
	var address Address
	for len(traversal) > 0 {
		if len(traversal) > 2 && nameOf(traversal[0]) == "resource" { // Terraform takes this word before a type.
			traversal = traversal[1:]
		}
		if len(traversal) < 2 || len(address) > 0 && !address.IsModule() {
			return nil, false
		}
		step := Step{Type: nameOf(traversal[0]), Name: nameOf(traversal[1])}
		if step.Type == "" || step.Name == "" {
			return nil, false
		}
		if traversal = traversal[2:]; len(traversal) > 0 {
			if index, keyed := traversal[0].(hcl.TraverseIndex); keyed {
				if step.Key, keyed = KeyOf(index.Key); !keyed {
					return nil, false
				}
				traversal = traversal[1:]
			}
		}
		address = append(address, step)
	}
	return address, len(address) > 0
}

func nameOf(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return step.Name
	case hcl.TraverseAttr:
		return step.Name
	}
	return ""
}

// String is valid HCL, whatever the keys hold.
func (a Address) String() string {
	var text strings.Builder
	for i, step := range a {
		if i > 0 {
			text.WriteByte('.')
		}
		text.WriteString(step.Type + "." + step.Name + string(step.Key))
	}
	return text.String()
}

// Last is the step at which the address ends.
func (a Address) Last() Step { return a[len(a)-1] }

// IsModule tells whether the address ends at a module call.
func (a Address) IsModule() bool { return a.Last().Type == ModuleType }

// Equal tells whether two addresses are the same.
func (a Address) Equal(other Address) bool { return slices.Equal(a, other) }

// within tells whether the address is another or leads through it, whatever their keys.
func (a Address) within(outer Address) bool {
	return len(a) >= len(outer) && a[:len(outer)].Unkeyed().Equal(outer.Unkeyed())
}

// WithKey is the address with another key at its end.
func (a Address) WithKey(key Key) Address {
	keyed := slices.Clone(a)
	keyed[len(a)-1].Key = key
	return keyed
}

// Unkeyed is the address of the block in the configuration: it has no key at any step.
func (a Address) Unkeyed() Address {
	unkeyed := slices.Clone(a)
	for i := range unkeyed {
		unkeyed[i].Key = NoKey
	}
	return unkeyed
}

// SpellDifference spells two addresses without the steps that both end with, and the second by its key alone where
// nothing else differs.
func SpellDifference(from, to Address) (string, string) {
	for len(from) > 1 && len(to) > 1 && from.Last() == to.Last() {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	if key := to.Last().Key; key != NoKey && from.Last().Key != NoKey && from.WithKey(key).Equal(to) {
		return from.String(), string(key)
	}
	return from.String(), to.String()
}
