package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var conflictingClusterArguments = lint.Rule{
	Name:  clusterType + "_conflicting_arguments",
	Harm:  lint.Fails,
	Check: onClusters(clusterConflicts),
}

const channelsManual = gkeManual + "concepts/release-channels"

func clusterConflicts() []restrict.Row {
	return slices.Concat(provisioningConflicts(), networkConflicts(), addonConflicts())
}

func provisioningConflicts() []restrict.Row {
	needsSurge := func(setting string) restrict.Row {
		const settings = "cluster_autoscaling.auto_provisioning_defaults.upgrade_settings."
		return restrict.Row{
			Source:  providerSource,
			When:    when(isSet(settings+setting), isOther(settings+"strategy", "SURGE")),
			Message: "fails at plan: auto-provisioning has {" + setting + `} with {strategy}. Remove the number, or use "SURGE".`,
		}
	}
	outsideExtended := func(asked restrict.Condition, what string) restrict.Row {
		return unsupported(restrict.Row{
			Source:  channelsManual,
			When:    when(is("release_channel.channel", "EXTENDED"), asked),
			Message: "has {channel}, which does not support " + what + `. Set {channel:key} to "STABLE".`,
		})
	}
	return []restrict.Row{
		{
			Source: providerSource,
			When: when(whereBeside("node_pool_auto_config.network_tags.tags", "cluster_autoscaling.enabled", func(tags, provisioning module.Argument) bool {
				return hasItems(tags) && provisioning.True().No()
			}), isOff("enable_autopilot")),
			Message: "fails at apply: the {tags:key} in node_pool_auto_config need auto-provisioning. Remove them, or turn cluster_autoscaling on.",
		},
		needsSurge("max_surge"),
		needsSurge("max_unavailable"),
		{
			Source:  providerSource,
			When:    when(isOn("skip_node_pool_refresh"), isSet("node_pool")),
			Message: "fails at plan: {skip_node_pool_refresh} does not work with node_pool blocks. Remove that argument.",
		},
		{
			Source:  gcloudSource,
			When:    when(isSet("node_pool_defaults.node_config_defaults.insecure_kubelet_readonly_port_enabled"), isOn("enable_autopilot")),
			Message: "fails at apply: Autopilot refuses a kubelet setting in node_pool_defaults. Move it to node_pool_auto_config.node_kubelet_config.",
		},
		outsideExtended(isOn("enable_autopilot"), "Autopilot"),
		outsideExtended(isSet("enable_k8s_beta_apis.enabled_apis"), "beta APIs"),
		outsideExtended(isOn("addons_config.config_connector_config.enabled"), "Config Connector"),
	}
}

func networkConflicts() []restrict.Row {
	const additiveDomain = "dns_config.additive_vpc_scope_dns_domain"
	needsDataplaneV2 := func(source string, asked restrict.Condition, what string) restrict.Row {
		return restrict.Row{
			Source:  source,
			When:    when(asked, is("datapath_provider", "LEGACY_DATAPATH", restrict.Unset), isOff("enable_autopilot")),
			Message: "fails at apply: " + what + ` needs Dataplane V2. Turn it off, or replace the cluster with {datapath_provider:key} = "ADVANCED_DATAPATH".`,
		}
	}
	routes := is("networking_mode", "ROUTES")
	return []restrict.Row{
		{
			Source: providerManual,
			When: when(where("private_cluster_config.master_ipv4_cidr_block", func(addresses module.Argument) bool {
				network, known := ipv4Range(addresses)
				return known && network.Bits() != 28
			}), isOn("private_cluster_config."+privateNodes)),
			Message: "fails at apply: {master_ipv4_cidr_block} is not a /28. Give the control plane a range of that size.",
		},
		{
			Source:  gcloudSource,
			When:    when(isSet("default_max_pods_per_node"), routes),
			Message: "fails at apply: {default_max_pods_per_node} needs a VPC-native cluster, not {networking_mode}. Remove one of them.",
		},
		{
			Source:  gcloudSource,
			When:    when(isOn("default_snat_status.disabled"), routes),
			Message: "fails at apply: turning the default SNAT off needs a VPC-native cluster, not {networking_mode}. Set {disabled:key} to false.",
		},
		{
			Source:  providerManual,
			When:    when(isSet(additiveDomain), isOff("enable_autopilot"), is("dns_config.cluster_dns", restrict.Unset, "PROVIDER_UNSPECIFIED", "PLATFORM_DEFAULT", "KUBE_DNS")),
			Message: `fails at apply: {additive_vpc_scope_dns_domain} needs Cloud DNS. Set {cluster_dns:key} to "CLOUD_DNS".`,
		},
		{
			Source:  providerManual,
			When:    when(isSet(additiveDomain), isOff("enable_autopilot"), is("dns_config.cluster_dns_scope", "VPC_SCOPE")),
			Message: `fails at apply: {additive_vpc_scope_dns_domain} rules out {cluster_dns_scope}. Set that to "CLUSTER_SCOPE".`,
		},
		needsDataplaneV2(gkeManual+"concepts/alias-ips", is("ip_allocation_policy.stack_type", "IPV4_IPV6"), "dual-stack networking"),
		needsDataplaneV2(fabricModule, isOn("enable_fqdn_network_policy"), "FQDN network policy"),
	}
}

func addonConflicts() []restrict.Row {
	needsIdentity := func(source, path, what string) restrict.Row {
		return restrict.Row{
			Source:  source,
			When:    when(isOn(path), given(lacksWorkloadIdentity)),
			Message: "fails at apply: " + what + ` needs Workload Identity. Set workload_identity_config.workload_pool to "PROJECT_ID.svc.id.goog".`,
		}
	}
	needsSystem := func(block string) restrict.Row {
		return restrict.Row{
			Source: fabricModule,
			When: when(where(block+".enable_components", func(list module.Argument) bool {
				components, complete := list.Texts()
				return complete && len(components) > 0 && !slices.Contains(components, "SYSTEM_COMPONENTS")
			})),
			Message: "fails at apply: the other components of " + block + ` need the system's. Add "SYSTEM_COMPONENTS" to {enable_components:key}.`,
		}
	}
	return []restrict.Row{
		{
			Source:  providerManual,
			When:    when(isOn("addons_config.slurm_operator_config.enabled"), isOn("enable_autopilot")),
			Message: "fails at apply: the Slurm operator does not run with {enable_autopilot}. Turn one of them off.",
		},
		needsIdentity(gcloudSource, "addons_config.config_connector_config.enabled", "Config Connector"),
		needsIdentity(quotedRefusal, "addons_config.gcs_fuse_csi_driver_config.enabled", "the Cloud Storage FUSE driver"),
		needsIdentity(apiReference, "mesh_certificates.enable_certificates", "mesh_certificates"),
		needsIdentity(providerManual, "workload_alts_config.enable_alts", "ALTS"),
		{
			Source: providerSource,
			When: when(isSet("workload_identity_config"), given(func(c pools.Pool) bool {
				identity := c.Nested("workload_identity_config")
				return identity.Static() && len(identity.Settings()) == 0
			}), isOff("enable_autopilot")),
			Message:  `has no Workload Identity, as an empty workload_identity_config turns nothing on. Set workload_pool to "PROJECT_ID.svc.id.goog" in it.`,
			Severity: lint.Warning, Harm: lint.Surprises,
		},
		{
			Source:  gcloudSource,
			When:    when(is("addons_config.cloudrun_config.disabled", "false"), isOn("addons_config.http_load_balancing.disabled")),
			Message: "fails at apply: the Cloud Run add-on needs http_load_balancing. Set {http_load_balancing.disabled:key} to false there.",
		},
		needsSystem("logging_config"),
		needsSystem("monitoring_config"),
		{
			Source:  gcloudSource,
			When:    when(is("monitoring_config.managed_prometheus.auto_monitoring_config.scope", "ALL"), is("monitoring_config.managed_prometheus.enabled", "false")),
			Message: "fails at apply: auto_monitoring_config needs managed_prometheus, which has {enabled}. Set that to true.",
		},
	}
}

// lacksWorkloadIdentity tells whether a pool's cluster is in view and sure to have no identity pool. Autopilot always has one.
func lacksWorkloadIdentity(pool pools.Pool) bool {
	cluster, ok := clusterOf(pool)
	if !ok || !cluster.autopilot().No() {
		return false
	}
	identity := cluster.Nested("workload_identity_config")
	name := identity.Argument("workload_pool")
	// Before 4.0, identity_namespace did the job of workload_pool.
	return !name.Ignored() && (identity.Exists().No() || !identity.Writes("identity_namespace") && (name.Missing() || name.Is("").Yes()))
}
