package pools

import (
	"github.com/hashicorp/go-version"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/effects"
)

// Versions is the releases of the provider that a block may run with. One release serves the whole deployment, so a
// spelling in any of its modules narrows them.
func (c *Cloud) Versions(block *module.Block) module.Versions {
	allowed := block.Declaration().ProviderVersions()
	if c.ImpliedVersions != nil {
		for _, constraint := range c.ImpliedVersions(block.Declaration().Module().Tree()) {
			allowed = allowed.And(constraint)
		}
	}
	return allowed
}

// Release is the provider's release that a block is taken to run with, or nil for the newest.
func (c *Cloud) Release(block *module.Block) *version.Version { return c.Versions(block).Newest() }

// Rotates tells whether an edit of one of a pool's arguments rotates it.
func (p Pool) Rotates(name string) bool {
	effect, _ := effects.Of(p.Declaration().Type()).EffectAt(pathTo(p.Block, name), p.Cloud.Release(p.Block))
	return effect == change.Rotates
}

// Computed tells whether an argument or a nested block keeps its deployed value when it is not written.
func (c *Cloud) Computed(block *module.Block, name string) bool {
	return effects.Of(block.Declaration().Type()).Computed(pathTo(block, name), c.Release(block))
}

// ReplacingArguments lists the written arguments of a resource, at any depth, whose change replaces it.
func (c *Cloud) ReplacingArguments(block *module.Block, release *version.Version) []module.Argument {
	var found []module.Argument
	for _, name := range block.ArgumentNames() {
		if effect, _ := effects.Of(block.Declaration().Type()).EffectAt(pathTo(block, name), release); effect == change.Replaces {
			found = append(found, block.Argument(name))
		}
	}
	for _, name := range block.NestedNames() {
		for _, nested := range block.BlocksOrHypothetical(name) {
			found = append(found, c.ReplacingArguments(nested, release)...)
		}
	}
	return found
}

// pathTo is the path of a name in a block, without positions.
func pathTo(block *module.Block, name string) change.Path {
	if block.Parent() == nil {
		return change.Path{name}
	}
	return append(pathTo(block.Parent(), block.Type()), name)
}
