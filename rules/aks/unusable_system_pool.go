package aks

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

var unusableSystemPool = lint.Rule{
	Name: poolType + "_unusable_system_pool",
	Harm: lint.Fails,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		if !pool.IsResource() {
			checkDefaultPool(pass, pool)
		} else if pool.Argument("mode").Is("System").Yes() {
			checkSystemPool(pass, pool)
		}
	}),
}

func checkSystemPool(pass *lint.Pass, pool pool) {
	mode := pool.Argument("mode")
	report := func(at module.Argument, fault string, args ...any) {
		pass.Report(pool, writtenOr(at, mode), `fails at apply: a System pool `+fault+`, or set %s to "User".`, append(args, lint.Key(mode))...).
			Because(mode).AtResourceIf(!at.Written()).
			ForCaller(mode, `fails at apply: a System pool needs a %s, which the module never sets. Set %s to "User".`, at.Name(), lint.Key(mode))
	}
	if priority := pool.Argument("priority"); pool.spot().Yes() {
		report(priority, `cannot be Spot. Set %s to "Regular"`, lint.Key(priority))
	}
	if system := pool.Argument("os_type"); pool.windows().Yes() {
		report(system, `cannot run Windows. Set %s to "Linux"`, lint.Key(system))
	}
	if machine := pool.Argument("vm_size"); sizeOf(machine).tiny() {
		report(machine, "needs 2 cores and 4 GB, and %s has less. Use Standard_D2s_v5 or larger", lint.Setting(machine))
	}
	autoscales, size := pool.autoscaling().True(), pool.Argument("node_count")
	if autoscales.Yes() {
		size = pool.Argument("min_count")
	}
	if !autoscales.Unknown() && size.Missing() {
		report(size, "needs a node. Set %s to at least 1", lint.Key(size))
	} else if !autoscales.Unknown() && size.Equals(0).Yes() {
		report(size, "needs a node, and it has %s. Set it to at least 1", lint.Setting(size))
	}
	taints := pool.Argument("node_taints")
	texts, _ := taints.Texts()
	if pool.spot().Yes() {
		texts = slices.DeleteFunc(texts, isSpotTaint) // It comes with the priority.
	}
	if at := slices.IndexFunc(texts, barsSystemPods); at >= 0 {
		report(taints.Holding(texts[at]), "cannot have the taint %s. Use \"CriticalAddonsOnly=true:NoSchedule\"", lint.Quote(texts[at]))
	}
}

// barsSystemPods leaves a malformed taint to its own finding, unless that finding's fix cures it.
func barsSystemPods(text string) bool {
	parsed, fault := parseTaint(respelled(text))
	return text != "" && fault == "" && parsed.key != "CriticalAddonsOnly" && parsed.effect != "PreferNoSchedule"
}

func checkDefaultPool(pass *lint.Pass, pool pool) {
	for _, name := range []string{"node_count", "min_count", "max_count"} {
		if size := pool.Argument(name); size.Equals(0).Yes() {
			pass.Report(pool, size, "fails to plan: it cannot have %s. Set %s to at least 1.", lint.Setting(size), lint.Key(size))
		}
	}
	if machine := pool.Argument("vm_size"); sizeOf(machine).tiny() {
		pass.Report(pool, machine, "fails at apply: it needs 2 cores and 4 GB, and %s has less. Use Standard_D2s_v5 or larger.", lint.Setting(machine))
	}
	taints := pool.Argument("node_taints") // The default pool has this argument only before 4.0.
	if items, _ := taints.Items(); len(items) > 0 {
		pass.Report(pool, taints, "fails at apply: it cannot have taints. Remove %s; only_critical_addons_enabled keeps other pods off.",
			lint.Key(taints))
	}
}
