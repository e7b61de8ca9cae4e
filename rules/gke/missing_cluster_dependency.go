package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var missingClusterDependency = lint.Rule{
	Name: poolType + "_missing_cluster_dependency",
	Harm: lint.Fails,
	Fix:  lint.SafeFix,
	Check: lint.Each(cloud.Resources, func(pass *lint.Pass, pool pools.Pool) {
		name := pool.Argument("cluster")
		namesakes := slices.DeleteFunc(slices.Clone(clustersNamed(pass.Tree, name)), func(c cluster) bool {
			return differs(pool.Block, c.Block, "location") || differs(pool.Block, c.Block, "project")
		})
		if len(namesakes) != 1 {
			return
		}
		resource, target := pool.Declaration(), namesakes[0].Declaration()
		if !must.NeverWaitsFor(resource, target).Holds() || !namesakes[0].MayExistWith(pool.Block) {
			return
		}
		const fault = "fails on the first apply: with %s, it does not wait for the cluster. "
		if target.Module() != resource.Module() {
			address, _ := target.FullAddress()
			pass.Report(pool, name, fault+"Pass it %s.name.", lint.Setting(name), address).Because(namesakes[0].Block)
			return
		}
		pass.Report(pool, name, fault+"Add %s to depends_on.", lint.Setting(name), target.Address()).AtResource().Because(namesakes[0].Block).
			Safe(must.NeverWaitsFor(target, resource).And(must.OnlyOrders(resource)), edit.AddToMeta(resource, "depends_on", target.Address()))
	}),
}

func differs(a, b *module.Block, argument string) bool {
	text, known := a.Argument(argument).Text()
	return known && b.Argument(argument).Or(text).Is(text).No()
}
