package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var managementWithReleaseChannel = lint.Rule{
	Name: poolType + "_management_with_release_channel",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		setting := pool.Nested("management").Argument("auto_upgrade")
		if !setting.False().Yes() {
			return
		}
		const advice = "Set it to true, and use a maintenance_exclusion."
		cluster, ok := clusterOf(pool)
		if !ok || cluster.mayBeAlpha() {
			return
		}
		enrolment := cluster.Nested("release_channel")
		switch channel := enrolment.Argument("channel"); {
		case enrolment.Exists().No():
			// An old cluster may be in no channel.
			pass.Report(pool, setting, "fails on a new cluster, whose default release channel forbids %s. "+advice,
				lint.Setting(setting)).As(lint.Warning).Harms(lint.FailsLater).AtCreation()
		case channel.Or("").Is("", "UNSPECIFIED").No():
			alwaysEnrolled := channel.Constant() && enrolment.Static() && pool.AlwaysInOneCluster().Holds() &&
				cluster.Argument("enable_kubernetes_alpha").Constant()
			// Turning upgrades on would set them against a fixed version.
			suits := setting.Literal() && alwaysEnrolled && !pool.Writes("version") && pools.Unread(setting).Holds()
			pass.Report(pool, setting, "fails at apply: its cluster's %s forbids %s. "+advice,
				lint.Setting(channel), lint.Setting(setting)).
				Because(channel).AtResourceIf(setting.Literal()).
				Unsafe("GKE may recreate nodes", edit.Set(setting, "true").If(suits))
		}
	}),
}
