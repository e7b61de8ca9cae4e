package aks

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

const upgradeSettings = "upgrade_settings"

// upgradeSettingsSince is the first release with the block. An older one does not read the surge back.
const upgradeSettingsSince = "2.48.0"

var missingUpgradeSettings = lint.Rule{
	Name:     poolType + "_missing_upgrade_settings",
	Harm:     lint.Drifts,
	Severity: lint.Notice,
	Fix:      lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		switch settings, spot := pool.Nested(upgradeSettings), pool.spot(); {
		case spot.Yes() || pool.Ignores(upgradeSettings) || !cloud.Versions(pool.Block).MayBeAtLeast(upgradeSettingsSince):
		case !pool.Writes(upgradeSettings):
			// A block that exists only under a test of its priority may be the one for Spot.
			if spot.No() || !pool.Guarded(pool.Argument("priority").Expr) {
				reportNoUpgradeSettings(pass, pool)
			}
		case spot.No() && pool.Certain() && settings.Missing():
			off := settings.Switch()
			pass.Report(pool, off, surgeDrift+" Set %s to the max_surge and any drain timeout in the plan.", inputBehind(off))
		}
	}),
}

const surgeDrift = "shows an update in every plan: AKS adds a surge."

func reportNoUpgradeSettings(pass *lint.Pass, pool pool) {
	const surge = "{\nmax_surge = \"10%\"\n}"
	block, scope := upgradeSettings+" "+surge, ""
	forEach, follows := pool.whenSpot("[]", "[1]")
	if !pool.fixedPriority().Holds() {
		// A Spot pool refuses a surge.
		block, scope = fmt.Sprintf("dynamic %q {\nfor_each = %s\ncontent %s\n}", upgradeSettings, forEach, surge), " unless Spot"
	}
	// A drain timeout that was set outside Terraform replaces the pool for as long as the block lacks it.
	finding := pass.Report(pool, pool, surgeDrift+" Add upgrade_settings%s, with the max_surge and any drain timeout in the plan.", scope).AtResource().
		Unsafe("the plan replaces nothing", edit.AddBlock(pool.Block, upgradeSettings, block).If(follows.Holds()))
	running.CheckFixAgainstState(pass, finding, pool.Pool, func(values module.Value) bool {
		settings := values.At(upgradeSettings, "0")
		if settings.Unset() || !settings.Known() {
			return false
		}
		// The new block clears every other setting, and the provider replaces a pool for some of those.
		names, _ := settings.Keys()
		others := slices.ContainsFunc(names, func(name string) bool { return name != "max_surge" && !settings.At(name).Unset() })
		return others || !settings.At("max_surge").Is("10%").Yes()
	})
}

// inputBehind names what the reader sets to make a dynamic block exist.
func inputBehind(off module.Argument) string {
	origin := module.OriginOf(off)
	if stop := cmp.Or(origin.Typed, origin.Chosen); stop != nil && !stop.InResource && stop.Name != "" {
		return lint.Word(stop.Name)
	}
	return "the input of its dynamic " + upgradeSettings
}
