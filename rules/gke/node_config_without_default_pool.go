package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var nodeConfigWithoutDefaultPool = lint.Rule{
	Name: clusterType + "_node_config_without_default_pool",
	Harm: lint.Replaces,
	Fix:  lint.SafeFix | lint.UnsafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		removal, config := cluster.removesDefaultPool(), cluster.Nested("node_config")
		if removal.True().Yes() && (config.Exists().Yes() || leftToInput(config, removal)) && !cluster.Ignores("node_config") {
			pass.Report(cluster, config,
				"is replaced once a pool differs from the removed default pool's node_config. Add node_config to lifecycle.ignore_changes.").AtResource().
				Because(removal).
				SafeIf(cluster.alwaysRemovesDefaultPool().And(pools.Unread(cluster.Argument("node_config"))),
					"it needs no more edits",
					edit.Ignore(cluster.Argument("node_config")))
		}
	}),
}

// leftToInput tells whether a variable can bring a dynamic block about while the default pool is removed.
// One that also decides on the removal is taken to keep the two apart.
func leftToInput(config *module.Block, removal module.Argument) bool {
	switches := may.DependenciesOf(config.ForEach().Expr)
	return len(switches.Variables()) > 0 && !config.ForEach().Constant() &&
		!slices.ContainsFunc(may.DependenciesOf(removal.Expr).Inputs, func(input module.Input) bool { return input.Among(switches.Inputs) })
}
