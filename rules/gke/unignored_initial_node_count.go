package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var unignoredInitialNodeCount = lint.Rule{
	Name: poolType + "_unignored_initial_node_count",
	Harm: lint.Replaces,
	Fix:  lint.SafeFix | lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		count := pool.Argument("initial_node_count")
		if count.Null() || count.Ignored() {
			return
		}
		// Unless the pool autoscales with every input, this may be its only size.
		afterwards := "; edits then do nothing"
		if !pool.Nested("autoscaling").Static() {
			afterwards = ", and resize it with node_count"
		}
		pass.Report(pool, count, "%s after any manual resize, over initial_node_count. %s%s.",
			replacement(pool), pools.IgnoreAdvice(count), afterwards).AtResource().
			SafeIf(pools.Unread(count), "its readers take a live value", edit.Ignore(count))
	}),
}
