package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var conflictingIPRanges = lint.Rule{
	Name: clusterType + "_conflicting_ip_ranges",
	Harm: lint.Fails,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		allocation := cluster.Nested("ip_allocation_policy").IfPresent()
		pods, services := allocation.Argument("cluster_secondary_range_name"), allocation.Argument("services_secondary_range_name")
		if pools.IsSet(services) && services.EqualNow(pods.Expr) {
			pass.Report(cluster, services, "fails at apply: %s is also the pods' range. Name another secondary range for services.",
				lint.Setting(services)).AtResourceIf(must.Equal(services.Expr, pods.Expr).Holds() && !services.Literal()).Because(pods)
		}
		private := cluster.Nested("private_cluster_config").IfPresent()
		addresses, subnet := private.Argument("master_ipv4_cidr_block"), private.Argument("private_endpoint_subnetwork")
		if pools.SurelySet(subnet) && pools.SurelySet(addresses) {
			pass.Report(cluster, addresses, "fails at apply: it has both %s and %s. Set one of them to null.",
				lint.Setting(addresses), lint.Setting(subnet)).Because(subnet)
		}
	}),
}
