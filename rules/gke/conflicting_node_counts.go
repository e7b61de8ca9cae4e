package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var conflictingNodeCounts = lint.Rule{
	Name: poolType + "_conflicting_node_counts",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		initial, count := pool.Argument("initial_node_count"), pool.Argument("node_count")
		bothAboveZero := initial.Above(0).Yes() && count.Above(0).Yes()
		if !bothAboveZero && (count.Known() || !count.Set().Yes() || !must.Equal(count.Expr, initial.Expr).Holds()) {
			return
		}
		twins, autoscaling := must.Equal(count.Expr, initial.Expr).Holds(), pool.Nested("autoscaling")
		spare, kept := count, initial
		if autoscaling.Exists().No() {
			spare, kept = initial, count
		}
		const fault = "cannot be created: it has both %s and %s. "
		advice := dropping(spare) + "."
		if twins { // No value fixes one expression that is written in both.
			advice = "Remove %s."
		}
		finding := pass.Report(pool, count, fault+advice, lint.Setting(initial), lint.Setting(count), lint.Key(spare)).
			Because(initial).AtResourceIf(twins || spare.Literal())
		if !twins {
			finding.ForCaller(kept, fault+"Set %s to %s.", lint.Setting(initial), lint.Setting(count), lint.Key(kept), lint.Null(kept))
		}
		// Both are computed, so a deployed pool keeps the one that goes. The other has to size every instance.
		switch {
		case autoscaling.Static() && (twins || initial.Constant()):
			finding.Unsafe("the autoscaler should size it", edit.Remove(count).If(pools.Unread(count).Holds()))
		case !autoscaling.Written() && (twins || count.Constant()):
			finding.Unsafe("node_count is the size you want", edit.Remove(initial).If(pools.Unread(initial).Holds()))
		}
	}),
}
