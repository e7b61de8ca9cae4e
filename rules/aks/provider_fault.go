package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var providerFault = lint.Rule{
	Name:  poolType + "_provider_fault",
	Harm:  lint.Surprises,
	Check: checkPools(providerFaults),
}

var rotationLosesSetting = lint.Rule{
	Name:  poolType + "_rotation_loses_setting",
	Harm:  lint.Replaces,
	Check: restrict.OnPools(cloud.InlinePools, rotationFaults),
}

const hostEncryption = "enable_host_encryption|host_encryption_enabled"

func providerFaults() []restrict.Row {
	spot := restrict.Is("priority", "Spot")
	return []restrict.Row{
		{
			In:        []restrict.Span{{From: "4.0.0", FixedIn: "4.0.1"}},
			AtVersion: true,
			Source:    providerRepo + "pull/27164",
			When:      []restrict.Condition{restrict.Given(pools.Pool.IsResource)},
			Message:   "crashes when it creates or updates a node pool.",
			Severity:  lint.Error,
			Harm:      lint.Fails,
		},
		{
			In:      []restrict.Span{{From: "4.0.0", FixedIn: "4.1.0"}},
			Source:  providerRepo + "pull/27218",
			When:    []restrict.Condition{restrict.Is("host_encryption_enabled", "true"), ofDefaultPool()},
			Message: "gets public IPs in place of encryption: azurerm 4.0 mixes up {host_encryption_enabled:key}.",
		},
		{
			In:      []restrict.Span{{From: "4.0.0", FixedIn: "4.1.0"}},
			Source:  providerRepo + "pull/27218",
			When:    []restrict.Condition{restrict.Is("node_public_ip_enabled", "true"), restrict.Is("host_encryption_enabled", "false", restrict.Unset), ofDefaultPool()},
			Message: "gets no public IPs: azurerm 4.0 does not send {node_public_ip_enabled}.",
		},
		{
			In:      []restrict.Span{{From: "3.36.0", FixedIn: "3.100.0"}},
			Source:  providerRepo + "pull/25644",
			When:    []restrict.Condition{runsWindows(), restrict.Is("windows_profile", restrict.Unset)},
			Message: "is replaced by every apply once AKS reports a windows_profile, which this provider version takes for a change.",
			Harm:    lint.Replaces,
		},
		{
			// The reports start with 3.106. Whether older releases drift too is not known.
			In:      []restrict.Span{{From: "3.106.0", FixedIn: "3.111.0"}},
			Source:  providerRepo + "pull/26541",
			When:    []restrict.Condition{spot, restrict.Is(upgradeSettings, restrict.Unset)},
			Message: "shows an update in every plan: this provider version takes a Spot pool's empty upgrade_settings for a change.",
			Harm:    lint.Drifts,
		},
		{
			In:       []restrict.Span{{From: emptySurgeRefused, FixedIn: surgeCheckedAtPlan}},
			Source:   providerRepo + "pull/31129",
			When:     []restrict.Condition{restrict.Set(upgradeSettings), spot, restrict.Is(maxSurge+"|"+maxUnavailable, restrict.Unset)},
			Message:  "fails to plan: this provider version demands a max_surge in upgrade_settings, which a Spot pool cannot have.",
			Severity: lint.Error,
			Harm:     lint.Fails,
		},
	}
}

// rotationFaults lists what the provider leaves out of the pool that it makes in a rotation of the default pool.
func rotationFaults() []restrict.Row {
	const (
		firstRotation = "3.47.0"
		source        = providerCode + "kubernetes_nodepool.go"
		replaces      = " in a rotation, and the next apply replaces the cluster."
		unfixed       = " Remove {temporary_name_for_rotation:key}."
	)
	lost := func(setting restrict.Condition, message, source string, span restrict.Span) restrict.Row {
		rotates := restrict.Where(rotationName, pools.IsSet)
		return restrict.Row{In: []restrict.Span{span}, Source: source, When: []restrict.Condition{setting, rotates}, Message: message}
	}
	until := func(release string) restrict.Span { return restrict.Span{From: firstRotation, FixedIn: release} }
	return []restrict.Row{
		lost(restrict.Is(hostEncryption, "true"), "loses {enable_host_encryption:key}"+replaces, providerRepo+"pull/21379", until("3.52.0")),
		lost(restrict.IsOtherThan("os_sku", "Ubuntu"), "loses {os_sku}"+replaces, providerRepo+"pull/21976", until("3.59.0")),
		lost(restrict.Is("ultra_ssd_enabled", "true"), "loses {ultra_ssd_enabled:key} in a rotation, and is rebuilt by the next apply.", source, until("3.68.0")),
		lost(restrict.Set("capacity_reservation_group_id"), "loses {capacity_reservation_group_id:key}"+replaces, providerRepo+"pull/30654", until("4.60.0")),
		lost(restrict.Set("host_group_id"), "loses {host_group_id:key}"+replaces+unfixed, source, restrict.Span{From: firstRotation}),
		// AKS fills in "Install" by itself.
		lost(restrict.Is("gpu_driver", "None"), "loses {gpu_driver}"+replaces+unfixed, source, restrict.Span{From: firstRotation}),
	}
}
