package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var conflictingPoolLocations = lint.Rule{
	Name: poolType + "_conflicting_node_locations",
	Harm: lint.Fails,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		if !pool.Writes("node_locations") {
			return
		}
		list, location := pool.Argument("node_locations"), pool.Argument("location")
		zones, _ := list.Texts()
		if len(zones) == 0 {
			return
		}
		if cluster, ok := clusterOf(pool); ok && (!location.Known() || location.Null()) {
			location = cluster.Argument("location")
		}
		home := location.TextOr("")
		if foreign := slices.IndexFunc(zones, func(zone string) bool { return inOtherRegions(zone, home) }); foreign >= 0 {
			pass.Report(pool, list.Holding(zones[foreign]), "fails at apply: zone %s is outside the region of its cluster, %s. List only zones of that region in %s.",
				lint.Quote(zones[foreign]), lint.Quote(home), lint.Key(list))
		}
	}),
}
