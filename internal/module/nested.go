package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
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
			b = &Block{declaration: b.declaration, parent: b, name: name, body: noBody, scope: b.scope, exists: No}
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

// BlocksOrHypothetical lists the nested blocks of a name to be judged like resources: a dynamic block with no
// known instance gives a hypothetical one.
func (b *Block) BlocksOrHypothetical(name string) []*Block {
	var blocks []*Block
	for _, block := range b.expanded(name) {
		if block.exists.No() && block.Dynamic() {
			block = b.child(block.syntax, b.scope.Dynamic(block.syntax).Hypothetical(), Unknown, anyPosition)
		}
		blocks = append(blocks, block.IfPresent())
	}
	return blocks
}

// expanded lists the instances of the nested blocks of a name, with one absent or uncertain block
// for each dynamic block that has none.
func (b *Block) expanded(name string) []*Block {
	if tfsyntax.FirstBlock(b.body, name) == nil {
		return nil
	}
	return b.nested.Get(name, func() []*Block { return b.expand(name) })
}

func (b *Block) expand(name string) (blocks []*Block) {
	for _, written := range b.body.Blocks {
		switch {
		case tfsyntax.BlockType(written) != name:
		case tfsyntax.IsDynamic(written):
			blocks = append(blocks, b.generated(written)...)
		case len(blocks) > 0 && blocks[len(blocks)-1].position == anyPosition:
			blocks = append(blocks, b.child(written, b.scope, Yes, anyPosition))
		default:
			blocks = append(blocks, b.child(written, b.scope, Yes, len(blocks)))
		}
	}
	return blocks
}

func (b *Block) generated(dynamic *hclsyntax.Block) []*Block {
	repetition := b.scope.Dynamic(dynamic)
	var scopes []*eval.Scope
	if !b.exists.No() {
		var known bool
		if scopes, known = repetition.Expand(); !known {
			return []*Block{b.child(dynamic, repetition.Hypothetical(), Unknown, anyPosition)}
		}
	}
	if len(scopes) == 0 {
		return []*Block{b.child(dynamic, repetition.Any(), No, anyPosition)}
	}
	blocks := make([]*Block, len(scopes))
	for i, scope := range scopes {
		blocks[i] = b.child(dynamic, scope, Yes, anyPosition)
	}
	return blocks
}

func (b *Block) child(written *hclsyntax.Block, s *eval.Scope, exists Answer, position int) *Block {
	child := &Block{
		declaration: b.declaration, parent: b, name: tfsyntax.BlockType(written), syntax: written, body: noBody, scope: s,
		exists: b.exists.And(exists), certain: b.certain && exists.Yes(), position: position,
	}
	if content := child.Content(); content != nil {
		child.body = content.Body
	}
	return child
}
