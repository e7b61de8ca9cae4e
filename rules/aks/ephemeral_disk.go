package aks

import (
	"fmt"
	"math"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var ephemeralDiskDoesNotFit = lint.Rule{
	Name:  poolType + "_ephemeral_disk_does_not_fit",
	Harm:  lint.Fails,
	Fix:   lint.UnsafeFix,
	Check: checkPools(ephemeralDiskLimits),
}

var ephemeralDiskWithDeallocate = lint.Rule{
	Name:  poolType + "_ephemeral_disk_with_deallocate",
	Harm:  lint.Fails,
	Fix:   lint.UnsafeFix,
	Check: checkPools(deallocations),
}

const defaultDiskGB = 128

func ephemeralDiskLimits() []restrict.Row {
	ephemeral := restrict.Is("os_disk_type", "Ephemeral")
	room := func(read func(string) module.Argument) string {
		return fmt.Sprint(math.Floor(sizeOf(read("vm_size")).roomForEphemeralDisk()))
	}
	shrink := restrict.Fix{Path: "os_disk_size_gb", Value: "{detail}", Check: poolIsNew}
	return []restrict.Row{
		{
			Source:  manual + "concepts-storage",
			When:    []restrict.Condition{ephemeral, sizeHas(noEphemeralDisk)},
			Message: `fails at apply: {vm_size} cannot hold an ephemeral disk. Set {os_disk_type:key} to "Managed", or use a size such as Standard_D4ds_v5.`,
			Fix:     restrict.Fix{Path: "os_disk_type", Value: `"Managed"`, Check: poolIsNew},
		},
		{
			Source: manual + "concepts-storage",
			When: []restrict.Condition{ephemeral, restrict.Pair("os_disk_size_gb", "vm_size", func(disk, size module.Argument) bool {
				return disk.Above(sizeOf(size).roomForEphemeralDisk()).Yes()
			})},
			Message: "fails at apply: an ephemeral disk with {os_disk_size_gb} does not fit {vm_size}. Set {os_disk_size_gb:key} to {detail}.",
			Detail:  room,
			Fix:     shrink,
		},
		{
			Source: manual + "create-node-pools",
			When: []restrict.Condition{ephemeral, restrict.Is("os_disk_size_gb", restrict.Unset), restrict.Where("vm_size", func(size module.Argument) bool {
				return sizeOf(size).roomForEphemeralDisk() < defaultDiskGB
			})},
			Message: "fails at apply: the default ephemeral disk of 128 GB does not fit {vm_size}. Set {os_disk_size_gb:key} to {detail}.",
			Detail:  room,
			Fix:     shrink,
		},
	}
}

func deallocations() []restrict.Row {
	ephemeral := restrict.Is("os_disk_type", "Ephemeral")
	return []restrict.Row{
		{
			Source:  manual + "scale-down-mode",
			When:    []restrict.Condition{restrict.Is("scale_down_mode", "Deallocate"), ephemeral},
			Message: `fails at apply: a node with an ephemeral disk cannot be deallocated. Set {scale_down_mode:key} to "Delete".`,
			Fix:     restrict.Fix{Path: "scale_down_mode", Value: `"Delete"`, Check: "the pool has no deallocated nodes"},
		},
		{
			Source:  manual + "spot-node-pool",
			When:    []restrict.Condition{restrict.Is("eviction_policy", "Deallocate"), ephemeral, restrict.Is("priority", "Spot")},
			Message: `fails at apply: a node with an ephemeral disk cannot be deallocated. Set {eviction_policy:key} to "Delete".`,
			Fix:     restrict.Fix{Path: "eviction_policy", Value: `"Delete"`, Check: poolIsNew},
		},
	}
}
