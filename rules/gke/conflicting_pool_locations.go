package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

var conflictingPoolLocations = lint.Rule{
	Name: poolType + "_conflicting_node_locations",
	Harm: lint.Fails,
	Check: func(pass *lint.Pass) {
		for _, pool := range allPools(pass.Tree) {
			if !pool.Writes("node_locations") {
				continue
			}
			list, location := pool.Argument("node_locations"), pool.Argument("location")
			zones, _ := list.Texts()
			if len(zones) == 0 {
				continue
			}
			if cluster, ok := clusterOf(pool); ok && (!location.Known() || location.Null()) {
				location = cluster.Argument("location")
			}
			home, _ := location.Text()
			if foreign := slices.IndexFunc(zones, func(zone string) bool { return inOtherRegions(zone, home) }); foreign >= 0 {
				pass.Report(pool, list.Holding(zones[foreign]), "fails at apply: zone %s is outside the region of its cluster, %s. List only zones of that region in %s.",
					lint.Quote(zones[foreign]), lint.Quote(home), lint.Key(list))
			}
		}
	},
}
