package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/changes"
)

var leftBehindByUpgrade = lint.Rule{
	Name:          poolType + "_left_behind_by_upgrade",
	Harm:          lint.Surprises,
	JudgesChanges: true,
	Check: func(pass *lint.Pass) {
		for _, c := range changes.Of(pass, cloud) {
			if c.Type == clusterType && !c.Replaces() && len(c.Under("kubernetes_version")) > 0 {
				reportLeftBehind(pass, c)
			}
		}
	},
}

func reportLeftBehind(pass *lint.Pass, c *changes.Change) {
	upgraded := c.Block.Argument("kubernetes_version")
	from, wasKnown := parseVersion(c.Before.At("kubernetes_version"))
	to, isKnown := parseVersion(c.After.At("kubernetes_version"))
	// These two channels raise the pools' minor version by themselves.
	if !wasKnown || !isKnown || to.minor <= from.minor || !upgradeChannel(c.Block).Is("stable", "rapid").No() {
		return
	}
	own, _ := c.Block.Address()
	replaced := map[*module.Block]bool{}
	for _, other := range changes.Of(pass, cloud) {
		replaced[other.Block] = replaced[other.Block] || other.Replaces()
	}
	for _, pool := range allPools(pass.Tree) {
		cluster, declared := pool.Cluster()
		version := pool.Argument("orchestrator_version")
		if !declared || !version.Null() || version.Ignored() {
			continue
		}
		if address, _ := cluster.Address(); address != own {
			continue
		}
		// A new pool starts at the cluster's version.
		if _, existed := changes.Before(pass, cloud, pool.Block); c.Object == nil || existed && !replaced[pool.Block] {
			who := pool.Named()
			if name, known := pool.Argument("name").Text(); known && !pool.IsResource() {
				who.Kind, who.Text = "Default pool", name
			}
			pass.Report(who, upgraded, "is not upgraded with its cluster from %s to %s, as it has no orchestrator_version. Set that to the cluster's version.",
				from, to).OfEdit()
		}
	}
}
