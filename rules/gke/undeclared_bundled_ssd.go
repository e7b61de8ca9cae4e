package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

const (
	ephemeralSSDs = "ephemeral_storage_local_ssd_config"
	// ephemeralSSDsSince is the first provider with the block. Older ones neither read it back nor let it be ignored.
	ephemeralSSDsSince = "4.61.0"
)

var undeclaredBundledSSD = lint.Rule{
	Name: poolType + "_undeclared_bundled_ssd",
	Harm: lint.Replaces,
	Fix:  lint.SafeFix | lint.UnsafeFix,
	Check: lint.Each(nodeConfigs, func(pass *lint.Pass, config nodeConfig) {
		machine := config.Argument("machine_type")
		if !machineOf(machine).bundlesSSDs() || !cloud.Versions(config.Block).MayBeAtLeast(ephemeralSSDsSince) {
			return
		}
		declared := config.Nested(ephemeralSSDs)
		count := declared.Argument("local_ssd_count")
		usedOtherwise := !config.Nested("local_nvme_ssd_block_config").Exists().No() || !config.Nested("ephemeral_storage_config").Exists().No()
		// A reusable module may leave the count to its caller, unless the caller also picks the machine.
		undeclared := declared.Missing() || declared.Exists().No() && !machine.Constant() || count.Equals(0).Yes()
		if !undeclared || usedOtherwise || config.Ignores(ephemeralSSDs) || count.Ignored() || !config.lasts() {
			return
		}
		// Ignoring the block would silence any input that shapes it.
		fixed := must.NotWritten(config, ephemeralSSDs).Or(must.Static(declared).And(must.Constant(count.Expr), must.NotWritten(declared, "data_cache_count")))
		const fault = "%s on every apply: %s has local SSDs. "
		if fixed.Holds() {
			finding := pass.Report(config.pool, machine, fault+"%s.",
				replacement(config.pool), lint.Setting(machine), pools.IgnoreAdvice(config.Argument(ephemeralSSDs))).AtResource()
			ignorable := fixed.And(pools.Unread(config.Argument(ephemeralSSDs)))
			finding.SafeIf(ignorable.And(must.AtLeast(cloud.Versions(config.Block), ephemeralSSDsSince)), "google is 4.61+",
				edit.Ignore(config.Argument(ephemeralSSDs)).If(ignorable.Holds()))
			return
		}
		pass.Report(config.pool, machine, fault+"Declare their number in %s.", replacement(config.pool), lint.Setting(machine), ephemeralSSDs).
			Because(declared)
	}),
}
