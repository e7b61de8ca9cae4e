package gke

import (
	"testing"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict/restricttest"
)

func TestEveryRowHasACase(t *testing.T) {
	for rule, table := range map[string]restrict.Table{
		conflictingPoolArguments.Name:    poolConflicts,
		conflictingClusterArguments.Name: clusterConflicts,
		unsupportedByMachineType.Name:    machineRows,
		poolValueOutOfRange.Name:         poolRanges,
		clusterValueOutOfRange.Name:      clusterRanges,
		poolProviderFault.Name:           poolFaults,
		clusterProviderFault.Name:        clusterFaults,
	} {
		t.Run(rule, func(t *testing.T) { restricttest.EveryRowHasACase(t, rule, table) })
	}
}
