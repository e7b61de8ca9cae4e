package keyed

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// reportClusters covers the clusters that hold all their pools themselves, as one on Autopilot does.
// Where pool resources lie beside a cluster, the findings are about those.
func reportClusters(pass *lint.Pass, cloud *pools.Cloud) {
	withPools := map[*module.Module]bool{}
	for _, resource := range pass.Tree.Resources(cloud.PoolType) {
		for block := resource; block != nil; block = block.Module().Call() {
			withPools[block.Module()] = true
		}
	}
	for _, cluster := range pass.Tree.Resources(cloud.ClusterType) {
		// Each block is in the module that the next one calls, which must have no pool resource either.
		for block, holder := cluster, cluster.Module(); block != nil && !withPools[holder]; block, holder = block.Module().Call(), block.Module() {
			if keying := keyingBlock(block); keying.Repeats() && keyedByPosition(keying) {
				reportCluster(pass, cluster, keying)
			}
		}
	}
}

// keyingBlock is the block that makes up the keys: itself, or the resource or data source whose instances
// its for_each goes over.
func keyingBlock(block *module.Declaration) *module.Declaration {
	if !block.Repeats() || block.Repetition().Name() != "for_each" {
		return block
	}
	for _, alternative := range may.Alternatives(block.Repetition().Expr) {
		if reference, ok := alternative.Node().(*hclsyntax.ScopeTraversalExpr); ok {
			address, rest := tfsyntax.AddressOf(reference.Traversal)
			if other := block.Module().Tree().ModuleOf(alternative).Lookup(address); other != nil && len(rest) == 0 {
				return other
			}
		}
	}
	return block
}

func reportCluster(pass *lint.Pass, cluster, repeated *module.Declaration) {
	const message = "is keyed by position: removing an entry replaces later clusters. Key %s by name, and add moved blocks."
	repetition := repeated.Repetition()
	for _, instance := range cluster.Instances() {
		if name := pools.NameOf("Cluster", instance); keyedByCaller(repetition) {
			pass.Report(name, repetition, message, lint.Key(repetition))
		} else {
			pass.Report(name, repetition, message, repeated.Address()).AtResource()
		}
	}
}
