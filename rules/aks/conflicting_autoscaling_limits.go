package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var conflictingAutoscalingLimits = lint.Rule{
	Name: poolType + "_conflicting_autoscaling_limits",
	Harm: lint.Fails,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		on, least, most, count := pool.autoscaling(), pool.Argument("min_count"), pool.Argument("max_count"), pool.Argument("node_count")
		if !on.True().Yes() {
			return
		}
		report := func(at module.Argument, format string, args ...any) *lint.Finding {
			return pass.Report(pool, at, format, args...).Because(least, most, on)
		}
		reportMissing := func(limit module.Argument, advice string) {
			const fault = "fails at apply: it has %s and no %s. "
			report(writtenOr(limit, on), fault+"Set %[2]s to %s.", lint.Setting(on), lint.Key(limit), advice).
				AtResourceIf(!limit.Written()).
				ForCaller(on, fault+"The module never sets that, so turn autoscaling off.", lint.Setting(on), limit.Name())
		}
		// Only the first fault is reported, since its fix may be that of the others.
		switch ofDefaultPool := !pool.IsResource(); {
		case ofDefaultPool && most.Equals(0).Yes(): // unusable_system_pool reports it.
		case most.MissingBeside(on):
			reportMissing(most, "the most nodes that it may have")
		case most.Equals(0).Yes():
			report(most, "fails at every update: it autoscales with %s. Set %s to at least 1.", lint.Setting(most), lint.Key(most)).Harms(lint.FailsLater)
		case pools.Exceeds(least, most):
			report(least, "fails at apply: %s is above %s. Lower %s or raise %s.", lint.Setting(least), lint.Setting(most), lint.Key(least), lint.Key(most))
		case ofDefaultPool && least.MissingBeside(on):
			reportMissing(least, "at least 1")
		case ofDefaultPool && count.Above(0).Yes() && (pools.Exceeds(least, count) || pools.Exceeds(count, most)):
			side, limit := "above", most
			if pools.Exceeds(least, count) {
				side, limit = "below", least
			}
			report(count, "cannot be created: %s is %s %s. Set %s to a number within the limits.",
				lint.Setting(count), side, lint.Setting(limit), lint.Key(count))
		}
	}),
}
