package effects

import (
	"cmp"
	_ "embed" // The schemas are embedded.
	"regexp"
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
)

var (
	//go:embed facts/google_container_node_pool.txt
	gkePoolSchema string
	//go:embed facts/google_container_cluster.txt
	gkeClusterSchema string
)

// oldestGoogle is the first release in the tables, which serve google and google-beta alike.
const oldestGoogle = "4.0.0"

func gkePool() *change.Table {
	return change.NewTable(oldestGoogle, gkePoolSchema, gkeSuppressors(), gkePoolNotes(), gkeNodeConfigNotes(), gkePoolResourceNotes())
}

func gkeCluster() *change.Table {
	inlinePool := change.Under("node_pool", slices.Concat(gkePoolNotes(), gkeNodeConfigNotes()))
	return change.NewTable(oldestGoogle, gkeClusterSchema, gkeSuppressors(), gkeClusterNotes(), gkeNodeConfigNotes(), inlinePool)
}

// recreatingNodeConfig lists what GKE applies by recreating the nodes.
// Source: https://docs.cloud.google.com/kubernetes-engine/docs/concepts/managing-clusters
const recreatingNodeConfig = `machine_type disk_size_gb disk_type boot_disk storage_pools image_type resource_labels
	kubelet_config linux_node_config gcfs_config gvnic confidential_nodes logging_variant containerd_config`

// gkePoolNotes is true of a pool resource and of a cluster's inline pool.
func gkePoolNotes() []change.Note {
	return []change.Note{
		{Paths: "version network_config.network_performance_config", Effect: change.RecreatesNodes},
		{In: "node_config", Paths: recreatingNodeConfig, Effect: change.RecreatesNodes},
		{Paths: "name_prefix", Usual: nothing},
		{Paths: "name", Usual: func(e change.Edit) change.Value {
			prefix := e.Old("name_prefix")
			return unknownIf(!prefix.Known() || strings.HasPrefix(e.After.Text(), cmp.Or(prefix.Text(), "terraform-")), change.Value{})
		}},
		{Paths: "initial_node_count", Usual: func(e change.Edit) change.Value {
			// The provider creates a pool with node_count as its initial size, and that may have been edited since.
			return unknownIf(!e.Old("node_count").Unset(), change.Value{})
		}},
		{In: "network_config", Paths: "additional_node_network_configs", Usual: func(e change.Edit) change.Value {
			return unknownIf(!e.Old("accelerator_network_profile").Unset(), change.Value{})
		}},
	}
}

func gkePoolResourceNotes() []change.Note {
	const networks, profile = "network_config.additional_node_network_configs", "network_config.accelerator_network_profile"
	// The provider keeps unwritten networks only for a profile, from which GKE makes them. google-beta does so from 7.17.
	return []change.Note{{Paths: "network_config " + networks, From: "7.31.0", ReplacesIfLeftOut: func(e change.Edit) bool {
		return len(e.Old(networks).Items()) > 0 && e.Old(profile).Unset() && e.New(profile).Unset()
	}}}
}

// gkeNodeConfigNotes is true of every node_config. The usual values are those of the provider's manual.
func gkeNodeConfigNotes() []change.Note {
	diskTypes := oneOf("pd-balanced", "pd-standard", "hyperdisk-balanced")
	return change.Under("node_config", []change.Note{
		{Paths: "machine_type", Usual: always("e2-medium")},
		{Paths: "service_account", Usual: func(e change.Edit) change.Value {
			return unknownIf(strings.HasSuffix(e.After.Text(), "-compute@developer.gserviceaccount.com"), change.Text("default"))
		}},
		{Paths: "image_type", Usual: always("COS_CONTAINERD")},
		{Paths: "disk_size_gb", Usual: twinOr("boot_disk.size_gb", always("100"))},
		{Paths: "boot_disk.size_gb", Usual: twinOr("disk_size_gb", always("100"))},
		{Paths: "disk_type", Usual: twinOr("boot_disk.disk_type", diskTypes)},
		{Paths: "boot_disk.disk_type", Usual: twinOr("node_config.disk_type", diskTypes)},
		{Paths: "labels metadata taint local_ssd_count", Usual: nothing},
		{Paths: "min_cpu_platform", Usual: func(e change.Edit) change.Value {
			// GKE reports a platform for some AMD machines, such as those of confidential nodes.
			return unknownIf(strings.HasPrefix(e.After.Text(), "AMD") || strings.EqualFold(e.After.Text(), "automatic"), change.Value{})
		}},
		{Paths: "guest_accelerator", Usual: func(e change.Edit) change.Value {
			return unknownIf(mayRunOn(e, bundlesGPUs), change.Value{})
		}},
		{Paths: "guest_accelerator.gpu_driver_installation_config.gpu_driver_version", Usual: oneOf("DEFAULT", "INSTALLATION_DISABLED")},
		{Paths: "oauth_scopes", Usual: usualScopes},

		{Paths: "oauth_scopes", Same: sameScopes},
		{Paths: "guest_accelerator", Same: addsOnlyEmptyAccelerators},
		{Paths: "taint", Same: differsInCloudsTaints},
		{Paths: "metadata", Same: addedByCloud(func(e change.Edit, value change.Value) bool {
			return lastStep(e) == "disable-legacy-endpoints" && value.Is("true")
		})},
		{Paths: "resource_labels", Same: addedByCloud(func(e change.Edit, _ change.Value) bool {
			return strings.HasPrefix(lastStep(e), "goog-gke")
		})},
		{Paths: "labels", Same: addedByCloud(func(e change.Edit, _ change.Value) bool {
			return strings.HasPrefix(lastStep(e), sandboxPrefix)
		})},
		{Paths: "ephemeral_storage_local_ssd_config", Same: addedByCloud(func(e change.Edit, _ change.Value) bool {
			return mayRunOn(e, bundlesSSDs)
		})},
		{Paths: "guest_accelerator.gpu_driver_installation_config", Until: "5.40.0", Same: addedByCloud(func(_ change.Edit, blocks change.Value) bool {
			return blocks.Items()[0].At("gpu_driver_version").MayBe("DEFAULT", "INSTALLATION_DISABLED")
		})},
		// Only google-beta sends this block to GKE. With google no state holds it, and removing it changes nothing.
		{Paths: "host_maintenance_policy", Same: func(e change.Edit) bool { return !e.Deployed && removed(e) }},
		{Paths: "sandbox_config.type", Formerly: "sandbox_type"},
		{Paths: "sandbox_config.type", Same: sameButForCase},
	})
}

func gkeClusterNotes() []change.Note {
	return []change.Note{
		{Paths: "enable_l4_ilb_subsetting enable_fqdn_network_policy", Effect: change.Replaces, When: removed},
		{Paths: "enable_k8s_beta_apis.enabled_apis", Effect: change.Replaces, When: func(e change.Edit) bool {
			return len(lacking(e.After.Texts(), e.Before.Texts())) > 0
		}},
		{Paths: "dns_config.additive_vpc_scope_dns_domain", From: "6.18.0", Effect: change.Replaces, When: func(e change.Edit) bool {
			return e.New("enable_autopilot").Is("true")
		}},

		// The cluster's own node_config and node_version describe its default pool.
		{In: "node_config", Paths: recreatingNodeConfig, Effect: change.RecreatesNodes, Unless: mayLackDefaultPool},
		{Paths: "node_version", Effect: change.RecreatesNodes, Unless: mayLackDefaultPool},
		// These recreate the nodes of all pools, within a maintenance window.
		{Effect: change.RecreatesNodes, Paths: `enable_shielded_nodes network_policy.enabled enable_intranode_visibility
			addons_config.dns_cache_config node_pool_defaults.node_config_defaults.gcfs_config`},

		{Paths: "datapath_provider", Usual: onStandard(oneOf("LEGACY_DATAPATH", "DATAPATH_PROVIDER_UNSPECIFIED"))},
		{Paths: "default_max_pods_per_node", Usual: onStandard(always("110"))},
		{Usual: onStandard(nothing), Paths: `enable_intranode_visibility confidential_nodes.enabled
			node_pool_defaults.node_config_defaults.gcfs_config.enabled master_auth.client_certificate_config.issue_client_certificate`},
		{In: "ip_allocation_policy", Paths: "cluster_secondary_range_name services_secondary_range_name", Usual: func(e change.Edit) change.Value {
			return unknownIf(strings.HasPrefix(e.After.Text(), "gke-"), change.Value{})
		}},
		{Paths: "node_pool", Usual: func(e change.Edit) change.Value {
			// A first inline pool may be one that runs already: the default pool, or one that had a resource.
			return unknownIf(e.New("node_pool.name").MayBe("default-pool", "") || e.Old("remove_default_node_pool").MayBe("true"), change.Value{})
		}},

		// The state's node_config is that of the first pool, whichever that is.
		{Paths: "node_config", Same: func(e change.Edit) bool {
			hasOtherPool := mayBeAutopilot(e) || e.Old("remove_default_node_pool").MayBe("true") || !e.Old("node_pool").Unset()
			return !e.Deployed && e.Before.Unset() && hasOtherPool
		}},
		{Paths: "master_auth.client_certificate_config", Same: addedByCloud(func(_ change.Edit, blocks change.Value) bool {
			return blocks.Items()[0].At("issue_client_certificate").MayBe("false")
		})},
		{Paths: "dns_config", Same: addedByCloud(func(e change.Edit, _ change.Value) bool { return mayBeAutopilot(e) })},
		{Paths: "enable_l4_ilb_subsetting", Until: "7.13.0", Same: addedByCloud(func(e change.Edit, _ change.Value) bool {
			return e.New("ip_allocation_policy.stack_type").Is("IPV4_IPV6")
		})},
	}
}

func mayBeAutopilot(e change.Edit) bool { return e.New("enable_autopilot").MayBe("true") }

func mayLackDefaultPool(e change.Edit) bool {
	return mayBeAutopilot(e) || e.New("remove_default_node_pool").MayBe("true")
}

// onStandard limits a usual value to Standard clusters, as Autopilot has its own.
func onStandard(usual func(change.Edit) change.Value) func(change.Edit) change.Value {
	return func(e change.Edit) change.Value { return unknownIf(mayBeAutopilot(e), usual(e)) }
}

// twinOr gives the usual value of an argument that a second one also sets.
func twinOr(twin string, usual func(change.Edit) change.Value) func(change.Edit) change.Value {
	return func(e change.Edit) change.Value {
		if written := e.Old(twin); !written.Unset() {
			return written
		}
		return usual(e)
	}
}

// These match the machine types that come with GPUs, or may come with local SSDs, which GKE then reports.
const (
	bundlesGPUs = `^[ag]\d`
	bundlesSSDs = `lssd|^(a[2-9]|z\d)`
)

func mayRunOn(e change.Edit, machines string) bool {
	machine := e.Old("machine_type")
	return !machine.Known() || regexp.MustCompile(machines).MatchString(machine.Text())
}

// addsOnlyEmptyAccelerators follows the provider, which ignores further guest_accelerator blocks with a count of 0.
// It does so only in a resource's own node_config, but GKE never reports such a block, so none is a sure change.
func addsOnlyEmptyAccelerators(e change.Edit) bool {
	attached := func(blocks change.Value) (described []string) {
		for _, block := range blocks.Items() {
			if !block.At("count").MayBe("0") {
				described = append(described, block.At("type").Text()+" "+block.At("count").Text())
			}
		}
		return described
	}
	before, after := attached(e.Before), attached(e.After)
	hasEmpty := len(before)+len(after) < len(e.Before.Items())+len(e.After.Items())
	return hasEmpty && slices.Equal(before, after)
}

const sandboxPrefix = "sandbox.gke.io/"

// differsInCloudsTaints tells whether one side only has further taints that GKE sets by itself.
func differsInCloudsTaints(e change.Edit) bool {
	cloudsKeys := []string{"nvidia.com/gpu", "kubernetes.io/arch", "node.kubernetes.io/os", sandboxPrefix + "runtime"}
	spell := func(taints []change.Value) (spelled []string) {
		for _, taint := range taints {
			spelled = append(spelled, taint.At("key").Text()+"="+taint.At("value").Text()+":"+taint.At("effect").Text())
		}
		return spelled
	}
	with, without := withCloudsPart(e)
	own := slices.DeleteFunc(with.Items(), func(taint change.Value) bool { return taint.At("key").Is(cloudsKeys...) })
	return slices.Equal(spell(own), spell(without.Items()))
}
