package module

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Declaration is a top-level block, with its overrides merged in.
type Declaration struct {
	module   *Module
	syntax   *hclsyntax.Block
	address  string
	editable bool

	instances map[*world][]*Block
}

func newDeclaration(m *Module, in *file, block *hclsyntax.Block) *Declaration {
	parts := block.Labels
	if block.Type != "resource" {
		parts = append([]string{block.Type}, parts...)
	}
	if alias := block.Body.Attributes["alias"]; alias != nil && block.Type == "provider" {
		name, _ := literalText(alias.Expr)
		parts = append(parts, name)
	}
	return &Declaration{module: m, syntax: block, address: strings.Join(parts, "."), editable: in.editable()}
}

// Module is the module that holds the block.
func (d *Declaration) Module() *Module { return d.module }

// Address is how an expression refers to the block.
func (d *Declaration) Address() string { return d.address }

// Name is the block's last label.
func (d *Declaration) Name() string { return d.address[strings.LastIndexByte(d.address, '.')+1:] }

// Is tells whether the block is a resource of a type. Write a data source's type as data.TYPE.
func (d *Declaration) Is(blockType string) bool { return d.address == blockType+"."+d.Name() }

// Editable is false in JSON, and where an override file could make an edit void.
func (d *Declaration) Editable() bool { return d.editable }

// Syntax is the block's syntax tree.
func (d *Declaration) Syntax() *hclsyntax.Block { return d.syntax }

// Repetition is the count or for_each argument, evaluated with the present inputs.
func (d *Declaration) Repetition() Argument {
	outside := d.block(d.module.actual.scopeOf(d), true)
	if count := outside.Argument("count"); count.Written() {
		return count
	}
	return outside.Argument("for_each")
}

// Imported tells whether an import block targets the resource.
func (d *Declaration) Imported() bool { return d.namedBy("import") || d.importedByRoot() }

func (d *Declaration) importedByRoot() bool {
	root := d.module.Root()
	if root == nil {
		return false
	}
	wanted := "module." + strings.Join(d.module.host.Path(), ".module.") + "." + d.address
	return slices.ContainsFunc(root.all("import"), func(statement *Declaration) bool {
		target := statement.syntax.Body.Attributes["to"]
		return target != nil && withoutKeys(unquoted(target.Expr)) == wanted
	})
}

// Refactored tells whether a moved, removed or import block names the resource.
func (d *Declaration) Refactored() bool {
	return d.namedBy("moved") || d.namedBy("removed") || d.Imported()
}

func (d *Declaration) namedBy(kind string) bool {
	for _, statement := range d.module.all(kind) {
		for _, side := range []string{"from", "to"} {
			if target := statement.syntax.Body.Attributes[side]; target != nil && names(unquoted(target.Expr), d.address) {
				return true
			}
		}
	}
	return false
}

func names(node hclsyntax.Expression, address string) bool {
	for _, traversal := range node.Variables() {
		if named, _ := addressOf(traversal); named == address {
			return true
		}
	}
	return false
}

func (d *Declaration) lifecycleArgument(name string) *hclsyntax.Attribute {
	if lifecycle := firstBlock(d.syntax.Body, "lifecycle"); lifecycle != nil {
		return lifecycle.Body.Attributes[name]
	}
	return nil
}

// ReplacedWith tells whether replace_triggered_by names another resource.
func (d *Declaration) ReplacedWith(other *Declaration) bool {
	for _, trigger := range listItems(d.lifecycleArgument("replace_triggered_by")) {
		if names(unquoted(trigger), other.address) {
			return true
		}
	}
	return false
}

// lookup finds the resource, data source or module call with an address.
func (m *Module) lookup(address string) *Declaration {
	switch parts := strings.Split(address, "."); {
	case len(parts) < 2:
		return nil
	case parts[0] == "module":
		m.all("module")
	case parts[0] == "data" || parts[0] == "ephemeral":
		m.declared(query{kind: parts[0], label: parts[1], keyword: parts[1]})
	default:
		m.Resources(parts[0])
	}
	return m.addresses[address]
}
