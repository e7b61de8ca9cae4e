// Package aks holds the rules for azurerm_kubernetes_cluster_node_pool and for a cluster's
// default_node_pool.
package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/common"
)

// Facts describes AKS to the rules that both clouds have.
var Facts = common.Facts{
	Cloud:            cloud,
	RotationHarm:     lint.Replaces,
	RotationSeverity: lint.Warning,
	WayToNewName:     "give the name a generated suffix",
	OftenIgnored: map[string][]string{
		defaultPool:     {"node_count", "min_count", "max_count", "node_labels", "orchestrator_version", "tags", upgradeSettings, nodeSubnet},
		upgradeSettings: {"max_surge", "drain_timeout_in_minutes", "node_soak_duration_in_minutes"},
	},
}

// Rules lists the rules that only this cloud has. Of two fixes that collide, the earlier rule's is made first.
func Rules() []lint.Rule {
	return []lint.Rule{
		leftBehindByUpgrade,
		spotMissingEvictionPolicy,
		nodeCountWithAutoscaling,
		missingVnetSubnetID,
		missingGPUDriver,
		missingUpgradeSettings,
		spotMissingTaintOrLabel,
		rotationNameConflict,
		conflictingAutoscalingLimits,
		limitsWithoutAutoscaling,
		versionWithAutoUpgrade,
		conflictingUpgradeSettings,
		missingRotationName,
		rejectedName,
		spotSettingsWithoutSpot,
		unusableSystemPool,
		malformedTaint,
		reservedKey,
		osMismatch,
		versionSkew,
		windowsWithoutAzureCNI,
		swapWithoutKubeletConfig,
		ephemeralDiskWithDeallocate,

		subnetInServiceCIDR,
		subnetTooSmall,
		ephemeralDiskDoesNotFit,
		subnetDelegation,
		mixedSubnets,
		emptySysctlConfig,
		subnetByPosition,
		emptyNetworkProfile,

		conflictingArguments,
		settingWithoutEffect,
		rotationLosesSetting,
		providerFault,
		valueOutOfRange,
		unsupportedByVMSize,
		racesClusterUpdate,
	}
}
