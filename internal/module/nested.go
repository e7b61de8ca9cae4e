package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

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
