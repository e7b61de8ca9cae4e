package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Block is one instance of a top-level or nested block. A nested block that is absent is a Block
// too, whose arguments are all absent.
type Block struct {
	declaration *Declaration
	parent      *Block
	name        string
	syntax      *hclsyntax.Block // nil where nothing is written
	body        *hclsyntax.Body  // of a dynamic block, its content
	scope       *scope
	exists      Answer
	certain     bool
	position    step // among the blocks of its name

	values []evaluated
	nested map[string][]*Block
}

type evaluated struct {
	attribute *hclsyntax.Attribute
	value     Value
}

// Declaration is the top-level block that this one is or lies in.
func (b *Block) Declaration() *Declaration { return b.declaration }

// Type is the block's type, such as resource or node_config.
func (b *Block) Type() string { return b.name }

// Exists tells whether a nested block is present. The instance that a rule judges always is.
func (b *Block) Exists() Answer { return b.exists }

// Certain is false for a hypothetical instance and the blocks in it.
func (b *Block) Certain() bool { return b.certain }

// Written tells whether the text has the block, be it a dynamic one with no instance.
func (b *Block) Written() bool { return b.syntax != nil }

// Dynamic tells whether the block is written as a dynamic block.
func (b *Block) Dynamic() bool { return b.Written() && isDynamic(b.syntax) }

// Static tells whether the block is present wherever its parent is, whatever the inputs.
func (b *Block) Static() bool { return b.Written() && !b.Dynamic() }

// Syntax is the written block, and Content the block that holds its arguments: the same, or a
// dynamic block's content. Both are nil where nothing is written.
func (b *Block) Syntax() *hclsyntax.Block { return b.syntax }

// Content is described at Syntax.
func (b *Block) Content() *hclsyntax.Block {
	if b.Dynamic() {
		return firstBlock(b.syntax.Body, "content")
	}
	return b.syntax
}

// Place is the block's header, or that of the nearest written block around it.
func (b *Block) Place() hcl.Range {
	if !b.Written() {
		return b.parent.Place()
	}
	return b.syntax.DefRange()
}

// ForEach is the for_each argument of a dynamic block. It is absent in any other nested block.
func (b *Block) ForEach() Argument {
	outside := Block{declaration: b.declaration, parent: b.parent, syntax: b.syntax, scope: b.parent.scope, exists: Yes}
	if b.Dynamic() {
		outside.body = b.syntax.Body
	}
	return outside.Argument("for_each")
}

// Causes lists the variables that make a nested block present.
func (b *Block) Causes() []Input {
	if b.parent == nil {
		return nil
	}
	return b.ForEach().Causes()
}

// Key is the count.index or each.key of the top-level instance, or null.
func (b *Block) Key() Value {
	for _, name := range []string{"count", "each"} {
		if bound := b.scope.bound(name); bound != nil {
			return Value{bound.key}
		}
	}
	return Value{null}
}

// Parent is the block around this one, given that this one exists. It is nil at the top level.
func (b *Block) Parent() *Block {
	if b.parent == nil {
		return nil
	}
	return b.parent.in(b.scope.world)
}

func (b *Block) in(w *world) *Block {
	if b.scope.world == w {
		return b
	}
	moved := *b
	moved.scope, moved.values, moved.nested = b.scope.in(w), nil, nil
	return &moved
}

// Guarded tells whether the block exists only under a condition on one of an expression's inputs,
// so that not every value of the expression need be possible in it.
func (b *Block) Guarded(e Expr) bool {
	return slices.ContainsFunc(e.Dependencies().Inputs, func(input Input) bool {
		return slices.ContainsFunc(b.scope.world.guards, input.holds)
	})
}

// Supposing is the block given that an unknown condition is true.
func (b *Block) Supposing(condition Expr) *Block {
	return b.in(b.scope.world.assuming(condition, true))
}

// Address names the top-level instance. A hypothetical one has none.
func (b *Block) Address() (string, bool) {
	if key := b.Key(); !key.Null() {
		return b.declaration.address + path{stepTo(key)}.String(), key.Known()
	}
	return b.declaration.address, true
}

// Assumed is the block given that it exists, unless it is known not to. The arguments of a block
// that only may exist are unknown; those of the assumed block have their values.
func (b *Block) Assumed() *Block {
	if !b.exists.Unknown() {
		return b
	}
	assumed := *b
	assumed.exists, assumed.values, assumed.nested = Yes, nil, nil
	return &assumed
}
