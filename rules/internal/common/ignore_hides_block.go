package common

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// ignoreHidesBlock is the rule for a string key after a nested block in ignore_changes, which Terraform drops.
// A block or an argument is known only where it is written, or is among those that are often ignored.
func ignoreHidesBlock(facts Facts) lint.Rule {
	return lint.Rule{
		Name: facts.PoolType + "_ignore_hides_block",
		Harm: lint.Surprises,
		Fix:  lint.UnsafeFix,
		Check: func(pass *lint.Pass) {
			for _, resource := range facts.Instances(pass.Tree) {
				for _, entry := range resource.KeyedIgnores() {
					reportHiddenBlock(pass, facts.Cloud, resource, entry, facts.OftenIgnored)
				}
			}
		},
	}
}

func reportHiddenBlock(pass *lint.Pass, cloud *pools.Cloud, resource *module.Block, entry module.KeyedIgnore, unwritten map[string][]string) {
	name, block := entry.Names[len(entry.Names)-1], resource.Nested(entry.Names...)
	arguments, listed := unwritten[name]
	if !listed && !block.Written() {
		return
	}
	const harm = "ignores all of %s: Terraform drops a key after a block. "
	if !block.Writes(entry.Key) && !slices.Contains(arguments, entry.Key) {
		pass.Report(who(cloud, resource), entry.Spot, harm+"Write %s[0].NAME for each argument to ignore.", entry.Before, entry.Before).AtResource()
		return
	}
	// A cluster may have several inline pools, and the first position covers only one. Its own node_config
	// may mirror another pool, which replaces the cluster with no edit at all once it is not ignored.
	fixable := name != "node_pool" && (name != "node_config" || resource.Declaration().Is(cloud.PoolType))
	meant := entry.Before + "[0]." + entry.Key
	pass.Report(who(cloud, resource), entry.Spot, harm+"Write %s.", entry.Before, meant).AtResource().
		Unsafe("hidden edits may apply", edit.ReplaceIn(resource, entry.Place(), meant).If(fixable))
}
