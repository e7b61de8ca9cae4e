package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var networkPolicyWithoutAddon = lint.Rule{
	Name:     clusterType + "_network_policy_without_addon",
	Harm:     lint.FailsLater,
	Fix:      lint.UnsafeFix,
	Optional: true,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		enabled, addon := cluster.enforcesNetworkPolicy(), cluster.Nested("addons_config", "network_policy_config")
		disabled := addon.Argument("disabled")
		if enabled.True().Yes() && cluster.dataplaneV2().No() && (addon.Exists().No() || disabled.True().Yes()) {
			// Callers who choose Autopilot or Dataplane V2 have no use for the add-on.
			suits := cluster.Argument("enable_autopilot").Constant() && cluster.Argument("datapath_provider").Constant() &&
				pools.Unread(cluster.Argument("addons_config")).Holds()
			pass.Report(cluster, enabled, "cannot turn network policy on once deployed, as its add-on is off. Set addons_config.network_policy_config.disabled to false.").
				Because(disabled, enabled.Block()).AtResourceIf(!disabled.Written() || disabled.Literal()).
				Unsafe("it may update now", enableAddon(cluster, disabled).If(suits))
		}
	}),
}

func enableAddon(cluster cluster, disabled module.Argument) edit.Edit {
	const addon = "network_policy_config {\ndisabled = false\n}"
	switch addons := cluster.Nested("addons_config"); {
	case !cluster.Writes("addons_config"):
		return edit.AddBlock(cluster.Block, "addons_config", "addons_config {\n"+addon+"\n}")
	case !addons.Writes("network_policy_config"):
		return edit.AddBlock(addons, "network_policy_config", addon).If(addons.Static())
	}
	return edit.Set(disabled, "false").If(disabled.Literal() && disabled.True().Yes())
}
