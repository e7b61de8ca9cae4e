package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var conflictingNodeLocations = lint.Rule{
	Name: clusterType + "_conflicting_node_locations",
	Harm: lint.Fails,
	Fix:  lint.SafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		location, list := cluster.Argument("location"), cluster.Argument("node_locations")
		if list.Null() || !pools.IsSet(location) {
			return
		}
		own := location.TextOr("")
		zones, _ := list.Texts()
		if foreign, found := zoneOutside(zones, own); found {
			pass.Report(cluster, list.Holding(foreign), "fails at apply: zone %s is not in the region of %s. List only zones of that region in %s.",
				lint.Quote(foreign), lint.Setting(location), lint.Key(list)).Because(location)
			return
		}
		written := slices.DeleteFunc(may.Resolve(list.Expr).ListItems(), func(item module.Expr) bool { return !item.EqualNow(location.Expr) })
		if len(written) == 0 && !slices.Contains(zones, own) {
			return
		}
		// No value fixes a list that is written with the location's own expression.
		isLocation := func(item module.Expr) bool { return must.Equal(item, location.Expr).Holds() }
		repeated := slices.DeleteFunc(list.ListItems(), func(item module.Expr) bool { return !isLocation(item) })
		finding := pass.Report(cluster, list.Holding(own), "fails at apply: %s repeats the cluster's own zone, %s. Remove that zone from the list.",
			lint.Key(list), lint.Quote(own)).Because(location).
			AtResourceIf(len(repeated) > 0 && !location.Constant())
		// The provider leaves the cluster's own zone out of the state already.
		if len(repeated) == 1 && isZone(own) {
			isOwnZone := must.Constant(location.Expr).And(pools.NeverIgnored(location), must.Equal(repeated[0], location.Expr))
			finding.Safe(isOwnZone.And(must.Literal(repeated[0]), pools.Unread(list)), edit.RemoveItem(list, repeated[0]))
		}
	}),
}

var conflictingPoolLocations = lint.Rule{
	Name: poolType + "_conflicting_node_locations",
	Harm: lint.Fails,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		list, location := pool.Argument("node_locations"), pool.Argument("location")
		zones, _ := list.Texts()
		if len(zones) == 0 {
			return
		}
		if cluster, ok := clusterOf(pool); ok && (!location.Known() || location.Null()) {
			location = cluster.Argument("location")
		}
		if foreign, found := zoneOutside(zones, location.TextOr("")); found {
			pass.Report(pool, list.Holding(foreign), "fails at apply: zone %s is outside the region of its cluster, %s. List only zones of that region in %s.",
				lint.Quote(foreign), lint.Quote(location.TextOr("")), lint.Key(list))
		}
	}),
}
