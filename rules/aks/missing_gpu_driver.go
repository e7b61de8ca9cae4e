package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var missingGPUDriver = lint.Rule{
	Name: poolType + "_missing_gpu_driver",
	Harm: lint.Replaces,
	Fix:  lint.SafeFix | lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		const since = "4.40.0"
		size, driver := pool.Argument("vm_size"), pool.Argument("gpu_driver")
		if !sizeOf(size).has(nvidiaGPU) || !driver.Missing() || driver.Ignored() || !cloud.Versions(pool.Block).MayBeAtLeast(since) {
			return
		}
		fault := "is replaced by every apply: AKS fills in a GPU pool's %s. "
		if !pool.IsResource() {
			fault = "has its cluster replaced by every apply: AKS fills in %s. "
		}
		// Writing "Install" would replace a pool whose state holds "None" or nothing.
		if driver.Written() {
			pass.Report(pool, driver, fault+`Set %[1]s to its value in the state, usually "Install".`, lint.Key(driver)).
				Because(size).AtResourceIf(driver.Constant())
			return
		}
		finding := pass.Report(pool, size, fault+"%s.", driver.Name(), pools.IgnoreAdvice(driver)).AtResource()
		accepted := must.AtLeast(cloud.Versions(pool.Block), since)
		if !accepted.Holds() {
			finding.ByHand("Require azurerm 4.40 first, as older ones refuse that.")
		}
		// The entry would also cover another form of the default pool that sets the argument.
		unwritten := must.NotWritten(pool, driver.Name())
		for _, twin := range pool.twins() {
			unwritten = unwritten.And(must.NotWritten(twin, driver.Name()))
		}
		ignorable := accepted.And(unwritten)
		finding.SafeIf(ignorable.And(pools.Unread(driver)), readersCheck, edit.Ignore(driver).If(ignorable.Holds()))
	}),
}
