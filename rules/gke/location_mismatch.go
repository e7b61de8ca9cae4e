package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

var locationMismatch = lint.Rule{
	Name:     poolType + "_location_mismatch",
	Harm:     lint.Fails,
	Severity: lint.Error,
	Fix:      lint.UnsafeFix,
	Check: func(pass *lint.Pass) {
		for _, pool := range cloud.Resources(pass.Module) {
			location := pool.Argument("location")
			own, _ := location.Text()
			if own == "" {
				continue
			}
			reference, ok := pool.ClusterReference()
			if !ok {
				continue
			}
			wanted := reference.Instance().Argument("location")
			if clusters, _ := wanted.Text(); clusters != "" && clusters != own {
				text, ok := reference.Sibling("location")
				pass.Report(location, "%s fails at apply or is recreated by every apply, because its location %s is not its cluster's, %s. "+
					"Use the cluster's location, and choose zones with node_locations.", pool, lint.Quote(own), lint.Quote(clusters)).
					Because(wanted).
					Unsafe("the nodes may run in all of the cluster's zones", edit.ReplaceValue(location, text).If(ok && !location.HoldsLastUse()))
			}
		}
	},
}
