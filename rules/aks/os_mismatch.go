package aks

import (
	"regexp"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

var linuxSKU = regexp.MustCompile(`^(Ubuntu|AzureLinux|Mariner|CBLMariner)`)

var osMismatch = lint.Rule{
	Name:     poolType + "_os_mismatch",
	Harm:     lint.Fails,
	Severity: lint.Error,
	Check: func(pass *lint.Pass) {
		for _, pool := range allPools(pass.Module) {
			system, sku := pool.Argument("os_type"), pool.Argument("os_sku")
			switch text, _ := sku.Text(); {
			case strings.HasPrefix(text, "Windows") && !pool.IsResource():
				pass.Report(sku, "%s is refused at apply, because it always runs Linux. Use a Linux os_sku, and a separate pool for Windows.", pool)
			case strings.HasPrefix(text, "Windows") && pool.windows().No():
				pass.Report(sku, "%s is refused at apply, because its os_sku is for Windows while os_type is Linux, the default. "+
					"Set os_type to \"Windows\", or use a Linux os_sku.", pool).Because(system)
			case linuxSKU.MatchString(text) && pool.windows().Yes():
				pass.Report(sku, "%s is refused at apply, because its os_sku is for Linux while os_type is Windows. Correct one of them.", pool).
					Because(system)
			}
			if config := pool.Nested("linux_os_config"); pool.windows().Yes() && config.Exists().Yes() {
				pass.Report(config, "%s is refused at apply, because a Windows pool takes no linux_os_config. Remove the block, or correct os_type.", pool).
					Because(system)
			}
		}
	},
}
