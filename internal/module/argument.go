package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Argument is an argument of one block instance, written or not. It answers for its Value here, and
// through its Expr for where that comes from and what holds whatever the inputs.
type Argument struct {
	Expr
	Value
	name   string
	block  *Block
	syntax *hclsyntax.Attribute
}

var unwritten = known(null)

// Argument is the argument of a name. It is null where it is not written or its block is absent,
// and unknown where its block only may exist.
func (b *Block) Argument(name string) Argument {
	argument := Argument{Expr: Expr{unwritten, b.scope}, Value: Value{null}, name: name, block: b}
	if b.body == nil || b.body.Attributes[name] == nil {
		return argument
	}
	argument.syntax = b.body.Attributes[name]
	argument.node = argument.syntax.Expr
	switch b.exists {
	case Yes:
		argument.Value = b.valueOf(argument.syntax)
	case Unknown:
		argument.Value = Value{cty.DynamicVal}
	case No:
	}
	return argument
}

func (b *Block) valueOf(attribute *hclsyntax.Attribute) Value {
	for _, cached := range b.values {
		if cached.attribute == attribute {
			return cached.value
		}
	}
	value := Expr{attribute.Expr, b.scope}.Evaluate()
	b.values = append(b.values, evaluated{attribute, value})
	return value
}

// ArgumentNames lists the arguments that are written in the block itself, in order.
func (b *Block) ArgumentNames() []string {
	var names []string
	if b.body != nil {
		for _, attribute := range attributesInOrder(b.body) {
			names = append(names, attribute.Name)
		}
	}
	return names
}

// Writes tells whether the text has an argument or a nested block of a name. It evaluates nothing.
func (b *Block) Writes(name string) bool {
	return b.body != nil && (b.body.Attributes[name] != nil || firstBlock(b.body, name) != nil)
}

// Name is the argument's name.
func (a Argument) Name() string { return a.name }

// Block is the block that holds the argument.
func (a Argument) Block() *Block { return a.block }

// Written tells whether the text has the argument, whatever its value.
func (a Argument) Written() bool { return a.syntax != nil }

// Syntax is the written argument, or nil.
func (a Argument) Syntax() *hclsyntax.Attribute { return a.syntax }

// Place is the whole argument, or its block's header where it is not written.
func (a Argument) Place() hcl.Range {
	if !a.Written() {
		return a.block.Place()
	}
	return a.syntax.SrcRange
}

// Set tells whether the provider gets a value. An unknown value counts as set, unless the module
// itself offers null, the expression fails, or a module call passes it in.
func (a Argument) Set() Answer {
	switch {
	case a.Known():
		return Known(!a.Null())
	case a.block.exists.Unknown() || a.OffersNull() || a.fails() || a.passedUnknown():
		return Unknown
	}
	return Yes
}

// Missing tells whether the argument is absent and nobody is left to supply it. A null that is
// passed on from a variable is the caller's to set, unless the caller is the one being checked.
func (a Argument) Missing() bool {
	return a.Null() && (!a.Written() || len(a.Sources()) == 0 || a.Module().Root() != nil)
}

// MissingBeside is Missing for an argument that another one calls for. Where both come from one
// variable, as from one entry of a map of pools, whoever set the other has left this one out.
func (a Argument) MissingBeside(other Argument) bool {
	return a.Missing() || a.Null() && a.block.certain && slices.ContainsFunc(a.Sources(), func(source Input) bool {
		return len(source.path) > 0 && slices.ContainsFunc(other.Causes(), func(cause Input) bool { return cause.root == source.root })
	})
}

// Missing tells whether a nested block is absent and nobody is left to supply it. The content of a
// dynamic block over a variable is the caller's to give, unless the caller is the one being checked.
func (b *Block) Missing() bool {
	return b.exists.No() && (len(b.ForEach().Dependencies().Variables()) == 0 || b.declaration.module.Root() != nil)
}
