package gke

import (
	"slices"
	"time"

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
		!mayBeHeld(pool) && autoUpgrades(pool)
}

// autoUpgrades tells whether GKE is sure to upgrade the pool's nodes.
func autoUpgrades(pool pools.Pool) bool {
	management := pool.Nested("management")
	if setting := management.Argument("auto_upgrade"); !setting.Null() {
		return setting.True().Yes()
	}
	// Inside the block, the default turned from false to true in 5.0.
	return management.Exists().No() || cloud.Versions(pool.Block).MayBeAtLeast("5.0.0")
}

// mayBeHeld tells whether a maintenance exclusion, the pool's own or its cluster's, may keep GKE from
// upgrading the pool's nodes.
func mayBeHeld(pool pools.Pool) bool {
	if !pool.Nested("maintenance_policy", "exclusion_until_end_of_support").Argument("enabled").True().No() {
		return true
	}
	cluster, ok := clusterOf(pool)
	if !ok {
		return false
	}
	policy := cluster.Nested("maintenance_policy").IfPresent()
	return slices.ContainsFunc(policy.Blocks("maintenance_exclusion"), func(exclusion *module.Block) bool {
		exclusion = exclusion.IfPresent()
		// NO_UPGRADES, the default, is for a short freeze, and NO_MINOR_UPGRADES lets patches through.
		scope := exclusion.Nested("exclusion_options").Argument("scope")
		end, err := time.Parse(time.RFC3339, exclusion.Argument("end_time").TextOr(""))
		hasEnded := err == nil && end.Before(time.Now())
		return !scope.Is("NO_MINOR_OR_NODE_UPGRADES").No() && !hasEnded
	})
}

// writesExclusion tells whether the text has an exclusion, which other inputs may turn into a hold.
func writesExclusion(pool pools.Pool) bool {
	cluster, ok := clusterOf(pool)
	return pool.Writes("maintenance_policy") || ok && cluster.Nested("maintenance_policy").Writes("maintenance_exclusion")
}
