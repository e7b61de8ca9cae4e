package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// nodeConfig is a node_config block, with the pool that it describes. For a cluster's own
// node_config that is the default pool, whose block is the cluster's.
type nodeConfig struct {
	*module.Block
	pool pools.Pool
}

// nodeConfigs lists the node_config blocks of all pools, the default ones included.
var nodeConfigs = module.PerTree(func(tree *module.Tree) []nodeConfig {
	var all []nodeConfig
	for _, pool := range poolsWithDefaults(tree) {
		if config := pool.Nested("node_config").IfPresent(); config.Exists().Yes() {
			all = append(all, nodeConfig{config, pool})
		}
	}
	return all
})

// lasts tells whether the block is sure to describe a pool that stays. A cluster's own does not on
// Autopilot, or where the default pool is removed, and other rules report the whole block there. An
// inline pool that has the default one's name is removed in its place.
func (c nodeConfig) lasts() bool {
	if c.pool.IsResource() || !isDefault(c.pool) && c.pool.Argument("name").Is("default-pool").No() {
		return true
	}
	owner, _ := clusterOf(c.pool)
	return owner.autopilot().No() && owner.removesDefaultPool().True().No()
}
