package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var projectMismatch = lint.Rule{
	Name: poolType + "_project_mismatch",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(cloud.Resources, func(pass *lint.Pass, pool pools.Pool) {
		reference, ok := pool.ClusterReference()
		if !ok || reference.Attribute != "name" {
			return
		}
		const fault = "fails at apply: it looks for its cluster in %s %s, not in %s. Give it the cluster's %s."
		const check = "it is in no other cluster"
		cluster, project := reference.Instance(), pool.Argument("project")
		if own, wanted := projectOf(pool.Block), projectOf(cluster); differentProjects(own, wanted) {
			text, same := must.Sibling(reference.Reference, "project")
			pass.Report(pool, placeOfAbsent(project), fault, "project", lint.Quote(own), lint.Quote(wanted), "project").AtResourceIf(project.Literal()).
				Unsafe(check, edit.Set(project, text, "cluster").If(same.Holds() && !project.Written()))
			return
		}
		// Where the cluster writes its location, missing_location reports the pool.
		if own, wanted := defaultLocationOf(pool.Block), defaultLocationOf(cluster); bothKnownAndDifferent(own, wanted) {
			text, same := must.Sibling(reference.Reference, "location")
			pass.Report(pool, pool, fault, "location", lint.Quote(own), lint.Quote(wanted), "provider or location").AtResource().
				Unsafe(check, edit.Set(pool.Argument("location"), text, "cluster").If(same.Holds() && !pool.Writes("location")))
		}
	}),
}
