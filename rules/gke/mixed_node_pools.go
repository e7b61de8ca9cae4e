package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var mixedNodePools = lint.Rule{
	Name: clusterType + "_mixed_node_pools",
	Harm: lint.Replaces,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(clustersWithMixedPools, func(pass *lint.Pass, cluster cluster) {
		pass.Report(cluster, cluster.Nested("node_pool"),
			"is replaced on every apply, as it has both node_pool blocks and pool resources. Add node_pool to lifecycle.ignore_changes.").AtResource().
			Unsafe("inline pools need no edits",
				edit.Ignore(cluster.Argument("node_pool")).If(pools.Unread(cluster.Argument("node_pool")).Holds()))
	}),
}

// clustersWithMixedPools starts from the pool resources, so that a cluster whose inline pools give
// way to them is judged as it is when they exist.
func clustersWithMixedPools(tree *module.Tree) []cluster {
	if !slices.ContainsFunc(clusters(tree), func(c cluster) bool { return c.Writes("node_pool") }) {
		return nil
	}
	var mixed []cluster
	for _, pool := range cloud.Resources(tree) {
		if cluster, ok := clusterOf(pool); ok && cluster.Nested("node_pool").Exists().Yes() && !cluster.Ignores("node_pool") {
			mixed = append(mixed, cluster)
		}
	}
	return mixed
}
