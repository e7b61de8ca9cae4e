package gke

import (
	"strings"
	"time"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var maintenanceTimeNotUTC = lint.Rule{
	Name: clusterType + "_maintenance_time_not_utc",
	Harm: lint.Drifts,
	Fix:  lint.SafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		policy := cluster.Nested("maintenance_policy").IfPresent()
		for _, window := range append(policy.Blocks("recurring_window"), policy.Blocks("maintenance_exclusion")...) {
			for _, name := range []string{"start_time", "end_time"} {
				argument := window.IfPresent().Argument(name)
				text := argument.TextOr("")
				instant, err := time.Parse(time.RFC3339, text)
				if err != nil || strings.HasSuffix(text, "Z") || argument.Ignored() {
					continue
				}
				utc := edit.Quote(instant.UTC().Format(time.RFC3339Nano))
				pass.Report(cluster, argument, "shows an update in every plan, as GKE converts %s to UTC. Set it to %s.",
					lint.Setting(argument), utc).
					Safe(must.Literal(argument.Expr).And(pools.Unread(cluster.Argument("maintenance_policy"))), edit.Set(argument, utc))
			}
		}
	}),
}
