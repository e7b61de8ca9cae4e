package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

var crashingEmptyBlock = lint.Rule{
	Name:              poolType + "_crashing_empty_block",
	Harm:              lint.Fails,
	Fix:               lint.UnsafeFix,
	FailsWhileRunning: true,
	Check: func(pass *lint.Pass) {
		for _, pool := range allPools(pass.Tree) {
			checkNotEmpty(pass, pool, pool.Block, "node_drain_config")
		}
		for _, config := range nodeConfigs(pass.Tree) {
			checkNotEmpty(pass, config.pool, config.Nested("kubelet_config").IfPresent(), "eviction_soft", "eviction_soft_grace_period", "eviction_minimum_reclaim")
		}
		for _, cluster := range clusters(pass.Tree) {
			checkNotEmpty(pass, cluster, cluster.Block, "identity_service_config")
		}
	},
}

// checkNotEmpty is for blocks that the provider takes for maps without looking.
func checkNotEmpty(pass *lint.Pass, who lint.Who, parent *module.Block, names ...string) {
	for _, name := range names {
		if parent.Writes(name) && isEmpty(parent.Nested(name)) {
			block := parent.Nested(name)
			varies := slices.ContainsFunc(block.Settings(), func(argument module.Argument) bool { return !argument.Literal() })
			pass.Report(who, block, "crashes the provider at apply, because its %s sets nothing. Remove that block.", name).
				AtResourceIf(block.Static()).Unsafe("no value was meant to go there", edit.RemoveBlock(block).If(!varies))
		}
	}
}

// isEmpty tells whether a block reaches the provider as nil, as one does whose arguments are all null or "".
func isEmpty(block *module.Block) bool {
	hasValue := func(argument module.Argument) bool { return !argument.Missing() && !argument.Is("").Yes() }
	return block.Exists().Yes() && len(block.NestedNames()) == 0 && !slices.ContainsFunc(block.Settings(), hasValue)
}
