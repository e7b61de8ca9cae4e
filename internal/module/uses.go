package module

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Usage is one written argument at any depth of a top-level block.
type Usage struct {
	Expr
	Name     string   // of the argument
	Blocks   []string // the types of the blocks around it, outermost first
	Editable bool
}

// Usages lists the written arguments of the block, for any one of its instances.
func (d *Declaration) Usages() []Usage {
	inside := d.module.actual.scopeOf(d)
	if repetition, ok := d.repetitionIn(inside); ok {
		inside = inside.withAny(repetition.name, repetition.kind, repetition.collection)
	}
	return usagesIn(d.syntax, inside, Usage{Editable: d.editable}, nil)
}

func usagesIn(block *hclsyntax.Block, s *scope, place Usage, found []Usage) []Usage {
	place.Blocks = append(place.Blocks[:len(place.Blocks):len(place.Blocks)], block.Type)
	for _, attribute := range attributesInOrder(block.Body) {
		place.Expr, place.Name = Expr{attribute.Expr, s}, attribute.Name
		found = append(found, place)
	}
	if isDynamic(block) {
		repetition := dynamicRepetition(block, s)
		s = s.withAny(repetition.name, repetition.kind, repetition.collection)
	}
	for _, nested := range block.Body.Blocks {
		found = usagesIn(nested, s, place, found)
	}
	return found
}

// UsagesOf lists the arguments, anywhere in the module's text, that refer to an address.
func (m *Module) UsagesOf(address string) []Usage {
	root, _, _ := strings.Cut(address, ".")
	if m.usages[root] == nil {
		m.usages[root] = m.indexUsages(root)
	}
	return m.usages[root][address]
}

// indexUsages finds the usages of all addresses that start with one name, such as var.
func (m *Module) indexUsages(root string) map[string][]Usage {
	index := map[string][]Usage{}
	for _, file := range m.files.holding(root) {
		for _, block := range file.blocks {
			for _, usage := range newDeclaration(m, file, block).Usages() {
				for _, traversal := range usage.node.Variables() {
					address, _ := addressOf(traversal)
					if found := index[address]; traversal.RootName() == root && (len(found) == 0 || found[len(found)-1].node != usage.node) {
						index[address] = append(found, usage)
					}
				}
			}
		}
	}
	return index
}

// HoldsLastUse tells whether a variable, a local value or a data source would be unused without the
// argument, its namesakes in resources of its type, and some arguments that go with it. tflint's bundled rules
// delete such a declaration under --fix, which breaks its callers.
func (a Argument) HoldsLastUse(alongWith ...string) bool {
	for _, traversal := range a.node.Variables() {
		address, _ := addressOf(traversal)
		if root := traversal.RootName(); root != "var" && root != "local" && root != "data" {
			continue
		}
		if !slices.ContainsFunc(a.Module().UsagesOf(address), func(usage Usage) bool {
			goesToo := usage.scope.owner.Is(a.block.declaration.syntax.Labels[0]) && (usage.Name == a.name || slices.Contains(alongWith, usage.Name))
			return !goesToo && usage.Blocks[0] != "variable"
		}) {
			return true
		}
	}
	return false
}

// Names tells whether the expression is a reference that starts with an address, such as
// count.index or a resource's, and no for expression or dynamic block has taken that name.
func (e Expr) Names(address string) bool {
	reference, ok := e.Node().(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return false
	}
	named, _ := addressOf(reference.Traversal)
	return named == address && !e.Shadows(reference.Traversal.RootName())
}

// Shadows tells whether a for expression or a dynamic block around the expression binds a name.
func (e Expr) Shadows(name string) bool {
	for s := e.scope; s != nil && s.outer != nil; s = s.outer {
		ofInstance := s.outer.outer == nil && (s.binding.kind == countIndex || s.binding.kind == entry && name == "each")
		if s.binding.name == name && !ofInstance {
			return true
		}
	}
	return false
}
