package aks

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var conflictingArguments = lint.Rule{
	Name:  poolType + "_conflicting_arguments",
	Harm:  lint.Fails,
	Fix:   lint.UnsafeFix,
	Check: checkPools(conflicts),
}

func conflicts() []restrict.Row {
	return slices.Concat(nodeConflicts(), upgradeConflicts(), placementConflicts(), networkConflicts())
}

const (
	lowestPort    = "linux_os_config.sysctl_config.net_ipv4_ip_local_port_range_min"
	highestPort   = "linux_os_config.sysctl_config.net_ipv4_ip_local_port_range_max"
	lowThreshold  = "kubelet_config.image_gc_low_threshold"
	highThreshold = "kubelet_config.image_gc_high_threshold"
	kata          = "KataVmIsolation"

	fewestPods, mostPods = 10, 250
	fewestSystemPods     = 30
)

func nodeConflicts() []restrict.Row {
	return []restrict.Row{
		{
			Source:  poolCode,
			When:    []restrict.Condition{restrict.Where(lowestPort, isPositive), restrict.Is(highestPort, restrict.Unset)},
			Message: "fails at apply: its local port range has a start and no end. Set {net_ipv4_ip_local_port_range_max:key} too.",
		},
		{
			Source:  poolCode,
			When:    []restrict.Condition{restrict.Where(highestPort, isPositive), restrict.Is(lowestPort, restrict.Unset)},
			Message: "fails at apply: its local port range has an end and no start. Set {net_ipv4_ip_local_port_range_min:key} too.",
		},
		{
			Source:  poolCode,
			When:    []restrict.Condition{restrict.Pair(lowestPort, highestPort, exceedsSentLimit)},
			Message: "fails at apply: {net_ipv4_ip_local_port_range_min} is above {net_ipv4_ip_local_port_range_max}. Swap them.",
		},
		{
			Source:  apiDefinition,
			When:    []restrict.Condition{restrict.Pair(lowThreshold, highThreshold, exceedsSentLimit)},
			Message: "fails at apply: {image_gc_low_threshold} is above {image_gc_high_threshold}. Swap them.",
		},
		doubtful(restrict.Row{
			Source:  apiDefinition,
			When:    []restrict.Condition{restrict.Outside(lowThreshold, 0, 85), restrict.Is(highThreshold, restrict.Unset)},
			Message: "{image_gc_low_threshold} is above the default high threshold, 85. Set a higher {image_gc_high_threshold:key}.",
		}),
		doubtful(restrict.Row{
			Source:  apiDefinition,
			When:    []restrict.Condition{restrict.Outside(highThreshold, 80, 100), restrict.Is(lowThreshold, restrict.Unset)},
			Message: "{image_gc_high_threshold} is below the default low threshold, 80. Set a lower {image_gc_low_threshold:key}.",
		}),
		{
			Source:  manual + "concepts-network-ip-address-planning",
			When:    []restrict.Condition{restrict.Outside("max_pods", fewestPods, mostPods)},
			Message: "fails at apply: {max_pods} is out of range. Use a number from 10 to 250.",
		},
		{
			Source:  manual + "use-system-pools",
			When:    []restrict.Condition{restrict.Outside("max_pods", fewestSystemPods, mostPods), restrict.Given(lacksRoomForSystemPods)},
			Message: "fails at apply: a System pool needs room for 30 pods on its nodes together, and it has {max_pods}. Set {max_pods:key} to 30.",
		},
		{
			Source:  manual + "use-pod-sandboxing",
			When:    []restrict.Condition{restrict.Is("workload_runtime", kata), runsUbuntu()},
			Message: `fails at apply: {workload_runtime} needs Azure Linux. Set {os_sku:key} to "AzureLinux".`,
			Fix:     restrict.Fix{Path: "os_sku", Value: `"AzureLinux"`, Check: poolIsNew},
		},
		{
			Source:  manual + "node-images",
			When:    []restrict.Condition{restrict.Is("fips_enabled", "true"), restrict.Is("workload_runtime", kata)},
			Message: "fails at apply: AKS has no node image for {fips_enabled} with {workload_runtime}. Remove one of them.",
		},
		{
			Source: manual + "gpu-multi-instance",
			When: []restrict.Condition{restrict.Set("gpu_instance"), restrict.Where("vm_size", func(size module.Argument) bool {
				return sizeOf(size).number > 0 && !sizeOf(size).has(partitionedGPU)
			})},
			Message: "fails at apply: {gpu_instance} needs an A100, H100 or H200 GPU, and {vm_size} has none. Remove {gpu_instance:key}.",
			Fix:     restrict.Fix{Path: "gpu_instance", Check: poolIsNew},
		},
	}
}

const (
	maxSurge       = upgradeSettings + ".max_surge"
	maxUnavailable = upgradeSettings + ".max_unavailable"
)

// upgradeConflicts leaves a Spot pool, which takes neither setting, to conflicting_upgrade_settings.
func upgradeConflicts() []restrict.Row {
	regular := restrict.Is("priority", "Regular", restrict.Unset)
	return []restrict.Row{
		{
			Source:  manual + "upgrade-aks-node-pools-rolling",
			When:    []restrict.Condition{restrict.Is(maxSurge, "0", "0%"), restrict.Is(maxUnavailable, restrict.Unset), regular},
			Message: `fails at apply: with a {max_surge:key} of zero no node can be upgraded. Set it to "1".`,
			Fix:     restrict.Fix{Path: maxSurge, Value: `"1"`, Check: "your quota allows one more node"},
		},
		{
			Source:  manual + "upgrade-aks-node-pools-rolling",
			When:    []restrict.Condition{restrict.Is(maxUnavailable, "0", "0%"), restrict.Is(maxSurge, restrict.Unset), regular},
			Message: `fails at apply: with a {max_unavailable:key} of zero no node can be upgraded. Replace it with max_surge = "1".`,
		},
	}
}

func placementConflicts() []restrict.Row {
	systemIdentity := restrict.Is("cluster.identity.type", "SystemAssigned")
	return []restrict.Row{
		{
			Source:  manual + "reduce-latency-ppg",
			When:    []restrict.Condition{restrict.Where("zones", hasSeveralItems), restrict.Set("proximity_placement_group_id")},
			Message: "fails at apply: a proximity placement group lies in one zone, and {zones:key} lists several. Keep one zone.",
		},
		{
			Source:  poolCode,
			When:    []restrict.Condition{ofResource(), restrict.Is("cluster.default_node_pool.type", "AvailabilitySet")},
			Message: `fails at apply: its cluster's default pool has {type}, which allows no other pool. Use a cluster with "VirtualMachineScaleSets".`,
		},
		{
			Source:  manual + "use-capacity-reservation-groups",
			When:    []restrict.Condition{restrict.Set("capacity_reservation_group_id"), systemIdentity},
			Message: `fails at apply: {capacity_reservation_group_id:key} does not work with a system-assigned identity. Give the cluster a "UserAssigned" one.`,
		},
		{
			Source:  manual + "use-azure-dedicated-hosts",
			When:    []restrict.Condition{restrict.Set("host_group_id"), systemIdentity},
			Message: `fails at apply: {host_group_id:key} does not work with a system-assigned identity. Give the cluster a "UserAssigned" one.`,
		},
	}
}

// runsUbuntu holds for a pool that names Ubuntu or leaves the choice to AKS.
func runsUbuntu() restrict.Condition {
	return restrict.Is("os_sku", "Ubuntu", "Ubuntu2204", "Ubuntu2404", restrict.Unset)
}

func isPositive(number module.Argument) bool { return number.Above(0).Yes() }

// exceedsSentLimit leaves out a limit of 0, which the provider does not send.
func exceedsSentLimit(number, limit module.Argument) bool {
	return isPositive(limit) && pools.Exceeds(number, limit)
}

func hasSeveralItems(list module.Argument) bool {
	items, _ := list.Texts()
	return len(slices.Compact(items)) > 1
}

func lacksRoomForSystemPods(generic pools.Pool) bool {
	p := pool{generic}
	each, _ := p.Argument("max_pods").Number()
	return p.isSystem() && each >= fewestPods && p.largestSize() > 0 && each*p.largestSize() < fewestSystemPods
}
