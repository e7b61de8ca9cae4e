package versions

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Requirement is what a module asks of a provider.
type Requirement struct {
	Constraint string
	// At is the entry of required_providers, or its version. It is zero for the version in a provider block.
	At     hcl.Range
	source string
}

// RequirementsOn lists what a module asks of a provider, under any local name.
func RequirementsOn(text *tfsyntax.Module, providerType string) (found []Requirement) {
	entries := requiredProviders(text)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if ProviderType(text, name) == providerType {
			found = append(found, readRequirement(entries[name]))
		}
	}
	for _, block := range text.Blocks("provider") {
		if legacy := block.Argument("version"); legacy != nil && ProviderType(text, block.Syntax.Labels[0]) == providerType {
			found = append(found, Requirement{Constraint: readRequirement(legacy).Constraint})
		}
	}
	return found
}

// ProviderType is the type of the provider to which a module gives a local name.
func ProviderType(text *tfsyntax.Module, localName string) string {
	if entry := requiredProviders(text)[localName]; entry != nil {
		return TypeOf(cmp.Or(readRequirement(entry).source, localName))
	}
	return TypeOf(localName)
}

// requiredProviders is a module's entries by local name. The last for a name counts, which is an override's if there is one.
func requiredProviders(text *tfsyntax.Module) hclsyntax.Attributes {
	entries := hclsyntax.Attributes{}
	for _, settings := range text.Blocks("terraform") {
		for _, block := range settings.Syntax.Body.Blocks {
			if block.Type == "required_providers" {
				maps.Copy(entries, block.Body.Attributes)
			}
		}
	}
	return entries
}

func readRequirement(entry *hclsyntax.Attribute) Requirement {
	found := Requirement{At: entry.SrcRange}
	found.Constraint, _ = tfsyntax.LiteralText(entry.Expr)
	if object, ok := entry.Expr.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			text, _ := tfsyntax.LiteralText(item.ValueExpr)
			switch key, _ := tfsyntax.LiteralText(tfsyntax.KeyNode(item.KeyExpr)); key {
			case "source":
				found.source = text
			case "version":
				found.Constraint, found.At = text, hcl.RangeBetween(item.KeyExpr.Range(), item.ValueExpr.Range())
			}
		}
	}
	return found
}
