package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

var swapWithoutKubeletConfig = lint.Rule{
	Name:     poolType + "_swap_without_kubelet_config",
	Harm:     lint.Fails,
	Severity: lint.Error,
	Check: func(pass *lint.Pass) {
		for _, pool := range allPools(pass.Module) {
			swap := pool.Nested("linux_os_config").Argument("swap_file_size_mb")
			if swap.Above(0).Yes() && pool.Nested("kubelet_config").Exists().No() {
				pass.Report(swap, "%s is refused at apply, because a swap file needs the kubelet's failSwapOn off, which the provider sends only "+
					"with a kubelet_config block. Add one with at least one setting; that rotates a deployed pool.", pool)
			}
		}
	},
}
