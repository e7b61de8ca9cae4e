package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var isPartialVersion = matches(`^(latest|1\.\d+(\.\d+)?)$`)

var fuzzyVersion = lint.Rule{
	Name: poolType + "_fuzzy_version",
	Harm: lint.Drifts,
	Check: lint.Each(poolsWithDefaults, func(pass *lint.Pass, pool pools.Pool) {
		version := pool.Argument("version")
		if isDefault(pool) {
			version = pool.Argument("node_version")
		}
		if version.Written() && isPartialVersion(version.TextOr("")) && !version.Ignored() && !pinnedUnderAutoUpgrade(pool) {
			pass.Report(pool, version, "shows an update in every plan, as GKE expands %s. Set %s to the full deployed version, with its -gke suffix.",
				lint.Setting(version), lint.Key(version))
		}
	}),
}
