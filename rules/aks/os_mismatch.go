package aks

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

var osMismatch = lint.Rule{
	Name: poolType + "_os_mismatch",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: func(pass *lint.Pass) {
		for _, pool := range allPools(pass.Tree) {
			system, sku := pool.Argument("os_type"), pool.Argument("os_sku")
			switch text := sku.TextOr(""); {
			case strings.HasPrefix(text, "Windows") && !pool.IsResource():
				pass.Report(pool, sku, `fails at apply: it always runs Linux, but has %s. Set %s to "Ubuntu", and add a Windows pool.`,
					lint.Setting(sku), lint.Key(sku))
			case strings.HasPrefix(text, "Windows") && pool.windows().No():
				finding := pass.Report(pool, sku, `fails at apply: it has %s but runs Linux. Set %s to "Windows".`,
					lint.Setting(sku), lint.Key(system)).
					Because(system).AtResourceIf(!system.Written() && sku.Constant()).
					Unsafe(poolIsNew,
						edit.Set(system, `"Windows"`, sku.Name()).If(!system.Written() && sku.Constant() && !sku.Ignored() && pool.couldRunWindows()))
				running.CheckFixAgainstState(pass, finding, pool.Pool, running.IsDeployed)
			case isLinuxSKU(text) && pool.windows().Yes():
				pass.Report(pool, sku, `fails at apply: it has %s, but %s is for Linux. Set %s to "Windows2022".`,
					lint.Setting(system), lint.Setting(sku), lint.Key(sku)).
					Because(system).AtResourceIf(sku.Constant()).
					ForCaller(system, `fails at apply: it has %s, but the module's os_sku is for Linux. Set %s to "Linux".`, lint.Setting(system), lint.Key(system))
			}
			if config := pool.Nested("linux_os_config"); pool.windows().Yes() && config.Exists().Yes() {
				const fault = "fails at apply: it has linux_os_config with %s. "
				pass.Report(pool, config, fault+"Remove that block for Windows.", lint.Setting(system)).
					Because(system).AtResourceIf(config.Static()).
					ForCaller(system, fault+`The module always has that block, so set %s to "Linux".`, lint.Setting(system), lint.Key(system))
			}
		}
		checkOSLimits(pass)
	},
}

var checkOSLimits = checkPools(osLimits)

func isLinuxSKU(sku string) bool {
	return strings.HasPrefix(sku, "Ubuntu") || strings.HasPrefix(sku, "AzureLinux") || strings.HasSuffix(sku, "Mariner")
}

// couldRunWindows tells whether nothing else that is known about the pool stands in the way.
func (p pool) couldRunWindows() bool {
	return !p.wouldBreakWindowsLimit() && !p.Writes("linux_os_config") && !p.isSystem() &&
		!slices.ContainsFunc(p.names(), func(name module.Argument) bool {
			fault, _ := windowsNames.Fault(name)
			return fault != ""
		})
}
