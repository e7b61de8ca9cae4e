package module

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Block is one instance of a top-level or nested block. A nested block that is absent is a Block
// too, whose arguments are all absent.
type Block struct {
	declaration *Declaration
	parent      *Block
	name        string
	syntax      *hclsyntax.Block // It is nil where nothing is written.
	body        *hclsyntax.Body  // That of a dynamic block is its content. It is noBody where there is none.
	scope       *eval.Scope
	exists      Answer
	certain     bool
	position    int // It is the place among the blocks of its name, or anyPosition.

	values eval.Cache[*hclsyntax.Attribute, Value]
	nested eval.Cache[string, []*Block]
}

// anyPosition is the position of a block that a dynamic block makes, or that follows one.
const anyPosition = -1

var noBody = &hclsyntax.Body{}

// Declaration is the top-level block that this one is or lies in.
func (b *Block) Declaration() *Declaration { return b.declaration }

// Type is the block's type, such as resource or node_config.
func (b *Block) Type() string { return b.name }

// Exists tells whether a nested block is present. The instance that a rule judges always is.
func (b *Block) Exists() Answer { return b.exists }

// Certain tells whether the block is known to have this instance. It is false for a hypothetical instance and the
// blocks in it.
func (b *Block) Certain() bool { return b.certain }

// Written tells whether the text has the block, be it a dynamic one with no instance.
func (b *Block) Written() bool { return b.syntax != nil }

// Dynamic tells whether the block is written as a dynamic block.
func (b *Block) Dynamic() bool { return b.Written() && tfsyntax.IsDynamic(b.syntax) }

// Static tells whether the block is present wherever its parent is, whatever the inputs.
func (b *Block) Static() bool { return b.Written() && !b.Dynamic() }

// Scope is that of the block's arguments.
func (b *Block) Scope() *eval.Scope { return b.scope }

// Syntax is the written block, or nil.
func (b *Block) Syntax() *hclsyntax.Block { return b.syntax }

// Content is the written block that holds the arguments: the block itself, or a dynamic block's content. It is nil
// where nothing is written.
func (b *Block) Content() *hclsyntax.Block {
	if b.Dynamic() {
		return tfsyntax.FirstBlock(b.syntax.Body, "content")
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
	outside := Block{declaration: b.declaration, parent: b.parent, syntax: b.syntax, body: noBody, scope: b.scope, exists: Yes}
	if b.parent != nil {
		outside.scope = b.parent.scope
	}
	if b.Dynamic() {
		outside.body = b.syntax.Body
	}
	return outside.Argument("for_each")
}

// Key is the count.index or each.key of the top-level instance, or null.
func (b *Block) Key() Value { return b.scope.Key() }

// Parent is the block around this one, given that this one exists. It is nil at the top level.
func (b *Block) Parent() *Block {
	if b.parent == nil {
		return nil
	}
	return b.parent.in(b.parent.scope.In(b.scope.World()))
}

func (b *Block) in(scope *eval.Scope) *Block {
	if b.scope == scope {
		return b
	}
	moved := *b
	moved.scope, moved.values, moved.nested = scope, nil, nil
	return &moved
}

// Guarded tells whether the block exists only under a condition on one of an expression's inputs,
// so that not every value of the expression need be possible in it.
func (b *Block) Guarded(e Expr) bool { return b.scope.Guards(e) }

// IfTrue is the block given that an unknown condition is true.
func (b *Block) IfTrue(condition Expr) *Block { return b.in(b.scope.IfTrue(condition)) }

// Address names the top-level instance, with its module. It is not exact for a hypothetical one.
func (b *Block) Address() (address string, exact bool) {
	key, known := b.scope.KeySuffix()
	address, exact = b.declaration.FullAddress()
	return address + key, exact && known
}

// IfPresent is the block given that it exists, unless it is known not to. The arguments of a block
// that only may exist are unknown; those of the present block have their values.
func (b *Block) IfPresent() *Block {
	if !b.exists.Unknown() {
		return b
	}
	present := *b
	present.exists, present.values, present.nested = Yes, nil, nil
	return &present
}
