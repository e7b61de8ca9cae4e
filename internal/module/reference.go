package module

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// Reference is an attribute of one instance of a resource or data source of the module.
type Reference struct {
	Target    *Declaration
	Attribute string

	from      Expr
	end       source
	instance  *step // nil where the target is not repeated
	attribute step
}

// Reference is the attribute that the expression gives with the present inputs: directly, or
// through locals, one(), try() and the like. Literal fallbacks do not count.
func (e Expr) Reference() (Reference, bool) {
	origins := slices.DeleteFunc(e.origins(presentInputs), func(origin source) bool { return origin.Literal() })
	if len(origins) != 1 || origins[0].root == "" || origins[0].input().root != "" {
		return Reference{}, false
	}
	found := Reference{Target: e.Module().lookup(origins[0].root), from: e, end: origins[0]}
	if found.Target == nil {
		return Reference{}, false
	}
	rest := found.end.path
	if _, repeated := found.Target.repetitionIn(e.scope); (repeated || len(rest) == 2) && len(rest) > 0 {
		found.instance, rest = &rest[0], rest[1:]
	}
	if len(rest) != 1 {
		return Reference{}, false
	}
	found.attribute, found.Attribute = rest[0], rest[0].name
	return found, true
}

// Instance is the instance referred to, as it is when the referring block exists. Where the key is
// unknown and there are several, it is a hypothetical one.
func (r Reference) Instance() *Block {
	w := r.from.scope.world
	instances := r.Target.instancesIn(w)
	if len(instances) == 1 {
		return instances[0]
	}
	if r.instance != nil && r.instance.known {
		for _, instance := range instances {
			if instance.Key().Is(r.instance.name).Yes() {
				return instance
			}
		}
	}
	repetition, _ := r.Target.repetitionIn(w.scopeOf(r.Target))
	return r.Target.block(w.scopeOf(r.Target).withAny(repetition.name, repetition.kind, repetition.collection), false)
}

// InstanceAddress is equal for references to the same instance. There is none where that is unknown.
func (r Reference) InstanceAddress() (string, bool) {
	switch instances := r.Target.Instances(); {
	case r.instance != nil && r.instance.known:
		return r.Target.address + path{*r.instance}.String(), true
	case r.instance == nil:
		return r.Target.address, true
	case len(instances) == 1 && instances[0].certain:
		return instances[0].Address()
	}
	return "", false
}

// Unconditional tells whether the expression is this reference whatever the inputs.
func (r Reference) Unconditional() bool { return source{Expr: r.from}.follow().root == r.end.root }

// orBlank tells whether all that the expression can be besides this reference is null or "".
func (r Reference) orBlank() bool {
	return len(slices.DeleteFunc(r.from.origins(anyInputs), func(origin source) bool {
		return origin.Literal() && origin.Evaluate().Or("").Is("").Yes()
	})) == 1
}

// Sibling is text, valid in the referring block, for another attribute of the same instance.
func (r Reference) Sibling(attribute string) (string, bool) {
	if _, canCopy := r.from.Source(); !canCopy || !r.orBlank() {
		return "", false
	}
	if whole, at := r.from.Node().Range(), r.attribute.at; whole.Overlaps(at) {
		text := string(whole.SliceBytes(r.from.Module().Source(whole.Filename)))
		return text[:at.Start.Byte-whole.Start.Byte] + "." + attribute + text[at.End.Byte-whole.Start.Byte:], true
	}
	instance, ok := r.StaticInstance()
	return instance + "." + attribute, ok
}

// StaticInstance is the instance's address as replace_triggered_by takes it: with no key, a literal
// key, count.index or each.key.
func (r Reference) StaticInstance() (string, bool) {
	switch {
	case !r.Unconditional():
		return "", false
	case r.instance == nil:
		return r.Target.address, true
	case len(r.end.keys) == 0 && r.instance.at.Filename != "":
		key := cty.StringVal(r.instance.name)
		if index, err := strconv.Atoi(r.instance.name); err == nil && r.Target.Repetition().Name() == "count" {
			key = cty.NumberIntVal(int64(index))
		}
		return fmt.Sprintf("%s[%s]", r.Target.address, hclwrite.TokensForValue(key).Bytes()), true
	case len(r.end.keys) == 1 && r.end.local == nil:
		key, _ := r.end.keys[0].Source()
		return r.Target.address + "[" + key + "]", key == "count.index" || key == "each.key"
	}
	return "", false
}

// FromObject tells whether the value is read from a resource, a data source or a module call.
func (e Expr) FromObject() bool {
	origins := e.origins(presentInputs)
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(origin source) bool {
		return origin.root == "" || origin.input().root != "" || strings.HasPrefix(origin.root, "local.")
	})
}
