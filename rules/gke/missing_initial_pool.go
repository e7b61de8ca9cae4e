package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

var missingInitialPool = lint.Rule{
	Name: clusterType + "_missing_initial_pool",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		if !lacksFirstPool(cluster) {
			return
		}
		count, inline, autopilot := cluster.Argument("initial_node_count"), cluster.Nested("node_pool"), cluster.Argument("enable_autopilot")
		suits := count.Literal() && !cluster.Writes("node_pool") && autopilot.Constant() && pools.Unread(count).Holds()
		// Without the entry, the new count would replace an imported cluster.
		finding := pass.Report(cluster, count, "needs a first pool to be created. Set %s to 1, and add it to lifecycle.ignore_changes.",
			lint.Key(count)).
			Because(autopilot, inline).AtResourceIf(!count.Written()).
			ForCaller(inline, "cannot be created without a first pool. List at least one pool.").
			Unsafe("it may get a pool",
				edit.Set(count, "1", "remove_default_node_pool").If(suits), edit.Ignore(count))
		if hasStood(cluster) {
			finding.ShowsOnly(running.OnlyIfCreatedAgain).Harms(lint.FailsLater)
		}
	}),
}

// hasStood tells whether the configuration shows a cluster without a first pool to exist already. An import writes a
// count of 0, and leaves remove_default_node_pool unset, for which people ignore that.
func hasStood(cluster cluster) bool {
	return cluster.Argument("initial_node_count").Equals(0).Yes() || cluster.removesDefaultPool().Ignored() || cluster.Declaration().Refactored()
}

func lacksFirstPool(cluster cluster) bool {
	count := cluster.Argument("initial_node_count")
	return cluster.autopilot().No() && cluster.Nested("node_pool").Missing() && (count.Missing() || count.Equals(0).Yes()) &&
		!count.Ignored() && !cluster.Declaration().Imported()
}
