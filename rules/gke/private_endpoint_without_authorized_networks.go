package gke

import (
	"fmt"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

const authorizedNetworks = "master_authorized_networks_config"

var privateEndpointWithoutAuthorizedNetworks = lint.Rule{
	Name: clusterType + "_private_endpoint_without_authorized_networks",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		private := cluster.Nested("private_cluster_config").Argument("enable_private_endpoint")
		// Once that block is written, the provider takes an absent enabled for false.
		addresses := cluster.Nested("control_plane_endpoints_config", "ip_endpoints_config")
		byAddress := addresses.Exists().No() || addresses.Argument("enabled").True().Yes()
		networks := cluster.Nested(authorizedNetworks)
		if !private.True().Yes() || !networks.Exists().No() || !byAddress {
			return
		}
		const fault = "fails at apply: %s needs authorized networks. "
		if networks.Written() {
			pass.Report(cluster, private, fault+"List at least one network for %s.", lint.Setting(private), authorizedNetworks).Because(networks)
			return
		}
		finding := pass.Report(cluster, private, fault+"Add %s {}.", lint.Setting(private), authorizedNetworks).AtResource().
			ForCaller(private, fault+"The module has none, so set %s to false, or use another module.", lint.Setting(private), lint.Key(private)).
			Unsafe("none was authorized by hand", addAuthorizedNetworks(cluster, private))
		running.CheckFixAgainstState(pass, finding, cluster.defaultPool(), func(values module.Value) bool {
			return !values.At(authorizedNetworks, "0", "cidr_blocks").Unset()
		})
	}),
}

// addAuthorizedNetworks leaves public clusters alone: an empty list would lock their users out.
func addAuthorizedNetworks(cluster cluster, private module.Argument) edit.Edit {
	block, suits := authorizedNetworks+" {}", private.Block().Static() && pools.Unread(cluster.Argument(authorizedNetworks)).Holds()
	if !private.Constant() {
		condition, ok := pools.ConditionOf(private.Expr)
		block = fmt.Sprintf("dynamic %q {\nfor_each = %s\ncontent {}\n}", authorizedNetworks, condition.Choose("[1]", "[]"))
		suits = suits && ok && module.NeverOffersNull(private.Expr) && must.NeverSensitive(private.Expr).Holds()
	}
	return edit.AddBlock(cluster.Block, authorizedNetworks, block).If(suits)
}
