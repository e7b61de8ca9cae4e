package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

var retiredTelemetry = lint.Rule{
	Name: clusterType + "_retired_telemetry",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		for _, kind := range []string{"logging", "monitoring"} {
			service, legacy := cluster.Argument(kind+"_service"), kind+".googleapis.com"
			if service.Is(legacy).Yes() {
				successor := edit.Quote(legacy + "/kubernetes")
				pass.Report(cluster, service, "fails at apply: GKE has retired legacy %s. Set %s to %s.",
					kind, lint.Key(service), successor).
					Unsafe("no alert uses legacy names", edit.Set(service, successor).If(service.Literal()))
			}
		}
		checkWorkloadMetrics(pass, cluster)
	}),
}

func checkWorkloadMetrics(pass *lint.Pass, cluster cluster) {
	const workloads = "WORKLOADS"
	components := cluster.Nested("monitoring_config").IfPresent().Argument("enable_components")
	if names, _ := components.Texts(); !slices.Contains(names, workloads) {
		return
	}
	finding := pass.Report(cluster, components.Holding(workloads), "fails at apply: GKE has retired workload metrics. Remove %q from the monitoring components.", workloads)
	items := components.ListItems()
	// An empty list would turn monitoring off.
	if at := slices.IndexFunc(items, func(item module.Expr) bool { return item.Literal() && item.Evaluate().Is(workloads).Yes() }); at >= 0 && len(items) > 1 {
		finding.Unsafe("no alert uses them", edit.RemoveItem(components, items[at]))
	}
}
