package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/changes"
)

var unsupportedDiskType = lint.Rule{
	Name: poolType + "_unsupported_disk_type",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: func(pass *lint.Pass) {
		// A commit is worth waiting for only if a pool could have kept a disk that it cannot take.
		if slices.ContainsFunc(nodeConfigs(pass.Tree), mayKeepRefusedDisk) || len(pass.StateFiles.Present) > 0 {
			for _, c := range changes.Of(pass, cloud) {
				reportKeptDisk(pass, c)
			}
		}
		for _, config := range nodeConfigs(pass.Tree) {
			for _, disk := range diskTypesOf(config.Block) {
				if name := config.Argument("machine_type"); disk.Written() && machineOf(name).refusesDisk(disk.TextOr("")) {
					successor := edit.Quote(machineOf(name).balancedDisk())
					pass.Report(config.pool, disk, "cannot start nodes: %s does not take %s. Set %s to %s.",
						lint.Setting(name), lint.Setting(disk), lint.Key(disk), successor).Because(name).
						Unsafe("you want that machine type", edit.Set(disk, successor).If(disk.Literal() && name.Constant()))
				}
			}
		}
	},
}

func diskTypesOf(config *module.Block) []module.Argument {
	return []module.Argument{config.Argument("disk_type"), config.Nested("boot_disk").Argument("disk_type")}
}

func leavesDiskOpen(config *module.Block) bool {
	return !slices.ContainsFunc(diskTypesOf(config), func(disk module.Argument) bool { return !disk.Null() })
}

func mayKeepRefusedDisk(config nodeConfig) bool {
	return config.pool.IsResource() && machineOf(config.Argument("machine_type")).lacks&(persistentDisk|hyperdisk) != 0 && leavesDiskOpen(config.Block)
}

// reportKeptDisk finds a pool that moves to another series in place. Without a disk_type it keeps the disks that it
// has, and does not get the new series' default.
func reportKeptDisk(pass *lint.Pass, c *changes.Change) {
	before, after := c.Before.At("node_config", "0"), c.After.At("node_config", "0")
	moved := c.Under("node_config", "0", "machine_type")
	if c.Type != poolType || c.Replaces() || len(moved) == 0 || !leavesDiskOpen(c.Block.Nested("node_config")) {
		return
	}
	old, wasKnown := before.At("machine_type").Or("e2-medium").Text()
	kept := before.At("disk_type").Or(parseMachine(old).balancedDisk()).TextOr("")
	if successor := parseMachine(after.At("machine_type").TextOr("")); wasKnown && successor.refusesDisk(kept) {
		c.Report(pass, cloud, changes.Message{
			Who: c.Who("Pool"), Causes: moved, Severity: lint.Error, Harm: "fails at apply, as it keeps its " + lint.Word(kept) + " disks",
			Advice: "Set disk_type = " + edit.Quote(successor.balancedDisk()) + ".",
		})
	}
}
