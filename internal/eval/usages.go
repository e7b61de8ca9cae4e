package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Usage is one written argument at any depth of a top-level block.
type Usage struct {
	Expr
	Name     string   // It is the argument's.
	Blocks   []string // These are the types of the blocks around it, outermost first.
	Editable bool
	Owner    *tfsyntax.Block
}

// Usages lists the written arguments of a block. Callers share the list, and must not change it.
func (f *Frame) Usages(block *tfsyntax.Block) []Usage {
	// A block that an override changes is there both as written and merged, and only the one is editable.
	return Once(f, usagesKey{f, block.Syntax, block.Editable}, func() []Usage {
		return usagesIn(block.Syntax, f.Scope(block).AnyInstance(), Usage{Editable: block.Editable, Owner: block}, nil)
	})
}

type usagesKey struct {
	frame    *Frame
	block    *hclsyntax.Block
	editable bool
}

func usagesIn(block *hclsyntax.Block, s *Scope, place Usage, found []Usage) []Usage {
	place.Blocks = append(slices.Clip(place.Blocks), block.Type)
	for _, attribute := range tfsyntax.AttributesInOrder(block.Body) {
		place.Expr, place.Name = s.Expr(attribute.Expr), attribute.Name
		found = append(found, place)
	}
	if tfsyntax.IsDynamic(block) {
		s = s.Dynamic(block).Any()
	}
	for _, nested := range block.Body.Blocks {
		found = usagesIn(nested, s, place, found)
	}
	return found
}

// UsagesOf lists the arguments, anywhere in the module's text, that refer to an address.
func (f *Frame) UsagesOf(address string) []Usage {
	root, _, _ := strings.Cut(address, ".")
	return f.usages.Get(root, func() map[string][]Usage { return f.indexUsages(root) })[address]
}

// indexUsages finds the usages of all addresses that start with one name, such as var.
func (f *Frame) indexUsages(root string) map[string][]Usage {
	index := map[string][]Usage{}
	for _, block := range f.Text.BlocksWith(root) {
		file := f.Text.File(block.Syntax.TypeRange.Filename)
		for _, usage := range f.Usages(block) {
			if !file.Holds(usage.Range(), root) {
				continue
			}
			for _, traversal := range usage.Node().Variables() {
				address, _ := tfsyntax.AddressOf(traversal)
				if found := index[address]; strings.HasPrefix(address+".", root+".") && (len(found) == 0 || found[len(found)-1].Expr != usage.Expr) {
					index[address] = append(found, usage)
				}
			}
		}
	}
	return index
}
