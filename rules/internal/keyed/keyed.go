// Package keyed finds pools that Terraform knows by their position in a list, on either cloud, and
// migrates them to a for_each that is keyed by name:
//
//	count = length(var.pools)                      for_each = { for pool in var.pools : pool.name => pool }
//	name  = var.pools[count.index].name      =>    name     = each.key
//	size  = var.pools[count.index].size            size     = each.value.size
//
// with a moved block for each instance. The repeated block is a pool resource, or a module call above one.
package keyed

import (
	"fmt"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// Rule is a cloud's keyed_by_index.
func Rule(cloud *pools.Cloud) lint.Rule {
	return lint.Rule{
		Name:     cloud.PoolType + "_keyed_by_index",
		Harm:     lint.Replaces,
		Fix:      lint.UnsafeFix,
		Migrates: true,
		Check: func(pass *lint.Pass) {
			for _, block := range repeatedBlocks(pass.Tree, cloud) {
				if keyedByPosition(block.Declaration) {
					report(pass, block)
				}
			}
			reportClusters(pass, cloud)
		},
	}
}

// repeated is a block with a count or a for_each, and the pools that its instances make.
type repeated struct {
	*module.Declaration
	cloud *pools.Cloud
	pools []pools.Pool
}

func (r repeated) isCall() bool { return r.Is("module") }

// repeatedBlocks lists the repeated pool resources, and the repeated calls above any pool resource.
func repeatedBlocks(tree *module.Tree, cloud *pools.Cloud) []*repeated {
	var all []*repeated
	byDeclaration := map[*module.Declaration]*repeated{}
	for _, resource := range tree.Resources(cloud.PoolType) {
		for block := resource; block != nil; block = block.Module().Call() {
			if !block.Repeats() {
				continue
			}
			if byDeclaration[block] == nil {
				byDeclaration[block] = &repeated{Declaration: block, cloud: cloud}
				all = append(all, byDeclaration[block])
			}
			for _, instance := range resource.Instances() {
				byDeclaration[block].pools = append(byDeclaration[block].pools, pools.Pool{Block: instance, Cloud: cloud})
			}
		}
	}
	return all
}

func report(pass *lint.Pass, block *repeated) {
	const harm = "is keyed by position: removing an entry replaces later pools. "
	repetition := block.Repetition()
	if keyedByCaller(repetition) {
		for _, pool := range block.pools {
			pass.Report(pool, repetition, harm+"Key %s by name, and add moved blocks.", lint.Key(repetition))
		}
		return
	}
	var planned migration
	if block.Module().IsRoot() {
		planned = migrationOf(pass, block)
	} else {
		_, planned.Obstacle = chooseKey(block)
	}
	for _, pool := range block.pools {
		finding := pass.Report(pool, repetition, harm+"Use for_each by name, with moved blocks.").AtResource()
		switch {
		case planned.Obstacle != "":
			finding.ByHand(running.NoAutofix(planned.Obstacle) + planned.commands)
		case !block.Module().IsRoot():
			// What stands in the way there depends on the module's own defaults, which no caller shows.
			finding.ByHand("For an autofix, run tflint in the module's folder.")
		default:
			finding.Unsafe(planned.Check, planned.Edits...)
		}
	}
}

// migrations holds the root's migrations by address. One configuration serves all deployments, so they are kept with
// the first.
var migrations module.Memo[string, migration]

func migrationOf(pass *lint.Pass, block *repeated) migration {
	key := fmt.Sprintln(block.cloud.PoolType, block.Address(), pass.RewriteReusableModule)
	return migrations.Get(pass.Deployments[0], key, func() migration { return migrate(pass, block) })
}
