package aks

import (
	"slices"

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
	from, wasKnown := parseVersion(module.Argument{Value: c.Before.At("kubernetes_version")})
	to, isKnown := parseVersion(module.Argument{Value: c.After.At("kubernetes_version")})
	// These two channels raise the pools' minor version by themselves.
	if channel, _ := upgradeChannel(c.Block); !wasKnown || !isKnown || to.minor <= from.minor || !channel.Is("stable", "rapid").No() {
		return
	}
	own, _ := c.Block.Address()
	for _, pool := range allPools(pass.Tree) {
		cluster, declared := pool.Cluster()
		version := pool.Argument("orchestrator_version")
		if !declared || !version.Null() || version.Ignored() || c.Object != nil && !keepsItsNodes(pass, pool) {
			continue
		}
		if address, _ := cluster.Address(); address == own {
			who := pool.Named()
			if name, known := pool.Argument("name").Text(); known && !pool.IsResource() {
				who.Kind, who.Text = "Default pool", name
			}
			pass.Report(who, upgraded, "is not upgraded with its cluster from %s to %s, as it has no orchestrator_version. Set that to the cluster's version.",
				from, to).OfEdit()
		}
	}
}

// keepsItsNodes tells whether a pool is running and stays. A new one starts at the cluster's version.
func keepsItsNodes(pass *lint.Pass, pool pool) bool {
	_, existed := changes.Before(pass, cloud, pool.Block)
	return existed && !slices.ContainsFunc(changes.Of(pass, cloud), func(c *changes.Change) bool { return c.Block == pool.Block && c.Replaces() })
}
