package module

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// Ignored tells whether lifecycle.ignore_changes covers the argument as a whole.
func (a Argument) Ignored() bool { return a.block.Ignores(a.name) }

// Ignores tells whether lifecycle.ignore_changes covers an argument or a nested block as a whole.
// Further names are keys of a map.
func (b *Block) Ignores(names ...string) bool {
	list := b.declaration.lifecycleArgument("ignore_changes")
	if list == nil {
		return false
	}
	if hcl.ExprAsKeyword(unquoted(list.Expr)) == "all" {
		return true
	}
	wanted := b.path()
	for _, name := range names {
		wanted = append(wanted, step{name: name, known: true})
	}
	for _, item := range listItems(list) {
		if text, _ := literalText(item); text == "*" {
			return true
		}
		traversal, diags := hcl.AbsTraversalForExpr(unquoted(item))
		if !diags.HasErrors() && covers(ignoredPath(traversal), wanted) {
			return true
		}
	}
	return false
}

// ignoredPath drops a last key that Terraform disregards: node_config["taint"] ignores all of
// node_config, because that is no map.
func ignoredPath(entry hcl.Traversal) path {
	steps, last := pathOf(entry), len(entry)-1
	if key, ok := entry[last].(hcl.TraverseIndex); ok && key.Key.Type() == cty.String && !slices.Contains(mapArguments, steps[last-1].name) {
		return steps[:last]
	}
	return steps
}

// covers accepts any position for a block whose position is uncertain. It also takes an entry for
// the first block, as in node_config[0], for the whole of a block that the provider allows once.
func covers(entry, wanted path) bool {
	if last := len(entry) - 1; last == len(wanted) && entry[last].name == "0" && wanted[last-1].name != "node_pool" {
		entry = entry[:last]
	}
	return len(entry) <= len(wanted) && slices.EqualFunc(entry, wanted[:len(entry)], func(written, step step) bool {
		return !step.known || written.name == step.name
	})
}

// path leads from the top-level block to this one.
func (b *Block) path() path {
	if b.parent == nil {
		return nil
	}
	return append(b.parent.path(), step{name: b.name, known: true}, b.position)
}

// IgnorePath is how ignore_changes names an argument or a nested block of this block. There is none
// where a dynamic block makes a position uncertain.
func (b *Block) IgnorePath(name string) (string, bool) {
	if b.parent == nil {
		return name, true
	}
	outer, ok := b.parent.IgnorePath(b.name)
	return outer + "[" + b.position.name + "]." + name, ok && b.position.known
}

// AtPosition is the block with its position given, for one that the provider allows only once.
func (b *Block) AtPosition(position int) *Block {
	placed := *b
	placed.position, placed.nested = step{name: strconv.Itoa(position), known: true}, nil
	return &placed
}
