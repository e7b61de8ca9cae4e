package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var autopilotNodeConfig = lint.Rule{
	Name: clusterType + "_autopilot_node_config",
	Harm: lint.Replaces,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		if !cluster.autopilot().Yes() || cluster.Ignores("node_config") {
			return
		}
		autopilot, config := cluster.Argument("enable_autopilot"), cluster.Nested("node_config")
		if config.Exists().Yes() && !repeatsAutopilot(config) {
			pass.Report(cluster, config,
				"is replaced by later applies, as Autopilot overrides its node_config. Add node_config to lifecycle.ignore_changes.").AtResource().Because(autopilot).
				Unsafe("the nodes may keep GKE's settings",
					edit.Ignore(cluster.Argument("node_config")).If(autopilot.Constant() && pools.Unread(cluster.Argument("node_config")).Holds()))
		}
	}),
}

// repeatsAutopilot recognises a block that was copied from a plan to make it empty. It chooses nothing, and
// spells out the reservation_affinity that Autopilot reports, whose absence would replace the cluster.
func repeatsAutopilot(config *module.Block) bool {
	return len(config.Settings()) == 0 && config.Nested("reservation_affinity").Argument("consume_reservation_type").Is("NO_RESERVATION").Yes()
}
