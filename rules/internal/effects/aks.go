package effects

import (
	_ "embed" // The schemas are embedded.
	"slices"
	"strings"
	"time"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
)

var (
	//go:embed facts/azurerm_kubernetes_cluster_node_pool.txt
	aksPoolSchema string
	//go:embed facts/azurerm_kubernetes_cluster.txt
	aksClusterSchema string
)

const oldestAzurerm = "3.0.0"

func aksPool() *change.Table {
	return change.NewTable(oldestAzurerm, aksPoolSchema, aksSuppressors, aksPoolNotes(), aksPoolResourceNotes())
}

func aksCluster() *change.Table {
	defaultPool := change.Under("default_node_pool", slices.Concat(aksPoolNotes(), aksDefaultPoolNotes()))
	return change.NewTable(oldestAzurerm, aksClusterSchema, aksSuppressors, defaultPool, aksClusterNotes(), aksNetworkNotes())
}

var aksSuppressors = change.Suppressors{"location": sameLocation, "edgezones": sameLocation, "casedifferencev2only": sameButForCase, "rfc3339time": sameInstant}

// aksPoolNotes is true of a pool resource and of a cluster's default pool.
func aksPoolNotes() []change.Note {
	return []change.Note{
		// The schema says that each of these replaces, until the release from which it rotates.
		{Effect: change.Rotates, Paths: `vm_size zones max_pods os_disk_size_gb os_disk_type ultra_ssd_enabled
			vnet_subnet_id pod_subnet_id kubelet_config linux_os_config snapshot_id fips_enabled
			enable_host_encryption host_encryption_enabled enable_node_public_ip node_public_ip_enabled`},
		{Paths: "kubelet_disk_type", From: "4.25.0", Effect: change.Rotates},
		{In: "upgrade_settings", Paths: "drain_timeout_in_minutes undrainable_node_behavior", Effect: change.Replaces, When: removed},

		{Paths: "auto_scaling_enabled", Formerly: "enable_auto_scaling"},
		{Paths: "host_encryption_enabled", Formerly: "enable_host_encryption"},
		{Paths: "node_public_ip_enabled", Formerly: "enable_node_public_ip"},
		{Paths: "kubelet_config.container_log_max_files", Formerly: "container_log_max_line"},
		{Paths: "linux_os_config.transparent_huge_page", Formerly: "transparent_huge_page_enabled"},

		// The number of pods goes by the network plugin, and a managed disk's size by the number of cores.
		{Paths: "max_pods", Usual: oneOf("30", "110", "250")},
		{Paths: "os_disk_size_gb", Usual: func(e change.Edit) change.Value {
			return unknownIf(e.Old("os_disk_type").MayBe("Ephemeral"), oneOf("128", "256", "512", "1024")(e))
		}},
		{Paths: "os_sku", Usual: func(e change.Edit) change.Value {
			return unknownIf(e.Old("os_type").MayBe("Windows"), change.Text("Ubuntu"))
		}},
		{Paths: "kubelet_disk_type", Usual: always("OS")},
		{Paths: "node_labels kubelet_config.container_log_max_files linux_os_config.transparent_huge_page", Usual: nothing},

		{Paths: "gpu_driver", Same: addedByCloud(func(e change.Edit, driver change.Value) bool {
			size := e.Old("vm_size")
			return driver.Is("Install") && (!size.Known() || strings.HasPrefix(strings.ToLower(size.Text()), "standard_n"))
		})},
	}
}

func aksPoolResourceNotes() []change.Note {
	const spotKey = "kubernetes.azure.com/scalesetpriority"
	return append(osSKUNotes(change.Replaces),
		change.Note{Paths: "eviction_policy", Same: addedByCloud(func(e change.Edit, policy change.Value) bool {
			return policy.Is("Delete") && e.Old("priority").MayBe("Spot")
		})},
		change.Note{Paths: "node_labels", Same: addedByCloud(func(e change.Edit, value change.Value) bool {
			return lastStep(e) == spotKey && value.Is("spot")
		})},
		change.Note{Paths: "node_taints", Same: func(e change.Edit) bool {
			with, without := withCloudsPart(e)
			return e.Old("priority").MayBe("Spot") && slices.Equal(lacking([]string{spotKey + "=spot:NoSchedule"}, with.Texts()), without.Texts())
		}},
		// A pool without a subnet gets the default pool's.
		change.Note{Paths: "vnet_subnet_id", Same: addedByCloud(func(change.Edit, change.Value) bool { return true })},
	)
}

func aksDefaultPoolNotes() []change.Note {
	return append(osSKUNotes(change.Rotates),
		change.Note{Paths: "name only_critical_addons_enabled", Effect: change.Rotates},
		change.Note{Paths: "node_taints", Until: "3.86.0", Effect: change.Rotates},
		// A rotation that stopped half way leaves the temporary name in the state, and the next apply finishes it.
		change.Note{Paths: "name", Effect: change.Replaces, Unless: func(e change.Edit) bool {
			return e.New("temporary_name_for_rotation").Is(e.Before.Text())
		}},
	)
}

// osSKUNotes gives the effect of a new os_sku, from which a move between Ubuntu and Azure Linux is exempt.
func osSKUNotes(effect change.Effect) []change.Note {
	leaves := func(suffixes string) func(change.Edit) bool {
		migrates := func(sku change.Value) bool {
			return slices.Contains([]string{"Ubuntu", "AzureLinux"}, strings.TrimRight(sku.Text(), suffixes))
		}
		return func(e change.Edit) bool { return !migrates(e.Before) || !migrates(e.After) }
	}
	return []change.Note{
		{Paths: "os_sku", Until: "3.111.0", Effect: effect},
		{Paths: "os_sku", From: "3.111.0", Until: "4.48.0", Effect: effect, When: leaves("")},
		{Paths: "os_sku", From: "4.48.0", Effect: effect, When: leaves("0123456789")},
	}
}

func aksClusterNotes() []change.Note {
	return []change.Note{
		{Paths: "windows_profile.gmsa api_server_access_profile.subnet_id", Effect: change.Replaces, When: removed},
		{Paths: "oidc_issuer_enabled", From: "4.68.0", Effect: change.Replaces, When: removed},
		{Paths: "custom_ca_trust_certificates_base64", From: "3.79.0", Until: "4.0.0", Effect: change.Replaces, When: removed},
		{Paths: "service_principal.client_id", Effect: change.Replaces, When: func(e change.Edit) bool { return e.Before.Is("", "msi") }},

		// AKS reimages the nodes of all pools for these, and for some of the network's settings.
		// Source: https://learn.microsoft.com/azure/aks/node-disruption-policy
		{Paths: "http_proxy_config custom_ca_trust_certificates_base64", Effect: change.RecreatesNodes},
		{Paths: "node_os_channel_upgrade node_os_upgrade_channel", Effect: change.RecreatesNodes, When: func(e change.Edit) bool {
			return e.Before.Is("Unmanaged") || e.After.Is("Unmanaged")
		}},

		{Paths: "automatic_upgrade_channel", Formerly: "automatic_channel_upgrade"},
		{Paths: "node_os_upgrade_channel", Formerly: "node_os_channel_upgrade"},

		{Paths: "windows_profile.admin_username", Usual: oneOf("azureuser")},
		{Paths: "kubelet_identity.user_assigned_identity_id", Usual: func(e change.Edit) change.Value {
			return unknownIf(strings.HasSuffix(e.After.Text(), "-agentpool"), change.Value{})
		}},
		{Paths: "private_dns_zone_id", Usual: oneOf("System")},
		{Paths: "node_resource_group", Usual: func(e change.Edit) change.Value {
			return unknownIf(strings.HasPrefix(strings.ToUpper(e.After.Text()), "MC_"), change.Value{})
		}},
	}
}

func aksNetworkNotes() []change.Note {
	isOverlay := func(mode change.Value) bool { return !mode.Known() || strings.EqualFold(mode.Text(), "overlay") }
	toCiliumFrom := func(old ...string) func(change.Edit) bool {
		return func(e change.Edit) bool { return e.Before.Is(old...) && e.After.Is("cilium") }
	}
	podRange := func(usual change.Value) func(change.Edit) change.Value {
		return func(e change.Edit) change.Value {
			hasRange := e.Old("network_plugin").Is("kubenet") || strings.EqualFold(e.Old("network_plugin_mode").Text(), "overlay")
			return unknownIf(!hasRange || !e.Old("pod_cidr").Unset() || !e.Old("pod_cidrs").Unset(), usual)
		}
	}
	serviceRange := func(usual change.Value) func(change.Edit) change.Value {
		return func(e change.Edit) change.Value {
			return unknownIf(!e.Old("service_cidr").Unset() || !e.Old("service_cidrs").Unset(), usual)
		}
	}
	return change.Under("network_profile", []change.Note{
		{Paths: "network_plugin", Effect: change.Replaces, Unless: func(e change.Edit) bool {
			return e.Before.Is("kubenet") && e.After.Is("azure") && isOverlay(e.New("network_plugin_mode"))
		}},
		{Paths: "network_plugin_mode", Effect: change.Replaces, When: func(e change.Edit) bool { return !isOverlay(e.After) }},
		{Paths: "pod_cidr pod_cidrs", Effect: change.Replaces, When: wasSet},
		{Paths: "ebpf_data_plane", Effect: change.Replaces, When: wasSet},
		{Paths: "network_data_plane", Until: "4.58.0", Effect: change.Replaces, When: wasSet},
		{Paths: "network_data_plane", From: "4.58.0", Effect: change.Replaces, When: wasSet, Unless: toCiliumFrom("azure")},
		{Paths: "network_policy", Until: "3.108.0", Effect: change.Replaces, Unless: toCiliumFrom("")},
		{Paths: "network_policy", From: "3.108.0", Until: "4.58.0", Effect: change.Replaces, When: wasSet},
		{Paths: "network_policy", From: "4.58.0", Until: "4.59.0", Effect: change.Replaces, When: wasSet, Unless: toCiliumFrom("azure")},
		{Paths: "network_policy", From: "4.59.0", Effect: change.Replaces, When: wasSet, Unless: toCiliumFrom("azure", "calico")},

		{Paths: "network_plugin_mode network_policy network_data_plane ebpf_data_plane", Effect: change.RecreatesNodes},

		{Paths: "network_data_plane", Formerly: "ebpf_data_plane"},
		// Only older releases accept these in another case, and AKS always reported its own.
		{Paths: "network_plugin_mode load_balancer_sku", Same: sameButForCase},
		{Paths: "network_data_plane", Same: func(e change.Edit) bool { return bothAmong(e, "", "azure") }},
		// Without the block, a newer AKS chooses overlay by itself.
		{Paths: "network_plugin_mode", Same: func(e change.Edit) bool { return !e.Deployed && e.Old("network_profile").Unset() }},

		// AKS chose kubenet or overlay. Any third way replaces the cluster from both.
		{Paths: "network_plugin", Usual: func(e change.Edit) change.Value {
			return unknownIf(e.After.Is("kubenet") || isOverlay(e.New("network_plugin_mode")), change.Value{})
		}},
		{Paths: "network_data_plane", Usual: always("azure")},
		{Paths: "network_policy", Usual: func(e change.Edit) change.Value {
			return unknownIf(e.Old("network_data_plane").MayBe("cilium") || e.Old("ebpf_data_plane").MayBe("cilium"), change.Value{})
		}},
		{Paths: "ip_versions", Usual: func(change.Edit) change.Value { return change.ListOf("IPv4") }},
		{Paths: "pod_cidr", Usual: podRange(change.Text("10.244.0.0/16"))},
		{Paths: "service_cidr", Usual: serviceRange(change.Text("10.0.0.0/16"))},
		{Paths: "dns_service_ip", Usual: serviceRange(change.Text("10.0.0.10"))},
	})
}

func sameLocation(e change.Edit) bool {
	return strings.EqualFold(strings.ReplaceAll(e.Before.Text(), " ", ""), strings.ReplaceAll(e.After.Text(), " ", ""))
}

func sameInstant(e change.Edit) bool {
	before, beforeErr := time.Parse(time.RFC3339, e.Before.Text())
	after, afterErr := time.Parse(time.RFC3339, e.After.Text())
	return beforeErr == nil && afterErr == nil && before.Equal(after)
}
