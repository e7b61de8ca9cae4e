package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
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

// Nested is the nested block at a path of names, for blocks of which the provider allows one.
func (b *Block) Nested(names ...string) *Block {
	for _, name := range names {
		all := b.expanded(name)
		best := slices.IndexFunc(all, func(block *Block) bool { return block.exists.Yes() })
		if best < 0 {
			best = slices.IndexFunc(all, func(block *Block) bool { return block.exists.Unknown() })
		}
		if len(all) == 0 {
			b = &Block{declaration: b.declaration, parent: b, name: name, scope: b.scope, exists: No, position: stepTo(Value{cty.Zero})}
		} else {
			b = all[max(best, 0)]
		}
	}
	return b
}

// Blocks lists the nested blocks of a name that exist or may exist.
func (b *Block) Blocks(name string) []*Block {
	return slices.DeleteFunc(slices.Clone(b.expanded(name)), func(block *Block) bool { return block.exists.No() })
}

// AsWritten lists the nested blocks of a name to be judged like resources: a dynamic block with no
// known instance gives a hypothetical one.
func (b *Block) AsWritten(name string) []*Block {
	var blocks []*Block
	for _, block := range b.expanded(name) {
		if block.exists.No() && block.Dynamic() {
			block = b.child(block.syntax, dynamicRepetition(block.syntax, b.scope).hypothetical(), Unknown, anyElement)
		}
		blocks = append(blocks, block.Assumed())
	}
	return blocks
}

// expanded lists the instances of the nested blocks of a name, with one absent or uncertain block
// for each dynamic block that has none.
func (b *Block) expanded(name string) []*Block {
	if b.body == nil || firstBlock(b.body, name) == nil {
		return nil
	}
	blocks, ok := b.nested[name]
	if ok {
		return blocks
	}
	afterDynamic := false
	for _, written := range b.body.Blocks {
		if blockType(written) != name {
			continue
		}
		if afterDynamic = afterDynamic || isDynamic(written); isDynamic(written) {
			blocks = append(blocks, b.generated(written)...)
		} else if afterDynamic {
			blocks = append(blocks, b.child(written, b.scope, Yes, anyElement))
		} else {
			blocks = append(blocks, b.child(written, b.scope, Yes, stepTo(Value{cty.NumberIntVal(int64(len(blocks)))})))
		}
	}
	if b.nested == nil {
		b.nested = map[string][]*Block{}
	}
	b.nested[name] = blocks
	return blocks
}

func (b *Block) generated(dynamic *hclsyntax.Block) []*Block {
	repetition := dynamicRepetition(dynamic, b.scope)
	var scopes []*scope
	if !b.exists.No() {
		var known bool
		if scopes, known = repetition.expand(); !known {
			return []*Block{b.child(dynamic, repetition.hypothetical(), Unknown, anyElement)}
		}
	}
	if len(scopes) == 0 {
		return []*Block{b.child(dynamic, b.scope.withAny(repetition.name, entry, repetition.collection), No, anyElement)}
	}
	blocks := make([]*Block, len(scopes))
	for i, scope := range scopes {
		blocks[i] = b.child(dynamic, scope, Yes, anyElement)
	}
	return blocks
}

func (b *Block) child(written *hclsyntax.Block, s *scope, exists Answer, position step) *Block {
	child := &Block{
		declaration: b.declaration, parent: b, name: blockType(written), syntax: written, scope: s,
		exists: b.exists.and(exists), certain: b.certain && exists.Yes(), position: position,
	}
	if content := child.Content(); content != nil {
		child.body = content.Body
	}
	return child
}
