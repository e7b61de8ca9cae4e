package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

var inlineNodePool = lint.Rule{
	Name: clusterType + "_inline_node_pool",
	Harm: lint.Replaces,
	Check: func(pass *lint.Pass) {
		reported := map[*module.Declaration]bool{}
		for _, cluster := range clustersWithMixedPools(pass.Tree) {
			reported[cluster.Declaration()] = true
		}
		for _, cluster := range clusters(pass.Tree) {
			inline := cluster.Blocks("node_pool")
			if len(inline) == 0 || cluster.Ignores("node_pool") || reported[cluster.Declaration()] || removalClash(cluster) != noClash {
				continue
			}
			reported[cluster.Declaration()] = true
			pass.Report(cluster, inline[0],
				"is replaced whenever a node_pool block is added or removed. Move the pools to google_container_node_pool resources, and import them.").AtResource()
		}
	},
}
