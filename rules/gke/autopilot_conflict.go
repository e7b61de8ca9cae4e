package gke

import (
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

var autopilotConflict = lint.Rule{
	Name: clusterType + "_autopilot_conflict",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: func(pass *lint.Pass) {
		anyAutopilot := false
		for _, cluster := range clusters(pass.Tree) {
			if !cluster.autopilot().Yes() {
				continue
			}
			anyAutopilot = true
			autopilot, location := cluster.Argument("enable_autopilot"), cluster.Argument("location")
			// While the cluster is switched off, a zone among the inputs is meant for its Standard twin.
			if text := location.TextOr(""); isZone(text) && (cluster.Certain() || location.Constant()) {
				pass.Report(cluster, location, "fails at apply: Autopilot is regional, but %s is a zone. Set it to %s.",
					lint.Setting(location), lint.Quote(text[:strings.LastIndex(text, "-")])).Because(autopilot)
			}
			if vertical := cluster.Nested("vertical_pod_autoscaling").Argument("enabled"); vertical.False().Yes() {
				pass.Report(cluster, vertical, "fails at apply: Autopilot needs vertical_pod_autoscaling. Set %s to true.",
					lint.Key(vertical)).Because(autopilot).
					Unsafe("you want Autopilot", edit.Set(vertical, "true").If(vertical.Literal() && autopilot.Constant()))
			}
		}
		if anyAutopilot {
			reportPoolsOnAutopilot(pass)
		}
	},
}

// reportPoolsOnAutopilot judges only pools that are known to exist. A module that serves both modes
// commonly leaves it to its caller to give no pools on Autopilot.
func reportPoolsOnAutopilot(pass *lint.Pass) {
	for _, pool := range cloud.Resources(pass.Tree) {
		if cluster, ok := clusterOf(pool); ok && pool.Certain() && cluster.Certain() && cluster.autopilot().Yes() {
			pass.Report(pool, pool.Argument("cluster"), "fails at apply: cluster %s is on Autopilot, which manages its own pools. Remove the pool, or use a Standard cluster.",
				lint.Quote(cluster.Named().Text)).AtResourceIf(pool.Declaration().Module().IsRoot())
		}
	}
}
