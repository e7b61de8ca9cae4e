package module

import (
	"maps"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

var variableInText = regexp.MustCompile(`var\.[\w-]+`)

// input is the value of a variable or the workspace. A call to the Host costs far more than a value,
// so it also asks for all variables that the files parsed so far seem to name.
func (m *Module) input(address string) cty.Value {
	if value, ok := m.inputs[address]; ok {
		return value
	}
	wanted := map[string]bool{address: true}
	for _, file := range m.files.sorted {
		if file.parsed && !file.prefetched {
			file.prefetched = true
			for _, name := range variableInText.FindAll(file.source, -1) {
				if _, known := m.inputs[string(name)]; !known {
					wanted[string(name)] = true
				}
			}
		}
	}
	addresses := slices.Sorted(maps.Keys(wanted))
	for i, value := range m.host.Inputs(addresses) {
		m.inputs[addresses[i]] = value
	}
	return m.inputs[address]
}

// variable is what a variable's declaration promises. Its value comes from the Host alone.
type variable struct {
	kind        cty.Type
	defaults    *typeexpr.Defaults
	fallback    cty.Value
	nullDefault bool
	notNullable bool
}

func (m *Module) variable(name string) variable {
	declared, ok := m.variables[name]
	if ok {
		return declared
	}
	declared.kind, declared.fallback = cty.DynamicPseudoType, cty.DynamicVal
	m.all("variable")
	if block := m.addresses["variable."+name]; block != nil {
		arguments := block.syntax.Body.Attributes
		if constraint := arguments["type"]; constraint != nil {
			if kind, defaults, diags := typeexpr.TypeConstraintWithDefaults(unquoted(constraint.Expr)); !diags.HasErrors() {
				declared.kind, declared.defaults = kind, defaults
			}
		}
		if fallback := arguments["default"]; fallback != nil {
			declared.fallback = Expr{fallback.Expr, m.actual.global}.Evaluate().raw
			declared.nullDefault = declared.fallback.IsNull()
		}
		if nullable := arguments["nullable"]; nullable != nil {
			value, _ := literalValue(nullable.Expr)
			declared.notNullable = Value{value}.False().Yes()
		}
	}
	m.variables[name] = declared
	return declared
}

// HasDefaultValue tells whether a variable is known to have the value of its default.
func (m *Module) HasDefaultValue(name string) bool {
	declared := m.variable(name)
	fallback := declared.fallback
	if declared.defaults != nil {
		fallback = declared.defaults.Apply(fallback)
	}
	fallback, err := convert.Convert(fallback, declared.kind)
	return err == nil && Value{fallback.Equals(m.input("var." + name))}.True().Yes()
}

// part describes an attribute or an element as if it were a variable.
func (v variable) part(at path) variable {
	for _, step := range at {
		inner, key := variable{kind: cty.DynamicPseudoType}, ""
		switch {
		case v.kind.IsCollectionType():
			inner.kind = v.kind.ElementType()
		case v.kind.IsObjectType() && v.kind.HasAttribute(step.name):
			inner.kind, key = v.kind.AttributeType(step.name), step.name
			if v.kind.AttributeOptional(key) {
				// Terraform puts the default in place of a null.
				inner.notNullable = v.defaults != nil && !v.defaults.DefaultValues[key].IsNull()
				inner.nullDefault = !inner.notNullable
			}
		}
		if v.defaults != nil {
			inner.defaults = v.defaults.Children[key]
		}
		v = inner
	}
	return v
}

func (v variable) offersNull(at path) bool { return v.part(at).nullDefault }

func (v variable) refusesNull(at path) bool { return v.part(at).notNullable }

// holdsNull tells whether a value has a null at a path.
func holdsNull(value cty.Value, at path) bool {
	if len(at) == 0 {
		return value.IsNull()
	}
	if at[0].known {
		part, diags := hcl.Index(value, cty.StringVal(at[0].name), nil)
		return !diags.HasErrors() && holdsNull(part, at[1:])
	}
	if (Value{value}).iterable() {
		for _, element := range value.Elements() {
			if holdsNull(element, at[1:]) {
				return true
			}
		}
	}
	return false
}
