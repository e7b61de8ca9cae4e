package aks

import (
	"net/netip"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

// These are paths from a pool to its cluster's network.
const (
	networkPlugin = "cluster.network_profile.network_plugin"
	pluginMode    = "cluster.network_profile.network_plugin_mode"
	outboundType  = "cluster.network_profile.outbound_type"
	podCIDR       = "cluster.network_profile.pod_cidr"
)

// networkConflicts are the rows of conflicting_arguments about a pool's addresses and its cluster's network.
func networkConflicts() []restrict.Row {
	basicBalancer := restrict.Is("cluster.network_profile.load_balancer_sku", "basic")
	return []restrict.Row{
		{
			Source:  providerRepo + "blob/main/website/docs/r/kubernetes_cluster.html.markdown",
			When:    []restrict.Condition{restrict.Set("zones"), basicBalancer},
			Message: `fails at apply: {zones:key} do not work with the cluster's {load_balancer_sku}. Remove the zones, or use "standard".`,
		},
		{
			Source:  manual + "create-node-pools",
			When:    []restrict.Condition{ofResource(), basicBalancer},
			Message: `fails at apply: a cluster with {load_balancer_sku} can have only its default pool. Use a cluster with "standard".`,
		},
		{
			Source:  manual + "nat-gateway",
			When:    []restrict.Condition{restrict.Is("windows_profile.outbound_nat_enabled", "false"), restrict.Is(outboundType, "loadBalancer", restrict.Unset)},
			Message: "fails at apply: {outbound_nat_enabled} needs a cluster whose outbound_type is a NAT gateway or your own routes. Set {outbound_nat_enabled:key} to true.",
		},
		{
			Source:  manual + "nat-gateway",
			When:    []restrict.Condition{restrict.Set(nodeSubnet), ofDefaultPool(), restrict.Is(outboundType, "managedNATGateway")},
			Message: `fails at apply: {outbound_type} does not work in your own subnet. Use "userAssignedNATGateway", and attach a gateway to the subnet.`,
		},
		{
			Source:  manual + "egress-outboundtype",
			When:    []restrict.Condition{restrict.Is(outboundType, "userDefinedRouting", "userAssignedNATGateway"), ofDefaultPool(), restrict.Is(nodeSubnet, restrict.Unset)},
			Message: "fails at apply: {outbound_type} needs nodes in a subnet of your own. Set {vnet_subnet_id:key}.",
		},
		{
			Source:  manual + "concepts-network-azure-cni-pod-subnet",
			When:    []restrict.Condition{restrict.Set(podSubnet), restrict.Is(networkPlugin, "kubenet", "none")},
			Message: "fails at apply: {pod_subnet_id:key} needs Azure CNI, and the cluster has {network_plugin}. Remove {pod_subnet_id:key}.",
		},
		{
			Source:  manual + "concepts-network-azure-cni-overlay",
			When:    []restrict.Condition{restrict.Set(podSubnet), restrict.Is(pluginMode, "overlay")},
			Message: "fails at apply: with the cluster's {network_plugin_mode}, pods take no addresses from a subnet. Remove {pod_subnet_id:key}.",
		},
		{
			Source:  manual + "configure-azure-cni-dynamic-ip-allocation",
			When:    []restrict.Condition{restrict.Set(podSubnet), ofDefaultPool(), restrict.Is(nodeSubnet, restrict.Unset)},
			Message: "fails at apply: it has a subnet for pods and none for nodes. Set {vnet_subnet_id:key} to another subnet of that network.",
		},
		{
			Source:  providerCode + "kubernetes_cluster_validate.go",
			When:    []restrict.Condition{restrict.Set(podCIDR), ofDefaultPool(), restrict.Is(networkPlugin, "azure"), restrict.Is(pluginMode, restrict.Unset)},
			Message: `fails at apply: under {network_plugin}, pods use {pod_cidr:key} only with an overlay. Set {network_plugin_mode:key} to "overlay".`,
		},
		{
			Source:  manual + "concepts-network-cni-overview",
			When:    []restrict.Condition{restrict.Where(podCIDR, overlapsReservedRange), ofDefaultPool()},
			Message: `fails at apply: {pod_cidr} overlaps a range that AKS reserves. Use another, such as "10.244.0.0/16".`,
		},
		{
			Source:  manual + "concepts-network-azure-cni-overlay",
			When:    []restrict.Condition{restrict.Pair(podCIDR, nodeSubnet, overlapsSubnet), restrict.Is(networkPlugin, "azure", "kubenet")},
			Message: "fails at apply: the cluster's {pod_cidr} overlaps the subnet of its nodes. Use a range outside the virtual network.",
		},
		doubtful(restrict.Row{
			Source: manual + "concepts-network-cni-overview",
			When: []restrict.Condition{restrict.Where(nodeSubnet, func(id module.Argument) bool {
				_, found := subnetIn(id).overlap(reservedRanges()...)
				return found
			})},
			Message: "its subnet overlaps 169.254.0.0/16, 172.30.0.0/15 or 192.0.2.0/24, which AKS reserves. Use a subnet outside them.",
		}),
		doubtful(restrict.Row{
			Source:  poolManual,
			When:    []restrict.Condition{restrict.Set("node_public_ip_prefix_id"), restrict.Is("enable_node_public_ip|node_public_ip_enabled", "false")},
			Message: "it has {node_public_ip_prefix_id:key} with {node_public_ip_enabled}. Set the prefix to null, or turn public IPs on.",
		}),
	}
}

func reservedRanges() []netip.Prefix {
	return ipv4Ranges("169.254.0.0/16", "172.30.0.0/15", "192.0.2.0/24")
}

func overlapsReservedRange(cidr module.Argument) bool {
	return slices.ContainsFunc(ipv4Ranges(cidr.TextOr("")), func(own netip.Prefix) bool { return slices.ContainsFunc(reservedRanges(), own.Overlaps) })
}

func overlapsSubnet(cidr, subnetID module.Argument) bool {
	_, found := subnetIn(subnetID).overlap(ipv4Ranges(cidr.TextOr(""))...)
	return found
}
