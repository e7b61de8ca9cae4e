package module

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/versions"
)

// TerraformVersions is the versions that required_version allows.
func (m *Module) TerraformVersions() Versions {
	var allowed Versions
	for _, settings := range m.frame.Text.Blocks("terraform") {
		if required := settings.Argument("required_version"); required != nil {
			if m.frame.Text.File(required.SrcRange.Filename).Override {
				allowed = Versions{}
			}
			allowed = allowed.And(settings.Literal("required_version"))
		}
	}
	return allowed
}

// ProviderVersions is the versions of the resource's provider: the locked one, or those that its module
// and the modules above allow.
func (d *Declaration) ProviderVersions() Versions {
	m, providerType := d.module, d.ProviderType()
	return m.versions.Get(providerType, func() Versions {
		allowed := m.tree.anyVersion
		for frame := m.frame; frame != nil; frame = frame.Parent {
			for _, required := range versions.RequirementsOn(frame.Text, providerType) {
				allowed = allowed.AndProvider(required.Constraint)
			}
		}
		if folder := m.tree.Deployment; folder.Lock() != nil {
			return allowed.Locked(folder.Lock(), providerType, folder.Kind() == repository.Root)
		}
		return allowed
	})
}

// ProviderType is the type of the resource's provider, such as google-beta.
func (d *Declaration) ProviderType() string {
	return d.module.frame.ConfigurationOf(d.block).ProviderType
}

// ProviderRequirement is the outermost entry of required_providers for the resource's provider, or its version.
func (d *Declaration) ProviderRequirement() (entry Spot, found bool) {
	for frame := d.module.frame; frame != nil; frame = frame.Parent {
		for _, required := range versions.RequirementsOn(frame.Text, d.ProviderType()) {
			if required.At.Filename != "" {
				entry, found = d.module.tree.moduleOf(frame).At(required.At), true
			}
		}
	}
	return entry, found
}
