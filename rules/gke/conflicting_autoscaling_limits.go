package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var conflictingAutoscalingLimits = lint.Rule{
	Name: poolType + "_conflicting_autoscaling_limits",
	Harm: lint.Fails,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		autoscaling := pool.Nested("autoscaling").IfPresent()
		perZone, total := limitsOf(autoscaling)
		ofZone, ofAll := pools.FirstPositive(perZone.most, perZone.least), pools.FirstPositive(total.most, total.least)
		if ofZone.Above(0).Yes() && ofAll.Above(0).Yes() {
			pass.Report(pool, autoscaling, "fails at apply: %s is per zone, but %s is a total. Keep one kind of limit, and set the other to %s.",
				lint.Setting(ofZone), lint.Setting(ofAll), lint.Null(ofZone)).Because(ofAll, ofZone)
			return
		}
		for _, pair := range []limits{perZone, total} {
			switch {
			case pools.Exceeds(pair.least, pair.most):
				pass.Report(pool, autoscaling, "fails at apply: %s is above %s. Lower %s, or raise %s.",
					lint.Setting(pair.least), lint.Setting(pair.most), lint.Key(pair.least), lint.Key(pair.most)).Because(pair.least, pair.most)
				return
			case pair.least.Above(-1).Yes() && perZone.most.Missing() && total.most.Missing():
				pass.Report(pool, autoscaling, "fails at apply: it has %s and no maximum. Set %s.", lint.Setting(pair.least), lint.Key(pair.most)).
					Because(pair.most, pair.least).AtResourceIf(!perZone.most.Written() && !total.most.Written())
				return
			}
		}
	}),
}

// limits is a minimum and a maximum, for each zone or in total.
type limits struct{ least, most module.Argument }

func limitsOf(autoscaling *module.Block) (perZone, total limits) {
	return limits{autoscaling.Argument("min_node_count"), autoscaling.Argument("max_node_count")},
		limits{autoscaling.Argument("total_min_node_count"), autoscaling.Argument("total_max_node_count")}
}
