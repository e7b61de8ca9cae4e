package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// zonesOfRegionalCluster is how many zones GKE picks for a regional cluster that lists none.
const zonesOfRegionalCluster = 3

var inlinePoolNodeLocations = lint.Rule{
	Name:     clusterType + "_inline_pool_node_locations",
	Harm:     lint.Surprises,
	Severity: lint.Notice,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		for _, inline := range cluster.BlocksOrHypothetical("node_pool") {
			list := inline.Argument("node_locations")
			if zones, complete := list.Texts(); complete && len(zones) > 0 && cluster.startsPoolsElsewhere(zones) {
				pass.Report(pools.Pool{Block: inline, Cloud: cloud}, list, "starts in the cluster's zones: its node_locations take a second apply. In a new cluster, make it a %s.",
					poolType).AtResource()
			}
		}
	}),
}

// startsPoolsElsewhere tells whether the cluster's own zones are sure to differ from some others.
func (c cluster) startsPoolsElsewhere(zones []string) bool {
	list := c.Argument("node_locations")
	own, complete := list.Texts()
	if !complete && !list.Null() {
		return false
	}
	if len(own) == 0 {
		location, known := c.Argument("location").Text()
		if !isZone(location) {
			return known && len(zones) != zonesOfRegionalCluster
		}
		own = []string{location}
	}
	return !slices.Equal(slices.Sorted(slices.Values(own)), slices.Sorted(slices.Values(zones)))
}
