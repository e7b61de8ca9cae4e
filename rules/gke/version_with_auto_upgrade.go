package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var versionWithAutoUpgrade = lint.Rule{
	Name:     poolType + "_version_with_auto_upgrade",
	Harm:     lint.Drifts,
	Severity: lint.Warning,
	Fix:      lint.UnsafeFix,
	Check: func(pass *lint.Pass) {
		for _, pool := range allPools(pass.Module) {
			version := pool.Argument("version")
			if !pinnedUnderAutoUpgrade(pool) {
				if version.Written() && !autoUpgrade(pool).Yes() {
					pass.Withhold(version) // this instance is upgraded through version
				}
				continue
			}
			pass.Report(version, "%s has a fixed version while auto-upgrade is on, so after GKE's next upgrade every apply asks for the "+
				"old version again. Add version to lifecycle.ignore_changes, or remove it; to hold a version, use a maintenance exclusion.", pool).
				Unsafe("upgrades are to be left to GKE, as edits to version will have no effect", edit.Ignore(pool.Block, "version"))
		}
	},
}

func pinnedUnderAutoUpgrade(pool pools.Pool) bool {
	version := pool.Argument("version")
	return pools.HasText(version) && !version.Ignored() && autoUpgrade(pool).Yes() &&
		(version.Known() || len(version.Dependencies().Objects) == 0)
}
