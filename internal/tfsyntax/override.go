package tfsyntax

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// applyOverrides merges the blocks of override files into their originals, in order. A block with
// no original, such as locals, stays a block of its own after all others.
func applyOverrides(originals, overrides []*Block) []*Block {
	for _, override := range overrides {
		at := slices.IndexFunc(originals, func(b *Block) bool { return b.Address == override.Address })
		if at < 0 || len(override.Syntax.Labels) == 0 {
			originals = append(originals, override)
			continue
		}
		originals[at] = &Block{Syntax: merged(originals[at].Syntax, override.Syntax), Address: override.Address}
	}
	return originals
}

// merged lays an override over a block as Terraform does: an argument replaces its namesake, nested blocks replace
// all of their type, and lifecycle merges by argument.
func merged(original, override *hclsyntax.Block) *hclsyntax.Block {
	block, body := *original, *original.Body
	block.Body = &body
	body.Attributes = maps.Clone(body.Attributes)
	maps.Copy(body.Attributes, override.Body.Attributes)

	body.Blocks = slices.DeleteFunc(slices.Clone(body.Blocks), func(nested *hclsyntax.Block) bool {
		return FirstBlock(override.Body, BlockType(nested)) != nil
	})
	for _, nested := range override.Body.Blocks {
		if before := FirstBlock(original.Body, "lifecycle"); before != nil && nested.Type == "lifecycle" {
			nested = merged(before, nested)
		}
		body.Blocks = append(body.Blocks, nested)
	}
	return &block
}
