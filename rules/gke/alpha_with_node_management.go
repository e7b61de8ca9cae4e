package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

var alphaWithNodeManagement = lint.Rule{
	Name: clusterType + "_alpha_with_node_management",
	Harm: lint.Fails,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		alpha := cluster.Argument("enable_kubernetes_alpha")
		if !alpha.True().Yes() || !cluster.autopilot().No() {
			return
		}
		const fault = "fails at apply: an alpha cluster takes no pool with auto_repair or auto_upgrade. "
		switch inline := cluster.Blocks("node_pool"); {
		case len(inline) == 0:
			pass.Report(cluster, alpha, fault+"Add a node_pool block whose management sets both to false.")
		case slices.ContainsFunc(inline, isManaged):
			pass.Report(cluster, alpha, fault+"Set both to false in the management of each node_pool block.")
		}
	}),
}

// isManaged tells whether a pool is sure to have auto-repair or auto-upgrade, which are on by default.
func isManaged(pool *module.Block) bool {
	management := pool.Nested("management")
	return pool.Exists().Yes() && (management.Argument("auto_repair").False().No() || management.Argument("auto_upgrade").False().No())
}
