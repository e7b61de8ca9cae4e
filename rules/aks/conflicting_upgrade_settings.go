package aks

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var conflictingUpgradeSettings = lint.Rule{
	Name:              poolType + "_conflicting_upgrade_settings",
	Harm:              lint.Fails,
	Fix:               lint.UnsafeFix,
	FailsWhileRunning: true,
	Check: lint.Each(poolResources, func(pass *lint.Pass, pool pool) {
		settings := pool.Nested(upgradeSettings)
		if !settings.Exists().Yes() {
			return
		}
		surge, unavailable := settings.Argument("max_surge"), settings.Argument("max_unavailable")
		priority, mode := pool.Argument("priority"), pool.Argument("mode")
		empty := surge
		if !surge.Is("").Yes() {
			empty = unavailable
		}
		switch {
		case pool.spot().Yes() && pools.IsSet(surge):
			reportSurgeOnSpot(pass, pool, surge)
		case pool.spot().Yes() && pools.IsSet(unavailable):
			reportSurgeOnSpot(pass, pool, unavailable)
		case pool.spot().Yes() && unsent(settings) && cloud.Versions(pool.Block).MayBeAtLeast(surgeCheckedAtPlan):
			pass.Report(pool, settings, "shows an update in every plan: its upgrade_settings has no value. Remove the block for Spot.").
				AtResourceIf(settings.Static()).As(lint.Warning).Harms(lint.Drifts).Unsafe(meantToBeSpot, dropSurgeForSpot(pool, settings, false)...)
		case pools.IsSet(surge) && pools.IsSet(unavailable) && (surge.Known() || unavailable.Known()):
			// If both are unknown, assume that the caller sets only one.
			pass.Report(pool, unavailable, "fails to plan: it has both %s and %s. Set %[2]s to %s.", lint.Key(surge), lint.Key(unavailable), lint.Null(unavailable)).
				Because(surge)
		case pool.spot().No() && blank(surge) && blank(unavailable) && cloud.Versions(pool.Block).MayBeAtLeast(surgeCheckedAtPlan):
			var at module.Subject = settings
			if surge.Written() && !surge.Constant() {
				at = surge
			}
			pass.Report(pool, at, `fails to plan: its upgrade_settings has neither max_surge nor max_unavailable. Set %s to "1".`, lint.Key(surge)).
				Because(settings, surge, unavailable, priority).AtResourceIf(surge.Constant() && unavailable.Constant())
		case empty.Is("").Yes() && cloud.Versions(pool.Block).MayBeAtLeast(emptySurgeRefused):
			pass.Report(pool, empty, "fails to plan from azurerm 4.53: it has %s. Set it to %s; a Spot pool needs 4.65 for that.",
				lint.Setting(empty), lint.Null(empty))
		case mode.Is("System").Yes() && unavailable.Or("").Is("", "0", "0%").No():
			pass.Report(pool, unavailable, `fails at apply: a System pool cannot have %s. Set it to %s, and %s to "1".`,
				lint.Key(unavailable), lint.Null(unavailable), lint.Key(surge)).Because(mode)
		}
	}),
}

const (
	// From this version on, the provider refuses "" for max_surge and max_unavailable.
	emptySurgeRefused = "4.53.0"
	// From this version on, the provider checks the block at plan time, and lets Spot set neither.
	surgeCheckedAtPlan = "4.65.0"
)

func reportSurgeOnSpot(pass *lint.Pass, pool pool, refused module.Argument) {
	const fault = "fails: a Spot pool cannot have %s. "
	settings, priority := refused.Block(), pool.Argument("priority")
	const byValue = fault + "For Spot, leave the upgrade settings out, or set it to %s."
	surplus := refused.Name()
	if hasOnlyLimits(settings) {
		surplus = upgradeSettings
	}
	var finding *lint.Finding
	if unavoidable := settings.Static() || settings.ForEach().Constant(); unavoidable && must.NeverNull(refused.Expr).Holds() {
		finding = pass.Report(pool, refused, fault+"Remove %s for Spot.", lint.Key(refused), surplus).
			AtResource().ForCaller(priority, fault+`The module always sets it, so set %s to "Regular".`, refused.Name(), lint.Key(priority))
	} else {
		finding = pass.Report(pool, refused, byValue, lint.Key(refused), lint.Null(refused)).
			AtResourceIf(unavoidable && priority.Constant()).ForCaller(refused, byValue, lint.Key(refused), lint.Null(refused))
	}
	finding.Because(priority).
		Unsafe(meantToBeSpot, dropSurgeForSpot(pool, settings, must.AtLeast(cloud.Versions(pool.Block), surgeCheckedAtPlan).Holds())...)
}

const meantToBeSpot = "the pool is meant to be Spot"

func hasOnlyLimits(settings *module.Block) bool {
	return !slices.ContainsFunc(settings.Settings(), func(setting module.Argument) bool {
		return setting.Name() != "max_surge" && setting.Name() != "max_unavailable"
	})
}

// dropSurgeForSpot keeps the block where it has other settings: dropping a drain timeout replaces a pool.
func dropSurgeForSpot(pool pool, settings *module.Block, mayLackBoth bool) []edit.Edit {
	limits := []module.Argument{settings.Argument("max_surge"), settings.Argument("max_unavailable")}
	onlyLimits := hasOnlyLimits(settings)
	switch alwaysSpot := pool.fixedPriority().Holds(); {
	case onlyLimits && alwaysSpot:
		return []edit.Edit{edit.RemoveBlock(settings)}
	case onlyLimits: // An empty block would drift.
		if forEach, follows := pool.whenSpot("[]", "[1]"); follows.Holds() {
			return edit.MakeDynamic(settings, forEach)
		}
	case mayLackBoth && alwaysSpot:
		return edit.RemoveWritten(limits...)
	case mayLackBoth:
		return pool.onlyForSpot(false, limits...)
	}
	return nil
}
