package module

import (
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// TerraformVersions is the versions that required_version allows.
func (m *Module) TerraformVersions() Versions {
	var allowed Versions
	for _, settings := range m.all("terraform") {
		if required := settings.syntax.Body.Attributes["required_version"]; required != nil {
			if m.files.byName[required.SrcRange.Filename].override {
				allowed = Versions{}
			}
			constraint, _ := literalText(required.Expr)
			allowed = allowed.And(constraint)
		}
	}
	return allowed
}

// provider is the local name of the resource's provider, and the address of its configuration.
func (d *Declaration) provider() (name, address string) {
	name, _, _ = strings.Cut(d.syntax.Labels[0], "_")
	if chosen := d.syntax.Body.Attributes["provider"]; chosen != nil {
		for _, traversal := range unquoted(chosen.Expr).Variables() {
			address, _ = addressOf(traversal)
			return traversal.RootName(), "provider." + address
		}
	}
	return name, "provider." + name
}

// ProviderBlocks lists the provider blocks that may configure the resource: its own, or in a called
// module without one, all of the root module's for that provider.
func (d *Declaration) ProviderBlocks() []*Block {
	name, address := d.provider()
	d.module.all("provider")
	if own := d.module.addresses[address]; own != nil {
		return own.Instances()
	}
	var inherited []*Block
	if root := d.module.Root(); root != nil {
		for _, block := range root.providerBlocks(name) {
			inherited = append(inherited, block.Instances()...)
		}
	}
	return inherited
}

func (m *Module) providerBlocks(name string) []*Declaration {
	return m.declared(query{kind: "provider", label: name, keyword: "provider"})
}

// ProviderVersions is the versions of the resource's provider: the locked one, or those that this
// module and the root module allow.
func (d *Declaration) ProviderVersions() Versions {
	m := d.module
	name, _ := d.provider()
	allowed, ok := m.versions[name]
	if ok {
		return allowed
	}
	source, constraints := m.requirement(name)
	if root := m.Root(); root != nil {
		_, ofRoot := root.requirement(name)
		constraints = append(constraints, ofRoot...)
	}
	for _, constraint := range constraints {
		allowed = allowed.And(constraint)
	}
	allowed.locked = lockedVersion(m.host.LockFile(), source)
	m.versions[name] = allowed
	return allowed
}

// requirement is a provider's source address and the module's constraints on its version.
func (m *Module) requirement(name string) (source string, constraints []string) {
	source = name
	if entry := m.requiredProvider(name); entry != nil {
		if constraint, ok := literalText(entry.Expr); ok {
			constraints = append(constraints, constraint)
		} else if object, ok := entry.Expr.(*hclsyntax.ObjectConsExpr); ok {
			for _, item := range object.Items {
				text, _ := literalText(item.ValueExpr)
				switch key, _ := literalText(keyNode(item.KeyExpr)); key {
				case "source":
					source = text
				case "version":
					constraints = append(constraints, text)
				}
			}
		}
	}
	for _, block := range m.providerBlocks(name) {
		if legacy := block.syntax.Body.Attributes["version"]; legacy != nil {
			constraint, _ := literalText(legacy.Expr)
			constraints = append(constraints, constraint)
		}
	}
	return source, constraints
}

// requiredProvider is the last entry for a provider, which is an override's if there is one.
func (m *Module) requiredProvider(name string) (entry *hclsyntax.Attribute) {
	for _, settings := range m.declared(query{kind: "terraform", keyword: "required_providers"}) {
		for _, block := range settings.syntax.Body.Blocks {
			if found := block.Body.Attributes[name]; found != nil && block.Type == "required_providers" {
				entry = found
			}
		}
	}
	return entry
}

// lockedVersion matches by the provider's type alone, as Terraform and OpenTofu lock other hosts.
// A broken lock file locks nothing.
func lockedVersion(lockFile []byte, source string) *version.Version {
	file, diags := hclsyntax.ParseConfig(lockFile, "", hcl.InitialPos)
	if diags.HasErrors() {
		return nil
	}
	providerType := "/" + strings.ToLower(source[strings.LastIndexByte(source, '/')+1:])
	for _, block := range file.Body.(*hclsyntax.Body).Blocks {
		if entry := block.Body.Attributes["version"]; entry != nil && len(block.Labels) == 1 && strings.HasSuffix(block.Labels[0], providerType) {
			text, _ := literalText(entry.Expr)
			if locked, err := version.NewVersion(text); err == nil {
				return locked
			}
		}
	}
	return nil
}
