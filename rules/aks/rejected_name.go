package aks

import (
	"fmt"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var (
	linuxNames   = pools.NameFormat{Longest: 12}
	windowsNames = pools.NameFormat{Longest: 6}
)

var rejectedName = lint.Rule{
	Name: poolType + "_rejected_name",
	Harm: lint.Fails,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		for _, name := range pool.names() {
			checkName(pass, pool, name)
		}
	}),
}

// reservedName is that of the pool which AKS makes for node auto-provisioning.
const reservedName = "aksmanagedap"

func checkName(pass *lint.Pass, pool pool, name module.Argument) {
	format, kind := linuxNames, ""
	if pool.windows().Yes() {
		format, kind = windowsNames, " for Windows"
	}
	fault, piece := format.Fault(name)
	advice := fmt.Sprintf("Use at most %d lower-case letters and digits%s, starting with a letter", format.Longest, kind)
	if fault == "" && name.Is(reservedName).Yes() {
		fault, advice = "is reserved for AKS", "Choose another"
	}
	if fault == "" {
		return
	}
	system := pool.Argument("os_type")
	if name.Name() != rotationName { // The message starts with its value.
		pass.Report(pool, piece, "cannot be created: its name %s. %s.", fault, advice).Because(system)
		return
	}
	harm, outcome := lint.Fails, "fails to plan"
	if own, _ := linuxNames.Fault(name); own == "" { // The provider's own check passes.
		harm, outcome = lint.FailsLater, "fails at its first rotation"
	}
	pass.Report(pool, piece, "%s: its %s %s. %s.", outcome, lint.Setting(name), fault, advice).Because(system).Harms(harm)
}

func (p pool) names() []module.Argument {
	return []module.Argument{p.Argument("name"), p.Argument(rotationName)}
}
