package module

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Ignored tells whether lifecycle.ignore_changes covers the argument as a whole.
func (a Argument) Ignored() bool { return a.block.Ignores(a.name) }

// Ignores tells whether lifecycle.ignore_changes covers an argument or a nested block as a whole.
// Further names are keys of a map.
func (b *Block) Ignores(names ...string) bool {
	list := b.declaration.block.Lifecycle("ignore_changes")
	if list == nil {
		return false
	}
	if ignoresAll(list) {
		return true
	}
	wanted := append(b.path(), names...)
	return slices.ContainsFunc(b.ignoreEntries(), func(entry ignoreEntry) bool { return b.covers(b.ignoredPath(entry), wanted) })
}

// ignoresAll reads ignore_changes = all, and the ["*"] of Terraform 0.11.
func ignoresAll(list *hclsyntax.Attribute) bool {
	return hcl.ExprAsKeyword(tfsyntax.Unquoted(list.Expr)) == "all" || slices.ContainsFunc(tfsyntax.ListItems(list), func(item hclsyntax.Expression) bool {
		text, _ := tfsyntax.LiteralText(item)
		return text == "*"
	})
}

// ignoredPath drops a last key that Terraform disregards: a string key after a nested block ignores all
// of that block, because it is no map.
func (b *Block) ignoredPath(entry ignoreEntry) []string {
	last := len(entry.steps) - 1
	if entry.endsInKey() && !b.declaration.module.frame.Text.Parser().IsMapArgument(entry.steps[last-1]) {
		return entry.steps[:last]
	}
	return entry.steps
}

// covers tells whether an entry of ignore_changes covers a path. It accepts any position for a block whose
// position is uncertain. It also takes an entry for the first block, as in name[0], for the whole of a block that
// the provider allows once.
func (b *Block) covers(entry, wanted []string) bool {
	last := len(entry) - 1
	if last == len(wanted) && entry[last] == "0" && !slices.Contains(b.declaration.module.frame.Text.Parser().RepeatedBlocks, wanted[last-1]) {
		entry = entry[:last]
	}
	return len(entry) <= len(wanted) && slices.EqualFunc(entry, wanted[:len(entry)], func(written, step string) bool {
		return written == step || step == strconv.Itoa(anyPosition)
	})
}

// path leads from the top-level block to this one.
func (b *Block) path() []string {
	if b.parent == nil {
		return nil
	}
	return append(b.parent.path(), b.name, strconv.Itoa(b.position))
}

// IgnorePath is how ignore_changes names an argument or a nested block of this block. There is none
// where a dynamic block makes a position uncertain.
func (b *Block) IgnorePath(name string) (string, bool) {
	if b.parent == nil {
		return name, true
	}
	outer, ok := b.parent.IgnorePath(b.name)
	return fmt.Sprintf("%s[%d].%s", outer, max(b.position, 0), name), ok && b.position != anyPosition
}

// AtPosition is the block with its position given, for one that the provider allows only once.
func (b *Block) AtPosition(position int) *Block {
	placed := *b
	placed.position, placed.nested = position, nil
	return &placed
}

// ignoreEntry is an entry of ignore_changes, with the name, position or key of each step.
type ignoreEntry struct {
	at        hcl.Range
	traversal hcl.Traversal
	steps     []string
}

func (e ignoreEntry) endsInKey() bool {
	key, indexed := e.traversal[len(e.traversal)-1].(hcl.TraverseIndex)
	return indexed && key.Key.Type() == cty.String
}

func (b *Block) ignoreEntries() []ignoreEntry {
	var entries []ignoreEntry
	for _, item := range tfsyntax.ListItems(b.declaration.block.Lifecycle("ignore_changes")) {
		if traversal, diags := hcl.AbsTraversalForExpr(tfsyntax.Unquoted(item)); !diags.HasErrors() {
			entries = append(entries, ignoreEntry{item.Range(), traversal, tfsyntax.StepNames(traversal)})
		}
	}
	return entries
}

// PartlyIgnored tells whether ignore_changes covers a nested block or anything in it.
func (b *Block) PartlyIgnored() bool {
	path := b.path()
	return b.parent.Ignores(b.name) || slices.ContainsFunc(b.ignoreEntries(), func(entry ignoreEntry) bool {
		return len(entry.steps) > len(path) && b.covers(entry.steps[:len(path)], path)
	})
}
