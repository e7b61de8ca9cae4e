package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

const privateNodes = "enable_private_nodes"

var networkConfigWithoutPrivateNodes = lint.Rule{
	Name:     poolType + "_network_config_without_private_nodes",
	Harm:     lint.Fails,
	Severity: lint.Warning,
	Fix:      lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		network := pool.Nested("network_config").IfPresent()
		own := network.Argument(privateNodes)
		// Older providers have no such argument, and send nothing for it.
		if !network.Exists().Yes() || !own.Missing() || !cloud.Versions(pool.Block).MayBeAtLeast("4.45.0") {
			return
		}
		cluster, ok := clusterOf(pool)
		if !ok {
			return
		}
		if inherited := cluster.Nested("private_cluster_config").Argument(privateNodes); inherited.True().Yes() {
			text, ok := privateNodesText(pool, inherited)
			pass.Report(pool, placeOfAbsent(own), "fails or gets public nodes: network_config overrides the cluster's private nodes. Set %s to true.",
				lint.Key(own)).AtResourceIf(own.Literal()).
				Unsafe("no node needs a public IP", edit.Set(own, text).If(ok && own.Literal()))
		}
	}),
}

// privateNodesText is an expression, valid in the pool, that follows the cluster's with any inputs.
func privateNodesText(pool pools.Pool, inherited module.Argument) (string, bool) {
	if inherited.Constant() {
		return "true", inherited.Block().Static()
	}
	text, ok := inherited.SourceText()
	return text, ok && inherited.Block().Static() && pool.AlwaysInOneCluster().Holds() && (!pool.IsResource() || !inherited.UsesInstance())
}
