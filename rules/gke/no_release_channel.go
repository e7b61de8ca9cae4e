package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var noReleaseChannel = lint.Rule{
	Name: clusterType + "_no_release_channel",
	Harm: lint.FailsLater,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		if channel := cluster.Nested("release_channel").Argument("channel"); channel.Is("UNSPECIFIED").Yes() && !cluster.mayBeAlpha() {
			// A channel refuses a pool without auto-upgrade.
			suits := channel.Literal() && !slices.ContainsFunc(allPools(pass.Tree), func(pool pools.Pool) bool { return !autoUpgrades(pool) })
			pass.Report(cluster, channel, "has %s, which GKE refuses for new customers and ends on 2027-06-14. Set it to \"STABLE\".",
				lint.Setting(channel)).
				Unsafe("all pools may auto-upgrade", edit.Set(channel, `"STABLE"`).If(suits))
		}
	}),
}
