package aks

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// spelling is an argument that only some versions of the provider have.
type spelling struct{ argument, versions string }

var (
	poolSpellings = []spelling{
		{"enable_auto_scaling", "< 4.0.0"}, {"enable_node_public_ip", "< 4.0.0"}, {"enable_host_encryption", "< 4.0.0"},
		{"auto_scaling_enabled", ">= 4.0.0"}, {"node_public_ip_enabled", ">= 4.0.0"}, {"host_encryption_enabled", ">= 4.0.0"},
		{"gpu_driver", ">= 4.40.0"},
	}
	resourceSpellings    = []spelling{{rotationName, ">= 4.16.0"}}
	upgradeSpellings     = []spelling{{"max_unavailable", ">= 4.53.0"}}
	defaultPoolSpellings = []spelling{{rotationName, ">= 3.47.0"}, {"node_taints", "< 4.0.0"}}
	clusterSpellings     = []spelling{{"automatic_channel_upgrade", "< 4.0.0"}, {"automatic_upgrade_channel", ">= 4.0.0"}}
	networkSpellings     = []spelling{{"ebpf_data_plane", "< 4.0.0"}}
)

var spelledVersions = module.PerTree(func(tree *module.Tree) []string {
	var constraints []string
	narrow := func(block *module.Block, spellings []spelling) {
		for _, spelled := range spellings {
			if block.Writes(spelled.argument) && !slices.Contains(constraints, spelled.versions) {
				constraints = append(constraints, spelled.versions)
			}
		}
	}
	for _, cluster := range tree.Instances(clusterType) {
		for _, pool := range cluster.BlocksOrHypothetical(defaultPool) {
			narrow(pool, poolSpellings)
			narrow(pool, defaultPoolSpellings)
			narrow(cluster, clusterSpellings)
			narrow(cluster.Nested("network_profile"), networkSpellings)
		}
	}
	for _, pool := range tree.Instances(poolType) {
		narrow(pool, poolSpellings)
		narrow(pool, resourceSpellings)
		narrow(pool.Nested(upgradeSettings), upgradeSpellings)
	}
	return constraints
})
