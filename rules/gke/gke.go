// Package gke holds the rules for google_container_node_pool and google_container_cluster.
package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/common"
)

// Facts describes GKE to the rules that both clouds have.
var Facts = common.Facts{
	Cloud:            cloud,
	ClusterRules:     true,
	RotationHarm:     lint.Surprises,
	RotationSeverity: lint.Notice,
	WayToNewName:     "use name_prefix in place of name",
	JudgesSuffix:     true,
	OftenIgnored: map[string][]string{
		"node_config": {"labels", "resource_labels", "metadata", "tags", "taint", "oauth_scopes", "kubelet_config", "guest_accelerator"},
		"autoscaling": {"min_node_count", "max_node_count", "total_min_node_count", "total_max_node_count", "location_policy"},
		"node_pool":   {"node_count", "initial_node_count", "version"},
	},
}

// Rules lists the rules that only this cloud has. Of two fixes that collide, the earlier rule's is made first.
func Rules() []lint.Rule {
	return []lint.Rule{
		lastLabelRemoved,
		unignoredInitialNodeCount,
		nodeCountWithAutoscaling,
		missingLocation,
		missingLegacyEndpointsMetadata,
		versionWithAutoUpgrade,
		managementWithReleaseChannel,
		locationMismatch,
		missingClusterDependency,
		conflictingNodeCounts,
		rejectedName,
		conflictingAutoscalingLimits,
		emptyStart,
		fuzzyVersion,
		dockerImageType,
		reservedKey,
		gkeMetadataWithoutWorkloadIdentity,
		conflictingUpgradeSettings,
		clusterByName,

		nodeConfigWithoutDefaultPool,
		networkPolicySingleToggle,
		mixedNodePools,
		noReleaseChannel,
		inlineNodePool,
		removeDefaultWithInlinePool,
		autopilotNodeConfig,
		missingInitialPool,
		networkPolicyWithDataplaneV2,
		telemetryServiceConflict,
		variableInitialNodeCount,
		unusableNodeVersion,
		privateEndpointWithoutAuthorizedNetworks,
		conflictingNodeLocations,
		maintenanceTimeNotUTC,
		missingAutoprovisioningLimits,
		networkPolicyWithoutAddon,

		undeclaredBundledSSD,
		networkConfigWithoutPrivateNodes,
		unsupportedDiskType,
		kubeletConfigWithoutCFSQuota,
		incompleteOAuthScopes,
		queuedProvisioningWithReservation,
		projectMismatch,
		rejectedPoolLabel,
		conflictingPoolLocations,
		conflictingPoolArguments,
		unsupportedByMachineType,
		poolValueOutOfRange,
		poolProviderFault,
		crashingEmptyBlock,
		retiredCgroupMode,
		workloadPoolUsedBeforeCreation,
		rejectedClusterLabel,
		autopilotConflict,
		conflictingIPRanges,
		privateEndpointWithPublicNetwork,
		subsettingForcedOn,
		retiredTelemetry,
		alphaWithNodeManagement,
		conflictingClusterArguments,
		clusterValueOutOfRange,
		rejectedClusterName,
		clusterProviderFault,
		inlinePoolNodeLocations,
		switchCannotTurnOff,
		versionOutsideChannel,
		autoConfigWithoutProvisioning,
	}
}
