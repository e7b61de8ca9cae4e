package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var settingWithoutEffect = lint.Rule{
	Name:  poolType + "_setting_without_effect",
	Harm:  lint.Surprises,
	Check: checkPools(settingsWithoutEffect),
}

func settingsWithoutEffect() []restrict.Row {
	return []restrict.Row{
		unsentZero("linux_os_config.sysctl_config", "vm_swappiness"),
		unsentZero("linux_os_config.sysctl_config", "vm_vfs_cache_pressure"),
		unsentZero("kubelet_config", "image_gc_low_threshold"),
		unsentZero("kubelet_config", "image_gc_high_threshold"),
		{
			Source:  poolManual,
			When:    []restrict.Condition{restrict.Set(nodeNetworkProfile + ".application_security_group_ids"), restrict.Is(nodeNetworkProfile+"."+hostPorts, restrict.Unset)},
			Message: "does not join the groups in {application_security_group_ids:key}: AKS ignores them without a host port. Add an allowed_host_ports block.",
		},
		{
			Source:  manual + "auto-upgrade-node-os-image",
			When:    []restrict.Condition{runsWindows(), restrict.Is("cluster.node_os_channel_upgrade|cluster.node_os_upgrade_channel", "SecurityPatch")},
			Message: `gets no OS patches: the cluster's {node_os_upgrade_channel} does not support Windows. Use "NodeImage", which reimages all nodes.`,
		},
	}
}

func unsentZero(block, name string) restrict.Row {
	return restrict.Row{
		Source:  poolCode,
		When:    []restrict.Condition{restrict.Is(block+"."+name, "0")},
		Message: "keeps the default in place of {" + name + "}, as the provider sends no 0. Use 1, which rotates a deployed pool.",
	}
}
