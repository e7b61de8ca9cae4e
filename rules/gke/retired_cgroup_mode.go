package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var retiredCgroupMode = lint.Rule{
	Name: poolType + "_retired_cgroup_mode",
	Harm: lint.FailsLater,
	Fix:  lint.UnsafeFix,
	Check: func(pass *lint.Pass) {
		checkPoolCgroups(pass)
		checkClusterCgroups(pass)
	},
}

var checkPoolCgroups, checkClusterCgroups = onPools(cgroupV1In("node_config")), onClusters(cgroupV1In("node_pool_auto_config"))

func cgroupV1In(block string) restrict.Table {
	mode := block + ".linux_node_config.cgroup_mode"
	return only(restrict.Row{
		Source:  providerSource,
		When:    when(is(mode, "CGROUP_MODE_V1")),
		Message: `fails from GKE 1.35 on, which refuses {cgroup_mode}. Set it to "CGROUP_MODE_V2".`,
		Fix:     restrict.Fix{Path: mode, Value: `"CGROUP_MODE_V2"`, Check: "its pods run on cgroup v2"},
	})
}
