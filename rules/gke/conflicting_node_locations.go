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
		if foreign := slices.IndexFunc(zones, func(zone string) bool { return inOtherRegions(zone, own) }); foreign >= 0 {
			pass.Report(cluster, list.Holding(zones[foreign]), "fails at apply: zone %s is not in the region of %s. List only zones of that region in %s.",
				lint.Quote(zones[foreign]), lint.Setting(location), lint.Key(list)).Because(location)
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
