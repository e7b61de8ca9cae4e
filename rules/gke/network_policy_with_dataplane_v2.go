package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var networkPolicyWithDataplaneV2 = lint.Rule{
	Name: clusterType + "_network_policy_with_dataplane_v2",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		enabled, datapath := cluster.enforcesNetworkPolicy(), cluster.Argument("datapath_provider")
		if !cluster.dataplaneV2().Yes() || !enabled.True().Yes() {
			return
		}
		// With a datapath that callers choose, some of them need Calico. With an ignored one, a deployed cluster may run it.
		suits := enabled.Literal() && datapath.Constant() && !datapath.Ignored() && pools.Unread(cluster.Argument("network_policy")).Holds()
		// An engine that is left behind is an update in every plan.
		edits := append(edit.RemoveWritten(enabled.Block().Argument("provider")), edit.Set(enabled, "false").If(suits))
		const fault = "fails at apply: %s has its own network policy. "
		pass.Report(cluster, enabled, fault+"Set %s to false in network_policy.", lint.Setting(datapath), lint.Key(enabled)).
			Because(datapath, enabled.Block()).AtResourceIf(enabled.Literal() && enabled.Block().Static()).
			ForCaller(datapath, fault+"The module also turns on Calico, so set %s to \"LEGACY_DATAPATH\".", lint.Setting(datapath), lint.Key(datapath)).
			Unsafe("you want Dataplane V2", edits...)
	}),
}
