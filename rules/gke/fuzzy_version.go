package gke

import (
	"regexp"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var partialVersion = regexp.MustCompile(`^(latest|1\.\d+(\.\d+)?)$`)

var fuzzyVersion = lint.Rule{
	Name: poolType + "_fuzzy_version",
	Harm: lint.Drifts,
	Check: func(pass *lint.Pass) {
		check := func(pool pools.Pool, version module.Argument) {
			if text := version.TextOr(""); partialVersion.MatchString(text) && !version.Ignored() {
				pass.Report(pool, version, "shows an update in every plan, as GKE expands %s. Set %s to the full deployed version, with its -gke suffix.",
					lint.Setting(version), lint.Key(version))
			}
		}
		for _, pool := range allPools(pass.Tree) {
			if !pinnedUnderAutoUpgrade(pool) {
				check(pool, pool.Argument("version"))
			}
		}
		for _, cluster := range clusters(pass.Tree) {
			check(cluster.defaultPool(), cluster.Argument("node_version"))
		}
	},
}
