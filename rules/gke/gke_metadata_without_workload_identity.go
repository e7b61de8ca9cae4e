package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var gkeMetadataWithoutWorkloadIdentity = lint.Rule{
	Name: poolType + "_gke_metadata_without_workload_identity",
	Harm: lint.Fails,
	Check: onPools(only(restrict.Row{
		Source:  providerManual,
		When:    when(is("node_config.workload_metadata_config.mode", "GKE_METADATA"), given(lacksWorkloadIdentity)),
		Message: `fails at apply: {mode} needs Workload Identity. Set its cluster's workload_identity_config.workload_pool to "PROJECT_ID.svc.id.goog".`,
	})),
}
