package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var conflictingUpgradeSettings = lint.Rule{
	Name: poolType + "_conflicting_upgrade_settings",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		settings := pool.Nested("upgrade_settings").IfPresent()
		strategy, surge, unavailable := settings.Argument("strategy"), settings.Argument("max_surge"), settings.Argument("max_unavailable")
		number := pools.FirstPositive(surge, unavailable)
		switch surges, blueGreen := strategy.Or("SURGE").Is("SURGE").Yes(), settings.Nested("blue_green_settings"); {
		case strategy.Is("BLUE_GREEN").Yes() && number.Above(0).Yes():
			edits := edit.RemoveWritten(surge, unavailable)
			edits[0] = edits[0].If(strategy.Constant() && pools.Unread(number).Holds())
			pass.Report(pool, settings, "fails at apply: %s takes no %s. Set %s and %s to %s.",
				lint.Setting(strategy), lint.Setting(number), lint.Key(surge), lint.Key(unavailable), lint.Null(number)).
				Because(number, strategy).Unsafe("you want blue-green upgrades", edits...)
		case surges && blueGreen.Exists().Yes():
			pass.Report(pool, settings, "fails at apply: blue_green_settings do not work with surge upgrades. Set %s to \"BLUE_GREEN\", or remove those settings.",
				lint.Key(strategy)).Because(strategy, blueGreen)
		case surges && surge.Equals(0).Yes() && unavailable.Equals(0).Yes():
			pass.Report(pool, settings, "fails at apply: with %s and %s, an upgrade can replace no node. Set one of them to 1 or more.",
				lint.Setting(surge), lint.Setting(unavailable)).Because(surge, unavailable)
		case surges && surge.Equals(0).Yes() && unavailable.MissingBeside(surge):
			// The provider sends 0 for it, unless the deployed pool has another value.
			pass.Report(pool, settings, "can fail at apply: with %s and no %s, an upgrade can replace no node. Set %[2]s to 1 or more.",
				lint.Setting(surge), lint.Key(unavailable)).Because(surge, unavailable).As(lint.Warning)
		}
	}),
}
