package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var telemetryServiceConflict = lint.Rule{
	Name: clusterType + "_telemetry_service_conflict",
	Harm: lint.FailsLater,
	Fix:  lint.SafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		config := cluster.Nested("logging_config")
		if !config.Exists().Yes() {
			config = cluster.Nested("monitoring_config")
		}
		if !config.Exists().Yes() {
			return
		}
		for _, kind := range []string{"logging", "monitoring"} {
			if service := cluster.Argument(kind + "_service"); pools.IsSet(service) {
				// The argument is computed, so without it a deployed cluster keeps the default.
				isDefault := must.Literal(service.Expr).And(must.Be(service.Expr, kind+".googleapis.com/kubernetes"))
				pass.Report(cluster, service, "cannot be created again: GKE refuses %s together with %s. "+dropping(service)+".",
					lint.Setting(service), config.Type(), lint.Key(service)).
					Because(config).AtCreation().Safe(isDefault.And(pools.Unread(service)), edit.Remove(service))
			}
		}
	}),
}
