package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var nodeCountWithAutoscaling = lint.Rule{
	Name:                 poolType + "_node_count_with_autoscaling",
	Harm:                 lint.Drifts,
	Fix:                  lint.SafeFix | lint.UnsafeFix,
	ChecksUnlistedTfvars: true,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		autoscaling := pool.Nested("autoscaling")
		if autoscaling.Exists().No() || autoscaling.Exists().Unknown() && pool.Guarded(autoscaling.ForEach().Expr) {
			return
		}
		autoscaling = autoscaling.IfPresent()
		count := autoscaling.Parent().Argument("node_count")
		switches := driftSwitches(pool)
		if !count.Set().Yes() || count.Ignored() || slices.ContainsFunc(switches, func(s module.Argument) bool { return !s.True().No() }) {
			return
		}
		perZone, total := limitsOf(autoscaling)
		if count.EqualNow(perZone.least.Expr) && count.EqualNow(perZone.most.Expr) {
			pass.Withhold(count) // This instance is resized through node_count.
			return
		}
		if total.most.Set().Yes() && total.least.EqualNow(total.most.Expr) {
			pass.Withhold(count) // So may this one be, with a count for each of its zones.
		}
		reportFixedCount(pass, pool, count, autoscaling)
	}),
}

func reportFixedCount(pass *lint.Pass, pool pools.Pool, count module.Argument, autoscaling *module.Block) {
	const harm = "is reset to %s by every apply, undoing the autoscaler. "
	var finding *lint.Finding
	if !autoscaling.Static() {
		finding = pass.Report(pool, count, harm+"Make node_count null while autoscaling is on.", lint.Setting(count)).Because(autoscaling)
	} else {
		scales, unreadCount := alwaysAutoscales(pool, count, autoscaling), pools.Unread(count)
		check := "no pool is sized by it"
		if scales.Holds() {
			check = "its readers take a live value"
		}
		finding = pass.Report(pool, count, harm+"%s; edits then do nothing.",
			lint.Setting(count), pools.IgnoreAdvice(count)).
			SafeIf(scales.And(unreadCount), check, edit.Ignore(count).If(scales.Or(unreadCount).Holds()))
	}
	// The provider computes the count, so a deployed pool keeps its size without it.
	if finding.AtResource(); !must.NeverNull(count.Expr).Holds() {
		finding.ForCaller(count, harm+"Set %s to %s.", lint.Setting(count), lint.Key(count), lint.Null(count))
	}
}

// alwaysAutoscales proves that no input leaves the pool's size to node_count. One could pin the pool between equal
// limits, or make the provider overlook the drift. Where the block is ignored, the deployed pool may not autoscale at all.
func alwaysAutoscales(pool pools.Pool, count module.Argument, autoscaling *module.Block) must.Proof {
	perZone, total := limitsOf(autoscaling)
	proof := must.Static(autoscaling).And(pools.NeverIgnored(pool.Argument("autoscaling")), pools.NeverPinned(count, perZone.least, perZone.most),
		must.Be(total.least.Expr, "", "0").Or(must.Differ(total.least.Expr, total.most.Expr)))
	for _, overlooks := range driftSwitches(pool) {
		proof = proof.And(must.Be(overlooks.Expr, "", "false"))
	}
	return proof
}

// driftSwitches lists the arguments that can make the provider overlook the autoscaler's resizing.
func driftSwitches(pool pools.Pool) []module.Argument {
	const name = "ignore_node_count_changes"
	if pool.IsResource() {
		return []module.Argument{pool.Argument(name)}
	}
	return []module.Argument{pool.Argument(name), pool.Parent().Argument(name)}
}
