package tfsyntax

import (
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// Variable is what a variable's declaration promises.
type Variable struct {
	Constraint
	// Block is nil where the variable is not declared.
	Block *Block
	// Default is nil where there is none.
	Default *hclsyntax.Attribute
	// Secret is true for a sensitive or an ephemeral variable.
	Secret bool
}

// Constraint is what a variable's declaration says of its value, or of a part of that.
type Constraint struct {
	Type cty.Type
	// NullByDefault is true for a null default, and for an optional() without a default.
	NullByDefault bool
	// NeverNull is true where Terraform refuses a null, or puts a default in its place.
	NeverNull bool

	defaults *typeexpr.Defaults
}

// Variable reads a variable's declaration.
func (m *Module) Variable(name string) *Variable {
	declared, ok := m.variables[name]
	if ok {
		return declared
	}
	declared = &Variable{Constraint: Constraint{Type: cty.DynamicPseudoType}, Block: m.Lookup("variable." + name)}
	m.variables[name] = declared
	block := declared.Block
	if block == nil {
		return declared
	}
	if written := block.Argument("type"); written != nil {
		if kind, defaults, diags := typeexpr.TypeConstraintWithDefaults(Unquoted(written.Expr)); !diags.HasErrors() {
			declared.Type, declared.defaults = kind, defaults
		}
	}
	if declared.Default = block.Argument("default"); declared.Default != nil {
		fallback, _ := LiteralValue(declared.Default.Expr)
		declared.NullByDefault = fallback.IsNull()
	}
	declared.NeverNull = block.Literal("nullable") == "false"
	declared.Secret = IsSecret(block) || m.Later != nil && m.Later.Variable(name).Secret
	return declared
}

// IsSecret tells whether a variable or an output is declared sensitive or ephemeral.
func IsSecret(block *Block) bool {
	return block.Literal("sensitive") == "true" || block.Literal("ephemeral") == "true"
}

// DefaultValue is the variable's value where nobody gives one. Without a default, it is unknown.
func (v *Variable) DefaultValue() cty.Value {
	if v.Default == nil {
		return cty.DynamicVal
	}
	return v.conform(ConstantValue(v.Default.Expr))
}

// Accept is the variable's value where a caller or a tfvars file gives one. What Terraform would
// refuse, and what is secret, is unknown.
func (v *Variable) Accept(given cty.Value) cty.Value {
	if given.IsNull() && v.NeverNull {
		return v.DefaultValue()
	}
	return v.conform(given)
}

func (v *Variable) conform(value cty.Value) cty.Value {
	if v.Secret || v.Block == nil {
		return cty.DynamicVal
	}
	if v.defaults != nil && !value.IsNull() {
		value = v.defaults.Apply(value)
	}
	converted, err := convert.Convert(value, v.Type)
	if err != nil {
		return cty.DynamicVal
	}
	return converted
}

// ConstantValue is the value of an expression that may refer to nothing, as in a tfvars file, or unknown.
func ConstantValue(node hclsyntax.Expression) cty.Value {
	value, diags := node.Value(nil)
	if diags.HasErrors() {
		return cty.DynamicVal
	}
	return value
}

// Part is the constraint on an attribute or an element.
func (c Constraint) Part(name string) Constraint {
	inner, key := Constraint{Type: cty.DynamicPseudoType}, ""
	switch {
	case c.Type.IsCollectionType():
		inner.Type = c.Type.ElementType()
	case c.Type.IsObjectType() && c.Type.HasAttribute(name):
		inner.Type, key = c.Type.AttributeType(name), name
		if c.Type.AttributeOptional(key) {
			inner.NeverNull = c.defaults != nil && !c.defaults.DefaultValues[key].IsNull()
			inner.NullByDefault = !inner.NeverNull
		}
	}
	if c.defaults != nil {
		inner.defaults = c.defaults.Children[key]
	}
	return inner
}

// FillsIn tells whether Terraform may put defaults into the value that it is given.
func (c Constraint) FillsIn() bool { return c.NeverNull || c.defaults != nil }
