package aks

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var emptySysctlConfig = lint.Rule{
	Name: poolType + "_empty_sysctl_config",
	Harm: lint.Replaces,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		if sysctls := pool.Nested("linux_os_config", "sysctl_config"); unsent(sysctls) {
			// A block that was once sent with only a 0 or a false stays in the state, and dropping it rotates the pool.
			pass.Report(pool, sysctls, "is recreated by every apply, or fails it: its sysctl_config has no value. "+emptyBlockAdvice(sysctls)).
				AtResourceIf(sysctls.Static()).Unsafe("the plan adds that block", onlyWithValue(sysctls)...)
		}
	}),
}

var emptyNetworkProfile = lint.Rule{
	Name: poolType + "_empty_network_profile",
	Harm: lint.Drifts,
	Fix:  lint.SafeFix | lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		profile := pool.Nested(nodeNetworkProfile)
		if !unsent(profile) || !profile.Nested(hostPorts).Exists().No() {
			return
		}
		finding := pass.Report(pool, profile, "shows an update in every plan: its node_network_profile has no value. "+emptyBlockAdvice(profile)).
			AtResourceIf(profile.Static())
		// A value that is unknown until the apply would make all of a dynamic block unknown.
		check := "its values are known in a plan"
		if neverHasValue(profile).Holds() {
			check = "nothing reads that block"
		}
		if !profile.Writes(hostPorts) {
			finding.SafeIf(neverHasValue(profile).And(pools.Unread(pool.Argument(nodeNetworkProfile))), check, onlyWithValue(profile)...)
		}
	}),
}

// neverHasValue proves that a block always exists and holds nothing but a written null.
func neverHasValue(block *module.Block) must.Proof {
	proof := must.Static(block).And(must.NotWritten(block, hostPorts))
	for _, argument := range block.Settings() {
		proof = proof.And(must.Literal(argument.Expr), must.Be(argument.Expr, ""))
	}
	return proof
}

func emptyBlockAdvice(block *module.Block) string {
	if neverHasValue(block).Holds() {
		return "Remove the block."
	}
	return "Make it a dynamic block that exists only with a value."
}

const (
	nodeNetworkProfile = "node_network_profile"
	hostPorts          = "allowed_host_ports"
)

// unsent tells whether a block exists with none but null arguments, and nothing in it is ignored.
func unsent(block *module.Block) bool {
	return block.Exists().Yes() && !block.PartlyIgnored() &&
		!slices.ContainsFunc(block.Settings(), func(argument module.Argument) bool { return !argument.Null() })
}

// onlyWithValue makes a static block exist only while one of its arguments is not null.
func onlyWithValue(block *module.Block) []edit.Edit {
	var tests []string
	for _, argument := range block.Settings() {
		if argument.Literal() {
			continue
		}
		text, canCopy := argument.ParenthesizedText()
		if !canCopy || !must.NeverSensitive(argument.Expr).Holds() {
			return nil
		}
		tests = append(tests, text+" == null")
	}
	if len(tests) == 0 {
		return []edit.Edit{edit.RemoveBlock(block)}
	}
	return edit.MakeDynamic(block, strings.Join(tests, " && ")+" ? [] : [1]")
}
