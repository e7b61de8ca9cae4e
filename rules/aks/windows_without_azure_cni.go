package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

var windowsWithoutAzureCNI = lint.Rule{
	Name:     poolType + "_windows_without_azure_cni",
	Harm:     lint.Fails,
	Severity: lint.Error,
	Check: func(pass *lint.Pass) {
		for _, pool := range poolResources(pass.Module) {
			if !pool.windows().Yes() {
				continue
			}
			cluster, ok := pool.Cluster()
			if !ok {
				continue
			}
			network := cluster.Nested("network_profile")
			plugin, dataPlane := network.Argument("network_plugin"), eitherSpelling(network, "ebpf_data_plane", "network_data_plane")
			if plugin.Is("kubenet", "none").Yes() || dataPlane.Is("cilium").Yes() {
				pass.Report(pool.Argument("os_type"), "%s is refused at apply, because Windows pools need a cluster on Azure CNI without Cilium. "+
					"Use another cluster, or change this one's network_profile, which may replace it.", pool).Because(plugin, dataPlane)
			}
		}
	},
}
