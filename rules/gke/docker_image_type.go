package gke

import (
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// successorImages maps each image type that GKE no longer creates pools with to the one that it offers.
var successorImages = map[string]string{
	"COS":                    "COS_CONTAINERD",
	"UBUNTU":                 "UBUNTU_CONTAINERD",
	"WINDOWS_LTSC":           "WINDOWS_LTSC_CONTAINERD",
	"WINDOWS_SAC":            "WINDOWS_LTSC_CONTAINERD",
	"WINDOWS_SAC_CONTAINERD": "WINDOWS_LTSC_CONTAINERD",
}

var dockerImageType = lint.Rule{
	Name: poolType + "_docker_image_type",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(nodeConfigs, func(pass *lint.Pass, config nodeConfig) {
		image := config.Argument("image_type")
		retired := strings.ToUpper(image.TextOr(""))
		successor, ok := successorImages[retired]
		if !ok {
			return
		}
		// Another release of Windows needs its containers built anew.
		sameSystem := strings.HasPrefix(successor, retired)
		pass.Report(config.pool, image, "fails at apply: GKE has retired %s. Set it to %s.",
			lint.Setting(image), edit.Quote(successor)).
			Unsafe("no pod needs Docker",
				edit.Set(image, edit.Quote(successor)).If(image.Literal() && sameSystem && pools.Unread(image).Holds()))
	}),
}
