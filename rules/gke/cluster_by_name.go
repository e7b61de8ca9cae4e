package gke

import (
	"cmp"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var clusterByName = lint.Rule{
	Name:     poolType + "_cluster_by_name",
	Harm:     lint.Surprises,
	Severity: lint.Notice,
	Fix:      lint.UnsafeFix,
	Optional: true,
	Check: lint.Each(cloud.Resources, func(pass *lint.Pass, pool pools.Pool) {
		reference, ok := pool.ClusterReference()
		if !ok || reference.Attribute != "name" || pool.Declaration().ReplacedWith(reference.Target) {
			return
		}
		instance, same := must.StaticInstance(reference.Reference)
		// replace_triggered_by takes only a resource of the pool's own module.
		advice := "Put the cluster's id in a terraform_data, and add that to lifecycle.replace_triggered_by."
		if reference.Target.Module() == pool.Declaration().Module() {
			advice = "Add " + cmp.Or(instance, reference.Target.Address()) + ".id to lifecycle.replace_triggered_by."
		}
		pass.Report(pool, pool.Argument("cluster"), "needs a second apply if its cluster is replaced. %s", advice).AtResource().
			Unsafe("Terraform is 1.2+",
				edit.AddToMeta(pool.Declaration(), "replace_triggered_by", instance+".id").If(same.Holds() && pool.Declaration().Module().TerraformVersions().MayBeAtLeast("1.2.0")))
	}),
}
