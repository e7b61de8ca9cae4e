package eval

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/versions"
)

// Configuration names a provider's configuration by the provider's type, since each module may give
// the provider another local name.
type Configuration struct{ ProviderType, Alias string }

func configurationNamed(text *tfsyntax.Module, reference hclsyntax.Expression) Configuration {
	written, literal := tfsyntax.LiteralText(reference)
	if !literal {
		written = tfsyntax.WithoutKeys(tfsyntax.Unwrapped(reference))
	}
	name, alias, _ := strings.Cut(written, ".")
	return Configuration{versions.ProviderType(text, name), alias}
}

// ConfigurationOf is the one that a resource or a data source asks for, as its own module names it.
func (f *Frame) ConfigurationOf(resource *tfsyntax.Block) Configuration {
	return Once(f, resource, func() Configuration {
		if chosen := resource.Argument("provider"); chosen != nil {
			return configurationNamed(f.Text, chosen.Expr)
		}
		name, _, _ := strings.Cut(resource.Syntax.Labels[0], "_")
		return Configuration{ProviderType: versions.ProviderType(f.Text, name)}
	})
}

// Provider is the scope of the provider block that configures a resource, in its own module or as the calls above
// pass it down. Where there is no such block, it is nil, and the configuration is the one that the root lacks.
func (f *Frame) Provider(resource *tfsyntax.Block) (*Scope, Configuration) {
	for wanted := f.ConfigurationOf(resource); ; f, wanted = f.Parent, f.passedConfiguration(wanted) {
		for _, provider := range f.Text.Blocks("provider") {
			_, alias, _ := strings.Cut(strings.TrimPrefix(provider.Address, "provider."), ".")
			// An empty block in a called module only declares that it expects the provider.
			body := provider.Syntax.Body
			proxy := f.Parent != nil && len(body.Blocks) == 0 && len(body.Attributes) <= min(len(alias), 1)
			if !proxy && wanted == (Configuration{versions.ProviderType(f.Text, provider.Syntax.Labels[0]), alias}) {
				return f.Scope(provider), wanted
			}
		}
		if f.Parent == nil {
			return nil, wanted
		}
	}
}

// passedConfiguration is the caller's configuration that a call passes for one of this module's.
func (f *Frame) passedConfiguration(wanted Configuration) Configuration {
	if written := f.Call.Argument("providers"); written != nil {
		if passed, ok := written.Expr.(*hclsyntax.ObjectConsExpr); ok {
			for _, item := range passed.Items {
				if configurationNamed(f.Text, tfsyntax.KeyNode(item.KeyExpr)) == wanted {
					return configurationNamed(f.Parent.Text, item.ValueExpr)
				}
			}
		}
	}
	return wanted
}
