package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var poolProviderFault = lint.Rule{
	Name:              poolType + "_provider_fault",
	Harm:              lint.Drifts,
	FailsWhileRunning: true,
	Check:             restrict.OnPools(allPools, poolFaults),
}

var clusterProviderFault = lint.Rule{
	Name:  clusterType + "_provider_fault",
	Harm:  lint.Drifts,
	Check: onClusters(clusterFaults),
}

const pullRequest = providerRepo + "pull/"

func poolFaults() []restrict.Row {
	const gpuTaint = "nvidia.com/gpu"
	return []restrict.Row{
		// This row's releases include those of the next, so a pool that has both faults needs only this one's advice.
		{
			In: []restrict.Span{{From: "4.45.0", FixedIn: "5.45.1"}, {From: "6.0.0", FixedIn: "6.18.1"}}, AtVersion: true,
			Source:  pullRequest + "21082",
			When:    when(isSet("node_config"), given(func(pool pools.Pool) bool { return !ignoresOwnLabels(pool) })),
			Message: "plans to remove what GKE adds to a pool's node_config, again after every apply.",
		},
		{
			In: []restrict.Span{{From: "4.49.0", FixedIn: "5.44.2"}, {From: "6.0.0", FixedIn: "6.7.0"}}, AtVersion: true,
			Source:  pullRequest + "19817",
			When:    when(isSet("node_config"), isAbsent("node_config.kubelet_config"), given(ignoresOwnLabels)),
			Message: "plans to remove the kubelet_config that GKE adds to a pool, and that update fails.",
			Harm:    lint.FailsLater,
		},
		{
			In:     []restrict.Span{{From: "4.75.0", FixedIn: "5.40.0"}},
			Source: pullRequest + "18835", Each: gpus,
			When:    when(isSet(gpus+".count"), isAbsent(gpus+".gpu_driver_installation_config")),
			Message: "is replaced on every apply, over the GPU driver setting that GKE adds.",
			Harm:    lint.Replaces,
		},
		{
			In:      []restrict.Span{{FixedIn: "5.0.0"}},
			Source:  pullRequest + "15959",
			When:    when(isSet("node_config.taint"), isSet(gpus+".count"), given(func(pool pools.Pool) bool { return lacksTaint(pool, gpuTaint) })),
			Message: "is replaced on every apply, as its taints lack " + gpuTaint + ", which GKE adds.",
			Harm:    lint.Replaces,
		},
		{
			In:      []restrict.Span{{From: "4.36.0", FixedIn: "4.48.0"}},
			Source:  pullRequest + "13283",
			When:    when(isSet("autoscaling"), isAbsent("autoscaling.location_policy")),
			Message: "shows an update in every plan, over the location_policy that GKE fills in.",
		},
		{
			In:      []restrict.Span{{From: "7.38.0", FixedIn: "7.44.0"}},
			Source:  pullRequest + "28573",
			When:    when(isOn("ignore_node_count_changes"), given(func(pool pools.Pool) bool { return !pool.IsResource() })),
			Message: "shows an update in every plan, as the provider does not store {ignore_node_count_changes}.",
		},
		crash("18323", "5.33.0", "secondary_boot_disks has no mode",
			isSet("node_config.secondary_boot_disks"), isAbsent("node_config.secondary_boot_disks.mode")),
		crash("16212", "5.3.0", "autoscaling sets nothing", isSet("autoscaling"), setsNothing("autoscaling")),
		crash("14693", "4.67.0", "standard_rollout_policy sets nothing",
			isSet("upgrade_settings.blue_green_settings.standard_rollout_policy"),
			setsNothing("upgrade_settings", "blue_green_settings", "standard_rollout_policy")),
		crash("13797", "4.55.0", "placement_policy sets nothing", isSet("placement_policy"), setsNothing("placement_policy")),
	}
}

func clusterFaults() []restrict.Row {
	const defaults = "node_pool_defaults.node_config_defaults"
	return []restrict.Row{
		{
			In:     []restrict.Span{{From: "5.44.0", FixedIn: "5.44.1"}, {From: "6.2.0", FixedIn: "6.4.0"}, {From: "6.18.0"}},
			Source: providerRepo + "issues/21227",
			When: when(isSet("node_pool_defaults"), isOn("enable_autopilot"), isSet(defaults), given(func(cluster pools.Pool) bool {
				return !isEmpty(cluster.Nested("node_pool_defaults", "node_config_defaults"))
			})),
			Message: "can fail at creation: the provider adds a kubelet setting that Autopilot refuses. Remove node_pool_defaults.",
			Harm:    lint.FailsLater,
		},
		{
			In:      []restrict.Span{{From: "4.7.0", FixedIn: "4.80.0"}},
			Source:  pullRequest + "15549",
			When:    when(isOn("enable_autopilot"), isAbsent("dns_config")),
			Message: "is replaced on every apply, over the dns_config that Autopilot fills in.",
			Harm:    lint.Replaces,
		},
		{
			In:      []restrict.Span{{FixedIn: "4.13.0"}},
			Source:  pullRequest + "11167",
			When:    when(isOn("enable_autopilot"), isAbsent("vertical_pod_autoscaling")),
			Message: "is replaced by later applies, over the vertical_pod_autoscaling that Autopilot fills in.",
			Harm:    lint.Replaces,
		},
		{
			In:     []restrict.Span{{From: "4.44.0", FixedIn: "4.65.0"}},
			Source: pullRequest + "14519",
			When: when(isSet("cluster_autoscaling.auto_provisioning_defaults"), isOn("cluster_autoscaling.enabled"),
				isAbsent("cluster_autoscaling.auto_provisioning_defaults.management")),
			Message: "provisions no pools: without a management block, the provider sends an empty one.",
			Harm:    lint.Surprises,
		},
		{
			In:      []restrict.Span{{From: "4.60.0", FixedIn: "4.60.1"}},
			Source:  pullRequest + "14208",
			When:    when(isSet("ip_allocation_policy")),
			Message: "is replaced over stack_type, if an older provider created it.",
			Harm:    lint.Replaces,
		},
		{
			In:      []restrict.Span{{From: "6.11.0", FixedIn: "6.11.1"}},
			Source:  pullRequest + "20314",
			When:    when(isAbsent("user_managed_keys_config")),
			Message: "shows an update in every plan, over a user_managed_keys_config that it does not set.",
		},
		{
			In:       []restrict.Span{{From: "6.25.0", FixedIn: "6.26.0"}},
			Source:   pullRequest + "21861",
			When:     when(is("dns_config.cluster_dns_scope", "DNS_SCOPE_UNSPECIFIED")),
			Message:  "fails at plan: this provider refuses {cluster_dns_scope}.",
			Severity: lint.Error, Harm: lint.Fails,
		},
		{
			In:      []restrict.Span{{FixedIn: "7.18.0"}},
			Source:  pullRequest + "25929",
			When:    when(isSet("cluster_autoscaling.resource_limits"), is("cluster_autoscaling.enabled", "false")),
			Message: "shows an update in every plan, as it has resource_limits while auto-provisioning is off.",
		},
	}
}

func crash(number, fixedIn, cause string, conditions ...restrict.Condition) restrict.Row {
	return restrict.Row{
		In:     []restrict.Span{{FixedIn: fixedIn}},
		Source: pullRequest + number, When: conditions,
		Message:  "crashes the provider, because " + cause + ".",
		Severity: lint.Error, Harm: lint.Fails,
	}
}

func setsNothing(names ...string) restrict.Condition {
	return given(func(pool pools.Pool) bool { return isEmpty(pool.Nested(names...)) })
}

func ignoresOwnLabels(pool pools.Pool) bool {
	return pool.Nested("node_config").Ignores("resource_labels", "goog-gke-node-pool-provisioning-model")
}

// lacksTaint tells whether a pool is sure to have no taint of a key. Before 5.0, taint may be a list or blocks.
func lacksTaint(pool pools.Pool, key string) bool {
	config := pool.Nested("node_config")
	listed, known := config.Argument("taint").Items()
	return (known || !config.Argument("taint").Written()) &&
		!slices.ContainsFunc(listed, func(taint module.Value) bool { return !taint.At("key").Is(key).No() }) &&
		!slices.ContainsFunc(config.Blocks("taint"), func(taint *module.Block) bool { return !taint.Argument("key").Is(key).No() })
}
