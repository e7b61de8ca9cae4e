package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var emptyStart = lint.Rule{
	Name:     poolType + "_empty_start",
	Harm:     lint.Surprises,
	Severity: lint.Notice,
	Fix:      lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		autoscaling := pool.Nested("autoscaling")
		least := pools.FirstPositive(autoscaling.Argument("min_node_count"), autoscaling.Argument("total_min_node_count"))
		perZone := least.Name() == "min_node_count"
		initial := pool.Argument("initial_node_count")
		if !least.Above(0).Yes() || !initial.Missing() || !pool.Argument("node_count").Missing() {
			return
		}
		if least.Equals(1).Yes() && fillsAtOnce(pass.Tree, pool, perZone) {
			return
		}
		text, ok := least.SourceText()
		suits := ok && perZone && autoscaling.Static() && pool.IsResource() && !pool.Writes("node_count") && pools.Unread(initial).Holds()
		edits := []edit.Edit{edit.Set(initial, text).If(suits && !initial.Written())}
		advice := ""
		if !initial.Ignored() { // Without the entry, the new argument replaces a deployed pool.
			edits = append(edits, edit.Ignore(initial))
			advice = ". " + pools.IgnoreAdvice(initial) + " too"
		}
		pass.Report(pool, least, "starts empty, as %s only limits scale-down. Set %s%s.", lint.Setting(least), lint.Key(initial), advice).
			Because(initial).AtResourceIf(!initial.Written() || !initial.Ignored()).
			Unsafe("it needs nodes at once", edits...)
	}),
}

// addsZones tells whether the node_locations of a cluster or a pool may name a zone other than the given one.
func addsZones(block *module.Block, zone string) bool {
	locations := block.Argument("node_locations")
	items, known := locations.Items()
	return !locations.Missing() && (!known || slices.ContainsFunc(items, func(item module.Value) bool { return !item.Is(zone).Yes() }))
}

// fillsAtOnce tells whether a pool with a minimum of 1 reaches it without any workload: the cluster's
// own pods have nowhere else to run, and one node is all that the minimum asks for.
func fillsAtOnce(tree *module.Tree, pool pools.Pool, perZone bool) bool {
	owner, ok := clusterOf(pool)
	if !ok || !pool.IsResource() || !owner.removesDefaultPool().True().Yes() || !pool.Nested("node_config", "taint").Missing() {
		return false
	}
	location := owner.Argument("location").TextOr("")
	oneZone := isZone(location) && !addsZones(owner.Block, location) && !addsZones(pool.Block, location)
	return (oneZone || !perZone) && !slices.ContainsFunc(allPools(tree), func(other pools.Pool) bool {
		theirs, known := other.Cluster()
		return other.Block != pool.Block && (!known || theirs.Declaration() == owner.Declaration())
	})
}
