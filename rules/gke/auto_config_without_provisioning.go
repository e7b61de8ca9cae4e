package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var autoConfigWithoutProvisioning = lint.Rule{
	Name:     clusterType + "_auto_config_without_provisioning",
	Harm:     lint.Drifts,
	Severity: lint.Notice,
	Check: onClusters(only(restrict.Row{
		Source: providerManual,
		When: when(isSet("node_pool_auto_config"), isOff("enable_autopilot"), isOff("cluster_autoscaling.enabled"),
			isOff("cluster_autoscaling.default_compute_class_enabled"), given(hasNoAutoTags)),
		Message: "can show an update in every plan: node_pool_auto_config is for auto-provisioning, which is off. Write that block only while it is on.",
	})),
}

// hasNoAutoTags leaves a block with tags to conflicting_arguments.
func hasNoAutoTags(cluster pools.Pool) bool {
	return !hasItems(cluster.Nested("node_pool_auto_config", "network_tags").Argument("tags"))
}
