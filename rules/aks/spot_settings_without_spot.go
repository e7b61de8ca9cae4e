package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var spotSettingsWithoutSpot = lint.Rule{
	Name: poolType + "_spot_settings_without_spot",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(poolResources, func(pass *lint.Pass, pool pool) {
		if !pool.spot().No() {
			return
		}
		if policy := pool.Argument("eviction_policy"); pools.IsSet(policy) {
			reportSpotSetting(pass, pool, policy)
		}
		// An unknown price may be -1, the default.
		if price := pool.Argument("spot_max_price"); price.Or("-1").Equals(-1).No() {
			reportSpotSetting(pass, pool, price)
		}
	}),
}

func reportSpotSetting(pass *lint.Pass, pool pool, setting module.Argument) {
	priority := pool.Argument("priority")
	const fault = "fails at apply, and is destroyed if deployed: only Spot takes %s. "
	finding := pass.Report(pool, setting, fault+`Make it null unless %s is "Spot".`, lint.Key(setting), lint.Key(priority)).
		Because(priority)
	// Any price can be set to -1, unless the text fixes it.
	if setting.Constant() || setting.Name() == "eviction_policy" && must.NeverNull(setting.Expr).Holds() {
		finding.AtResource().ForCaller(priority, fault+`The module always sets it, so set %s to "Spot".`, setting.Name(), lint.Key(priority))
	} else if priority.Constant() {
		finding.AtResource().ForCaller(setting, fault+"Set it to %s.", lint.Key(setting), lint.Null(setting))
	}
	const check = "it is Regular on purpose"
	switch {
	case priority.Literal() && priority.Null(): // It may just be forgotten.
	case pool.fixedPriority().Holds():
		finding.Unsafe(check, edit.Remove(setting))
	default:
		finding.Unsafe(check, pool.onlyForSpot(true, setting)...)
	}
}
