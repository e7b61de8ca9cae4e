package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

var autopilotNodeConfig = lint.Rule{
	Name:     clusterType + "_autopilot_node_config",
	Harm:     lint.Replaces,
	Severity: lint.Warning,
	Check: func(pass *lint.Pass) {
		for _, cluster := range clusters(pass.Module) {
			if !cluster.autopilot().Yes() || cluster.Ignores("node_config") {
				continue
			}
			config := cluster.Nested("node_config")
			if slices.ContainsFunc(config.ArgumentNames(), func(name string) bool { return config.Argument(name).Set().Yes() }) {
				pass.Report(config, "%s will be destroyed and recreated by later applies, because Autopilot reports its own node settings "+
					"in place of node_config. Remove the block; a service account and scopes go in "+
					"cluster_autoscaling.auto_provisioning_defaults.", cluster).Because(cluster.Argument("enable_autopilot"))
			}
		}
	},
}
