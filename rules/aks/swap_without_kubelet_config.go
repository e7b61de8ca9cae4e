package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

var swapWithoutKubeletConfig = lint.Rule{
	Name: poolType + "_swap_without_kubelet_config",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		const kubelet = "kubelet_config"
		config := pool.Nested("linux_os_config")
		swap := config.Argument("swap_file_size_mb")
		if !swap.Above(0).Yes() || !pool.Nested(kubelet).Exists().No() {
			return
		}
		// The new block would rotate the pool of an instance or a caller that has no swap file.
		alwaysSwaps := config.Static() && swap.Constant() && !swap.Ignored()
		const fault = "fails at apply: %s needs a kubelet_config. "
		pass.Report(pool, swap, fault+"Add kubelet_config { cpu_cfs_quota_enabled = true }.", lint.Setting(swap)).
			AtResourceIf(!pool.Writes(kubelet)).
			ForCaller(swap, fault+"The module has none, so set %s to %s.", lint.Setting(swap), lint.Key(swap), lint.Null(swap)).
			Unsafe("the pool may be rotated",
				edit.AddBlock(pool.Block, kubelet, kubelet+" {\ncpu_cfs_quota_enabled = true\n}").If(alwaysSwaps))
	}),
}
