package gke

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

var missingAutoprovisioningLimits = lint.Rule{
	Name: clusterType + "_missing_autoprovisioning_limits",
	Harm: lint.Fails,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		provisioning := cluster.Nested("cluster_autoscaling")
		enabled := provisioning.Argument("enabled")
		if !enabled.True().Yes() || !provisioning.Argument("default_compute_class_enabled").True().No() {
			return
		}
		limits := provisioning.Blocks("resource_limits")
		lacking := slices.DeleteFunc([]string{"cpu", "memory"}, func(resource string) bool {
			return slices.ContainsFunc(limits, func(limit *module.Block) bool { return !limit.Argument("resource_type").Is(resource).No() })
		})
		if len(lacking) > 0 {
			const fault = "fails at apply: %s turns on auto-provisioning, which needs resource_limits for %s. "
			resources := strings.Join(lacking, " and ")
			pass.Report(cluster, enabled, fault+"Add them, or set %s to false.", lint.Setting(enabled), resources, lint.Key(enabled)).
				AtResourceIf(!provisioning.Writes("resource_limits")).
				ForCaller(enabled, fault+"The module has none, so set %s to false.", lint.Setting(enabled), resources, lint.Key(enabled))
		}
	}),
}
