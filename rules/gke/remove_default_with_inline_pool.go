package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var removeDefaultWithInlinePool = lint.Rule{
	Name: clusterType + "_remove_default_with_inline_pool",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		removal, inline := cluster.removesDefaultPool(), cluster.Nested("node_pool")
		switch removalClash(cluster) {
		case noDefaultPool:
			pass.Report(cluster, removal, "fails at creation: %s finds no node_pool block named \"default-pool\". Set %s to false.",
				lint.Setting(removal), lint.Key(removal)).Because(inline)
		case defaultPoolListed:
			placeholder := len(cluster.BlocksOrHypothetical("node_pool")) == 1 && inline.Static() && removal.Constant() &&
				inline.Argument("name").Constant()
			pass.Report(cluster, removal, "is replaced on every apply: %s deletes its own node_pool block. Add node_pool to lifecycle.ignore_changes.",
				lint.Setting(removal)).
				Because(inline).Harms(lint.Replaces).
				Unsafe("the block is a placeholder",
					edit.Ignore(cluster.Argument("node_pool")).If(placeholder && pools.Unread(cluster.Argument("node_pool")).Holds()))
		case noClash:
		}
	}),
}

type clash uint8

const (
	noClash clash = iota
	noDefaultPool
	defaultPoolListed
)

func removalClash(cluster cluster) clash {
	if !cluster.removesDefaultPool().True().Yes() || !cluster.Nested("node_pool").Exists().Yes() {
		return noClash
	}
	found := noDefaultPool
	for _, inline := range cluster.Blocks("node_pool") {
		switch isDefault := inline.Argument("name").Is("default-pool"); {
		case isDefault.Yes() && cluster.Ignores("node_pool"):
			return noClash
		case isDefault.Yes():
			return defaultPoolListed
		case isDefault.Unknown():
			found = noClash
		}
	}
	return found
}
