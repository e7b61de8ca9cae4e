package aks

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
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
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		autoscaling, count := pool.autoscaling(), pool.Argument("node_count")
		if count.Null() || autoscaling.True().No() || count.Ignored() {
			return
		}
		if autoscaling.True().Unknown() {
			if len(may.DependenciesOf(autoscaling.Expr).Variables()) == 0 || pool.Guarded(autoscaling.Expr) {
				return
			}
			count = pool.IfTrue(autoscaling.Expr).Argument("node_count")
		}
		if !count.Set().Yes() {
			return
		}
		if count.EqualNow(pool.Argument("min_count").Expr) && count.EqualNow(pool.Argument("max_count").Expr) {
			if must.Be(autoscaling.Expr, "true").Holds() {
				pass.Withhold(count) // This instance is resized through node_count.
			}
			return
		}
		reportNodeCount(pass, pool, autoscaling, count)
	}),
}

func reportNodeCount(pass *lint.Pass, pool pool, autoscaling, count module.Argument) {
	harm, fault := lint.Drifts, "undoes autoscaling at every apply with %s. "
	if !pool.IsResource() {
		harm, fault = lint.FailsLater, "fails to apply once autoscaled from %s. "
	}
	report := func(advice string) *lint.Finding {
		finding := pass.Report(pool, count, fault+"%s.", lint.Setting(count), advice).AtResource().Harms(harm)
		if !must.NeverNull(count.Expr).Holds() {
			finding.ForCaller(count, fault+"Set it to %s; a deployed pool keeps its size.", lint.Setting(count), lint.Null(count))
		}
		return finding
	}
	least, most := pool.Argument("min_count"), pool.Argument("max_count")
	switch alwaysOn := must.Be(autoscaling.Expr, "true").And(pools.NeverIgnored(autoscaling)); {
	case !pools.NeverIgnored(autoscaling).Holds():
		// The deployed pool may have a fixed size after all, and then node_count is what resizes it.
		report(pools.IgnoreAdvice(count) + " if the deployed pool autoscales")
	case !alwaysOn.Holds() || len(pool.twins()) > 0:
		// ignore_changes would also freeze the pools of fixed size.
		report("Make node_count null while "+autoscaling.Name()+" is true").Because(autoscaling).
			Unsafe(withReaders("new pools may start at min_count", count), nullWhileOn(pool, autoscaling, count))
	case least.Written() && must.Equal(least.Expr, most.Expr).Holds():
		report("Make node_count null unless min_count equals max_count")
	default:
		neverPinned, check := pools.NeverPinned(count, least, most), readersCheck
		if !neverPinned.Holds() {
			check = withReaders("min_count is below max_count", count)
		}
		report(pools.IgnoreAdvice(count)+"; edits to it then do nothing").
			SafeIf(alwaysOn.And(neverPinned, pools.Unread(count)), check, edit.Ignore(count))
	}
}

func nullWhileOn(pool pool, autoscaling, count module.Argument) edit.Edit {
	if must.Be(autoscaling.Expr, "true").Holds() {
		return dropFromTwin(pool, count)
	}
	condition, canTest := pools.ConditionOf(autoscaling.Expr)
	size, canCopy := count.ParenthesizedText()
	return edit.Set(count, condition.Choose("null", size)).If(canTest && canCopy && module.NeverOffersNull(autoscaling.Expr))
}

// dropFromTwin writes null where Remove cannot tell that a twin of fixed size keeps the input in use.
func dropFromTwin(pool pool, count module.Argument) edit.Edit {
	if removal := edit.Remove(count); removal != (edit.Edit{}) {
		return removal
	}
	source, _ := count.SourceText()
	return edit.Set(count, "null").If(slices.ContainsFunc(pool.twins(), func(twin *module.Block) bool {
		kept, _ := twin.Argument(count.Name()).SourceText()
		return kept == source && autoscalingOf(twin).True().No()
	}))
}
