package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var variableInitialNodeCount = lint.Rule{
	Name: clusterType + "_variable_initial_node_count",
	Harm: lint.Replaces,
	Fix:  lint.SafeFix | lint.UnsafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		count, removal := cluster.Argument("initial_node_count"), cluster.removesDefaultPool()
		if count.Null() || count.Ignored() || !cluster.autopilot().No() || lacksFirstPool(cluster) {
			return
		}
		sizesAPool := func(input module.Input) bool { return input.Among(poolSizingInputs(pass.Tree)[cluster.Declaration()]) }
		if inputs := sizingInputs(count); len(inputs) > 0 && (removal.True().No() || slices.ContainsFunc(inputs, sizesAPool)) {
			pass.Report(cluster, count, "is replaced when variable %s changes. Add initial_node_count to lifecycle.ignore_changes; edits then do nothing.",
				lint.Quote(inputs[0].Variable())).AtResource().
				SafeIf(cluster.alwaysRemovesDefaultPool().And(pools.Unread(count)),
					"no default pool is sized by it",
					edit.Ignore(count))
		}
	}),
}

// sizingInputs is the variables that give a number, as opposed to those that pick a constant.
func sizingInputs(size module.Argument) []module.Input {
	inputs := may.ForwardedVariables(size.Expr)
	for _, maker := range may.Makers(size.Expr) {
		inputs = append(inputs, may.DependenciesOf(maker).Variables()...)
	}
	return inputs
}

// poolSizingInputs lists, for each cluster, the variables that size one of its pools.
var poolSizingInputs = module.PerTree(func(tree *module.Tree) map[*module.Declaration][]module.Input {
	inputs := map[*module.Declaration][]module.Input{}
	for _, pool := range allPools(tree) {
		owner, ok := clusterOf(pool)
		if !ok {
			continue
		}
		perZone, total := limitsOf(pool.Nested("autoscaling"))
		for _, size := range []module.Argument{pool.Argument("node_count"), pool.Argument("initial_node_count"), perZone.least, perZone.most, total.least, total.most} {
			inputs[owner.Declaration()] = append(inputs[owner.Declaration()], sizingInputs(size)...)
		}
	}
	return inputs
})
