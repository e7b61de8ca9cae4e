package gke

import (
	"slices"
	"time"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// mayBeHeld tells whether a maintenance exclusion, the pool's own or its cluster's, may keep GKE from
// upgrading the pool's nodes.
func mayBeHeld(pool pools.Pool) bool {
	if !pool.Nested("maintenance_policy", "exclusion_until_end_of_support").Argument("enabled").True().No() {
		return true
	}
	cluster, ok := clusterOf(pool)
	if !ok {
		return false
	}
	policy := cluster.Nested("maintenance_policy").IfPresent()
	return slices.ContainsFunc(policy.Blocks("maintenance_exclusion"), func(exclusion *module.Block) bool {
		exclusion = exclusion.IfPresent()
		// NO_UPGRADES, the default, is for a short freeze, and NO_MINOR_UPGRADES lets patches through.
		scope := exclusion.Nested("exclusion_options").Argument("scope")
		return !scope.Is("NO_MINOR_OR_NODE_UPGRADES").No() && !hasEnded(exclusion)
	})
}

func hasEnded(exclusion *module.Block) bool {
	end, err := time.Parse(time.RFC3339, exclusion.Argument("end_time").TextOr(""))
	return err == nil && end.Before(time.Now())
}

// writesExclusion tells whether the text has an exclusion, which other inputs may turn into a hold.
func writesExclusion(pool pools.Pool) bool {
	cluster, ok := clusterOf(pool)
	return pool.Writes("maintenance_policy") || ok && cluster.Nested("maintenance_policy", "maintenance_exclusion").Written()
}
