package aks

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var conflictingAutoscalingLimits = lint.Rule{
	Name:     poolType + "_conflicting_autoscaling_limits",
	Harm:     lint.Fails,
	Severity: lint.Error,
	Check: func(pass *lint.Pass) {
		reported := map[*hclsyntax.Block]bool{}
		for _, pool := range allPools(pass.Module) {
			autoscaling := pool.autoscaling()
			if !autoscaling.True().Yes() || reported[pool.Syntax()] {
				continue
			}
			least, most, count := pool.Argument("min_count"), pool.Argument("max_count"), pool.Argument("node_count")
			report := func(at module.Argument, fault string) {
				reported[pool.Syntax()] = true
				pass.Report(at, "%s fails at apply, because it autoscales %s.", pool, fault).Because(least, most, autoscaling)
			}
			switch isDefault := !pool.IsResource(); {
			case most.MissingBeside(autoscaling):
				report(autoscaling, "without max_count. Set max_count")
			case most.Equals(0).Yes() && isDefault: // unusable_system_pool reports it
			case most.Equals(0).Yes():
				report(most, "with a max_count of 0, which every update refuses. Raise max_count")
			case pools.Exceeds(least, most):
				report(least, "with min_count above max_count. Correct one of them")
			case isDefault && least.MissingBeside(autoscaling):
				report(autoscaling, "without min_count. Set min_count")
			case isDefault && count.Above(0).Yes() && (pools.Exceeds(least, count) || pools.Exceeds(count, most)):
				report(count, "and a new cluster's node_count has to lie within the limits. Remove node_count, or correct it")
			}
		}
	},
}
