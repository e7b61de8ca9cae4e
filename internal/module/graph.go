package module

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// LeadsTo tells whether Terraform has to create the target first, because of a reference or a
// depends_on, directly or through anything else in the module.
func (d *Declaration) LeadsTo(target *Declaration) bool {
	seen := map[string]bool{}
	for pending := referencesIn(d.syntax); len(pending) > 0; pending = pending[1:] {
		address, _ := addressOf(pending[0])
		if address == target.address {
			return true
		}
		if seen[address] {
			continue
		}
		seen[address] = true
		if name, isLocal := strings.CutPrefix(address, "local."); isLocal {
			if definition := d.module.local(name); definition != nil {
				pending = append(pending, definition.Variables()...)
			}
		} else if next := d.module.lookup(address); next != nil {
			pending = append(pending, referencesIn(next.syntax)...)
		}
	}
	return false
}

func referencesIn(block *hclsyntax.Block) []hcl.Traversal {
	var found []hcl.Traversal
	for name, attribute := range block.Body.Attributes {
		found = append(found, attribute.Expr.Variables()...)
		if name == "depends_on" || name == "replace_triggered_by" {
			for _, item := range listItems(attribute) {
				found = append(found, unquoted(item).Variables()...)
			}
		}
	}
	for _, nested := range block.Body.Blocks {
		found = append(found, referencesIn(nested)...)
	}
	return found
}
