package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var limitsWithoutAutoscaling = lint.Rule{
	Name: poolType + "_limits_without_autoscaling",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		autoscaling, least, most := pool.autoscaling(), pool.Argument("min_count"), pool.Argument("max_count")
		if stray := pools.FirstPositive(least, most); autoscaling.True().No() && stray.Above(0).Yes() {
			reportStrayLimit(pass, pool, stray).Because(autoscaling).
				Unsafe("off is meant", limitOnlyWhileOn(autoscaling, least, most)...)
		}
	}),
}

func reportStrayLimit(pass *lint.Pass, pool pool, stray module.Argument) *lint.Finding {
	const fault = "fails at apply: it has %s without autoscaling. "
	autoscaling := pool.autoscaling()
	finding := pass.Report(pool, stray, fault+"Make both limits null while %s is off.", lint.Setting(stray), lint.Key(autoscaling))
	switch {
	case !must.NeverNull(stray.Expr).Holds():
		// Limits that all instances share are of no use to a resource that never autoscales.
		return finding.AtResourceIf(autoscaling.Constant() && !may.DependenciesOf(stray.Expr).Repeated).
			ForCaller(stray, fault+"Set both limits to %s.", lint.Setting(stray), lint.Null(stray))
	case pool.IsResource() && !stray.Constant():
		// The provider takes 0 for no limit, except on the default pool.
		return finding.AtResource().ForCaller(stray, fault+"Set both limits to 0.", lint.Setting(stray))
	}
	return finding.AtResource().ForCaller(autoscaling, fault+"The module always sets that, so set %s to true.", stray.Name(), lint.Key(autoscaling))
}

// limitOnlyWhileOn has nothing to offer where the switch is left out, which may be an oversight, or
// ignored, so that the deployed pool may autoscale after all.
func limitOnlyWhileOn(autoscaling module.Argument, limits ...module.Argument) []edit.Edit {
	if autoscaling.Null() || autoscaling.Ignored() {
		return nil
	}
	if autoscaling.Constant() {
		return edit.RemoveWritten(limits...)
	}
	var edits []edit.Edit
	condition, canTest := pools.ConditionOf(autoscaling.Expr)
	for _, limit := range limits {
		if switched := limit.Null() && may.IsConditional(limit.Expr); limit.Written() && !switched {
			text, canCopy := limit.ParenthesizedText()
			edits = append(edits, edit.Set(limit, condition.Choose(text, "null")).If(canTest && canCopy && module.NeverOffersNull(autoscaling.Expr)))
		}
	}
	return edits
}
