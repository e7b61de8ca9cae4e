package aks

import "github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"

var versionSkew = lint.Rule{
	Name: poolType + "_version_skew",
	Harm: lint.Fails,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		pinned := pool.Argument("orchestrator_version")
		nodes, known := parseVersion(pinned.Value)
		if !known || pinned.Ignored() {
			return
		}
		cluster, ok := pool.Cluster()
		if !ok {
			return
		}
		// An ignored or automatically upgraded version may be stale in the text.
		control := cluster.Argument("kubernetes_version")
		plane, known := parseVersion(control.Value)
		if upgrades := upgradeChannel(cluster).Is("patch", "stable", "rapid"); !known || control.Ignored() || !upgrades.No() || nodes.major != plane.major {
			return
		}
		window := 3
		if plane.minor < 28 {
			window = 2
		}
		if nodes.newerThan(plane) {
			pass.Report(pool, pinned, "fails at apply: %s is newer than the cluster's %s. Upgrade the cluster first, or use %s.",
				lint.Setting(pinned), lint.Setting(control), lint.Quote(plane.String())).Because(control)
		} else if plane.minor-nodes.minor > window {
			oldest := kubernetesVersion{major: plane.major, minor: plane.minor - window}
			pass.Report(pool, pinned, "fails at apply: %s is too far behind the cluster's %s. Use %s or newer.",
				lint.Setting(pinned), lint.Setting(control), lint.Quote(oldest.String())).Because(control)
		}
	}),
}
