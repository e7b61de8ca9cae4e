package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/common"
)

var isReservedLabel = matches(`^(kubernetes\.io|k8s\.io|node-role\.kubernetes\.io)/`)

var reservedMetadata = []string{
	"cluster-location", "cluster-name", "cluster-uid", "common-psm1", "configure-sh", "containerd-configure-sh",
	"disable-address-manager", "gci-ensure-gke-docker", "gci-metrics-enabled", "gci-update-strategy", "install-ssh-psm1",
	"instance-template", "k8s-node-setup-psm1", "kube-env", "startup-script", "user-data", "user-profile-psm1",
	"windows-startup-script-ps1",
}

var reservedKey = lint.Rule{
	Name: poolType + "_reserved_key",
	Harm: lint.Fails,
	Check: lint.Each(nodeConfigs, func(pass *lint.Pass, config nodeConfig) {
		labels, metadata := config.Argument("labels"), config.Argument("metadata")
		common.ReportReserved(pass, config.pool, labels, common.CertainKeys(labels.Expr), isReservedLabel)
		common.ReportReserved(pass, config.pool, metadata, common.CertainKeys(metadata.Expr), isReservedMetadata)
	}),
}

func isReservedMetadata(key string) bool { return slices.Contains(reservedMetadata, key) }
