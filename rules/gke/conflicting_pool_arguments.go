package gke

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var conflictingPoolArguments = lint.Rule{
	Name:  poolType + "_conflicting_arguments",
	Harm:  lint.Fails,
	Fix:   lint.UnsafeFix,
	Check: onPools(poolConflicts),
}

var evictionSignals = []string{
	"memory_available", "nodefs_available", "nodefs_inodes_free", "imagefs_available", "imagefs_inodes_free", "pid_available",
}

func poolConflicts() []restrict.Row {
	return slices.Concat(diskConflicts(), kubeletConflicts(), gpuConflicts(), placementConflicts(), isolationConflicts(), windowsConflicts())
}

func diskConflicts() []restrict.Row {
	const bootDisk = "node_config.boot_disk."
	needsHyperdisk := func(performance string) restrict.Row {
		return restrict.Row{
			Source:  providerManual,
			When:    when(isSet(bootDisk+performance), isOther(bootDisk+"disk_type|node_config.disk_type", "hyperdisk-balanced")),
			Message: "fails at apply: {" + performance + `} needs the disk type "hyperdisk-balanced". Remove it, or use that type.`,
		}
	}
	return []restrict.Row{
		{
			Source: providerManual,
			When: when(whereBeside(bootDisk+"size_gb", "node_config.disk_size_gb", func(size, older module.Argument) bool {
				return size.Above(0).Yes() && older.Above(0).Yes() && (pools.Exceeds(size, older) || pools.Exceeds(older, size))
			})),
			Message: "fails at apply: boot_disk has {size_gb}, but node_config has {disk_size_gb}. Remove one of them.",
		},
		{
			Source: providerManual,
			When: when(whereBeside(bootDisk+"disk_type", "node_config.disk_type", func(diskType, older module.Argument) bool {
				return bothKnownAndDifferent(strings.ToLower(diskType.TextOr("")), strings.ToLower(older.TextOr("")))
			})),
			Message: "fails at apply: boot_disk has {boot_disk.disk_type}, but node_config has {node_config.disk_type}. Remove one of them.",
		},
		needsHyperdisk("provisioned_iops"),
		needsHyperdisk("provisioned_throughput"),
		{
			Source:  providerManual,
			When:    when(is("node_config.gcfs_config.enabled", "false"), isSet("node_config.secondary_boot_disks")),
			Message: "fails at apply: secondary_boot_disks need image streaming, but gcfs_config has {enabled}. Set it to true.",
			Fix:     restrict.Fix{Path: "node_config.gcfs_config.enabled", Value: "true", Check: "nodes may be recreated"},
		},
		{
			Source:  clusterToolkit,
			When:    when(isSet("node_config.local_nvme_ssd_block_config.local_ssd_count"), isSet("node_config."+ephemeralSSDs+".local_ssd_count")),
			Message: "fails at apply: local SSDs are either raw disks or ephemeral storage. Remove local_nvme_ssd_block_config or " + ephemeralSSDs + ".",
		},
	}
}

func kubeletConflicts() []restrict.Row {
	rows := []restrict.Row{
		{
			Source: apiReference,
			When: when(whereBeside(kubelet+"shutdown_grace_period_seconds", "node_config.spot", func(period, spot module.Argument) bool {
				return period.Above(0).Yes() && spot.True().No() && spot.Block().Argument("preemptible").True().No()
			})),
			Message: "fails at apply: {shutdown_grace_period_seconds} is only for Spot and preemptible nodes. Remove it.",
		},
		{
			Source:  apiReference,
			When:    when(whereBeside(kubelet+"shutdown_grace_period_critical_pods_seconds", kubelet+"shutdown_grace_period_seconds", pools.Exceeds)),
			Message: "fails at apply: {shutdown_grace_period_critical_pods_seconds} is above {shutdown_grace_period_seconds}. Lower it.",
		},
		{
			Source: apiReference,
			When: when(whereBeside(kubelet+"image_gc_low_threshold_percent", kubelet+"image_gc_high_threshold_percent", func(low, high module.Argument) bool {
				return low.Above(0).Yes() && high.Above(0).Yes() && !pools.Exceeds(high, low)
			})),
			Message: "fails at apply: {image_gc_low_threshold_percent} is not below {image_gc_high_threshold_percent}. Lower it.",
		},
		{
			Source: apiReference,
			When: when(whereBeside(kubelet+"image_maximum_gc_age", kubelet+"image_minimum_gc_age", func(most, least module.Argument) bool {
				longest, _ := seconds(most.TextOr(""))
				shortest, _ := seconds(least.TextOr(""))
				return longest > 0 && longest <= shortest
			})),
			Message: "fails at apply: {image_maximum_gc_age} is not above {image_minimum_gc_age}. Raise it.",
		},
	}
	for _, signal := range evictionSignals {
		rows = append(rows, restrict.Row{
			Source:  apiReference,
			When:    when(isSet(kubelet+"eviction_soft."+signal), isAbsent(kubelet+"eviction_soft_grace_period."+signal)),
			Message: "fails at apply: eviction_soft has {" + signal + "} without a grace period. Set " + signal + " in eviction_soft_grace_period.",
		})
	}
	return rows
}

func gpuConflicts() []restrict.Row {
	return []restrict.Row{
		{
			Source: gkeManual + "how-to/gpus-multi", Each: gpus,
			When: when(isSet(gpus+".gpu_partition_size"), isSet(gpus+".count"),
				is(gpus+".type", "nvidia-tesla-t4", "nvidia-tesla-p4", "nvidia-tesla-p100", "nvidia-tesla-v100", "nvidia-l4")),
			Message: "fails at apply: a GPU of {type} cannot be partitioned. Remove {gpu_partition_size:key}.",
		},
		unsupported(restrict.Row{
			Source: sandboxManual, Each: gpus,
			When:    when(is(gpus+".type", "nvidia-tesla-v100", "nvidia-tesla-p100"), isSet(gpus+".count"), isSet("node_config.sandbox_config")),
			Message: `has a GPU of {type}, which GKE Sandbox does not support. Use another model, such as "nvidia-tesla-t4".`,
		}),
		{
			Source:  providerManual,
			When:    when(isOn("node_config.fast_socket.enabled"), is("node_config.gvnic.enabled", "false")),
			Message: "fails at apply: fast_socket needs gvnic, which has {gvnic.enabled}. Set that to true.",
			Fix:     restrict.Fix{Path: "node_config.gvnic.enabled", Value: "true", Check: "nodes may be recreated"},
		},
	}
}

func placementConflicts() []restrict.Row {
	const (
		reservation   = "node_config." + reservationAffinity + "."
		compactManual = gkeManual + "how-to/compact-placement"
	)
	specific := is(reservation+"consume_reservation_type", "SPECIFIC_RESERVATION")
	return []restrict.Row{
		{
			Source:  providerManual,
			When:    when(specific, isAbsent(reservation+"key")),
			Message: `fails at apply: {consume_reservation_type} needs a key. Set {key:key} to "compute.googleapis.com/reservation-name".`,
		},
		{
			Source:  providerManual,
			When:    when(specific, isAbsent(reservation+"values")),
			Message: "fails at apply: {consume_reservation_type} needs a reservation. List its name in {values:key}.",
		},
		{
			Source:  clusterToolkit,
			When:    when(specific, isOn("node_config.spot")),
			Message: "fails at apply: Spot nodes cannot use {consume_reservation_type}. Set {spot:key} to false, or remove the reservation.",
		},
		{
			Source: compactManual,
			When: when(where("node_locations", func(list module.Argument) bool {
				zones, _ := list.Texts()
				return len(slices.Compact(zones)) > 1
			}), is("placement_policy.type", "COMPACT")),
			Message: "fails at apply: compact placement works in one zone only. List one zone in {node_locations:key}.",
		},
		unsupported(restrict.Row{
			Source:  compactManual,
			When:    when(is("upgrade_settings.strategy", "BLUE_GREEN"), isSet("placement_policy.policy_name")),
			Message: `has {strategy}, which GKE does not support with a placement policy. Set {strategy:key} to "SURGE".`,
		}),
		unsupported(restrict.Row{
			Source:  clusterToolkit,
			When:    when(is("upgrade_settings.strategy", "BLUE_GREEN"), is("placement_policy.type", "COMPACT"), isAbsent("placement_policy.policy_name")),
			Message: `has {strategy}, which GKE does not support with compact placement. Set {strategy:key} to "SURGE".`,
		}),
		{
			Source:  gcloudSource,
			When:    when(isSet("max_pods_per_node"), is("cluster.networking_mode", "ROUTES")),
			Message: "fails at apply: {max_pods_per_node} needs a VPC-native cluster, but its cluster has {networking_mode}. Remove the limit.",
			// An import writes the limit that GKE reports, and a deployed pool keeps it.
			Severity: lint.Warning, Harm: lint.FailsLater,
		},
		{
			Source:  apiReference,
			When:    when(isSet("network_config.pod_range"), is("cluster.networking_mode", "ROUTES")),
			Message: "fails at apply: {pod_range} needs a VPC-native cluster, but its cluster has {networking_mode}. Remove the range.",
		},
	}
}

const sandboxManual = gkeManual + "concepts/sandbox-pods"

func isolationConflicts() []restrict.Row {
	const confidential, manual = "node_config.confidential_nodes.enabled", gkeManual + "how-to/confidential-gke-nodes"
	return []restrict.Row{
		{
			Source:  sandboxManual,
			When:    when(isOther("node_config.image_type", "COS_CONTAINERD"), isSet("node_config.sandbox_config")),
			Message: `fails at apply: sandbox_config does not work with {image_type}. Set it to "COS_CONTAINERD".`,
			Fix:     restrict.Fix{Path: "node_config.image_type", Value: `"COS_CONTAINERD"`, Check: "its pods run on that image"},
		},
		unsupported(restrict.Row{
			Source:  manual,
			When:    when(is(confidential, "false"), isOn("cluster.confidential_nodes.enabled")),
			Message: "cannot turn off the confidential nodes that its cluster turns on. Remove confidential_nodes from its node_config.",
		}),
		unsupported(restrict.Row{
			Source:  manual,
			When:    when(isOn(confidential), isSet("node_config.node_group|node_config.sole_tenant_config.node_affinity")),
			Message: "has confidential nodes on sole-tenant hosts, which GKE does not support. Remove one of the two.",
		}),
		unsupported(restrict.Row{
			Source:  manual,
			When:    when(isSet("node_config.local_ssd_count|node_config.local_nvme_ssd_block_config.local_ssd_count"), isOn(confidential)),
			Message: "has confidential nodes, whose local SSDs can only be ephemeral storage. Move the count to " + ephemeralSSDs + ".",
		}),
	}
}

func windowsConflicts() []restrict.Row {
	onWindows := func(source string, asked restrict.Condition, what string) restrict.Row {
		return unsupported(restrict.Row{
			Source:  gkeManual + source,
			When:    when(asked, isWindows()),
			Message: "asks for " + what + ", which GKE does not support with {image_type}. Remove that setting.",
		})
	}
	const manual = "concepts/windows-server-gke"
	return []restrict.Row{
		onWindows(manual, isSet(gpus+".count"), "GPUs"),
		onWindows(manual, isOn("node_config.gcfs_config.enabled"), "image streaming"),
		onWindows(manual, isOn("node_config.confidential_nodes.enabled"), "confidential nodes"),
		onWindows(manual, isSet("node_config."+ephemeralSSDs+".local_ssd_count"), "ephemeral storage on local SSDs"),
		onWindows(manual, isOutside("max_pods_per_node", 0, 110), "more than 110 pods a node"),
		onWindows("how-to/nested-virtualization", isOn("node_config.advanced_machine_features.enable_nested_virtualization"), "nested virtualization"),
		unsupported(restrict.Row{
			Source:  gkeManual + manual,
			When:    when(isWindows(), isOn("cluster.enable_kubernetes_alpha")),
			Message: "has {image_type}, which GKE does not support in an alpha cluster. Move the pool to another cluster.",
		}),
		unsupported(restrict.Row{
			Source:  channelsManual,
			When:    when(isWindows(), is("cluster.release_channel.channel", "EXTENDED")),
			Message: `has {image_type}, which GKE does not support in the Extended channel. Set the cluster's channel to "STABLE".`,
		}),
	}
}
