package module

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

type locals map[string]*local

type local struct {
	definition        hclsyntax.Expression
	visited, visiting bool
	dependsOnItself   bool
}

// local is the definition of a local value. One that closes a cycle counts as undefined, so nothing
// that follows locals can loop.
func (m *Module) local(name string) hclsyntax.Expression {
	if m.locals == nil {
		m.locals = locals{}
		for _, block := range m.all("locals") {
			for name, attribute := range block.syntax.Body.Attributes {
				m.locals[name] = &local{definition: attribute.Expr}
			}
		}
	}
	m.locals.breakCycles(name)
	if found := m.locals[name]; found != nil && !found.dependsOnItself {
		return found.definition
	}
	return nil
}

// HasLocal tells whether a local value's name is taken.
func (m *Module) HasLocal(name string) bool {
	m.local(name)
	return m.locals[name] != nil
}

func (all locals) breakCycles(name string) {
	switch current := all[name]; {
	case current == nil:
	case current.visiting:
		current.dependsOnItself = true
	case !current.visited:
		current.visited, current.visiting = true, true
		for _, traversal := range current.definition.Variables() {
			address, _ := addressOf(traversal)
			if next, ok := strings.CutPrefix(address, "local."); ok {
				all.breakCycles(next)
			}
		}
		current.visiting = false
	}
}
