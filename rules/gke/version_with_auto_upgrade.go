package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var versionWithAutoUpgrade = lint.Rule{
	Name: poolType + "_version_with_auto_upgrade",
	Harm: lint.Drifts,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		if !pinnedUnderAutoUpgrade(pool) {
			return
		}
		// Where auto-upgrade can be switched off, version is the only way to upgrade.
		version, setting := pool.Argument("version"), pool.Nested("management").Argument("auto_upgrade")
		alwaysOn := setting.Constant() && setting.Evaluate().False().No() && !writesExclusion(pool)
		const harm = "is reset to %s after each auto-upgrade. "
		finding := pass.Report(pool, version, harm+"%s.",
			lint.Setting(version), pools.IgnoreAdvice(version)).AtResource().Because(setting).
			Unsafe("it needs no more edits",
				edit.Ignore(pool.Argument("version")).If(alwaysOn && pools.Unread(version).Holds()))
		// The provider computes the version, so a deployed pool keeps its own without it.
		if !must.NeverNull(version.Expr).Holds() {
			finding.ForCaller(version, harm+"Set %s to %s.", lint.Setting(version), lint.Key(version), lint.Null(version))
		}
	}),
}

func pinnedUnderAutoUpgrade(pool pools.Pool) bool {
	version := pool.Argument("version")
	return pools.IsSet(version) && !version.Ignored() && (version.Known() || len(may.DependenciesOf(version.Expr).Objects) == 0) &&
		!mayBeHeld(pool) && autoUpgrade(pool).Yes()
}

// autoUpgrade tells whether GKE upgrades the pool's nodes.
func autoUpgrade(pool pools.Pool) module.Answer {
	management := pool.Nested("management")
	switch setting := management.Argument("auto_upgrade"); {
	case management.Exists().No():
		return module.Yes
	case !setting.Null():
		return setting.True()
	}
	// Inside the block, the default turned from false to true in 5.0.
	return module.Known(cloud.Versions(pool.Block).MayBeAtLeast("5.0.0"))
}
