package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

var kubeletConfigWithoutCFSQuota = lint.Rule{
	Name: poolType + "_kubelet_config_without_cfs_quota",
	Harm: lint.Surprises,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(nodeConfigs, func(pass *lint.Pass, config nodeConfig) {
		kubelet := config.Nested("kubelet_config").IfPresent()
		if !kubelet.Exists().Yes() || cloud.Versions(config.Block).MayBeAtLeast("7.6.0") {
			return
		}
		if quota := kubelet.Argument("cpu_cfs_quota"); quota.Missing() && config.lasts() {
			pass.Report(config.pool, placeOfAbsent(quota), "enforces no CPU limits: before 7.6, the provider turns them off in kubelet_config. Set %s to true.",
				lint.Key(quota)).AtResourceIf(quota.Literal()).
				Unsafe("nodes may be recreated", edit.Set(quota, "true").If(quota.Literal()))
		}
	}),
}
