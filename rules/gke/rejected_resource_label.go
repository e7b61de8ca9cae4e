package gke

import (
	"slices"
	"unicode/utf8"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/common"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

const longestLabel = 63

// Characters outside ASCII pass, since Google allows "international characters" without listing them.
var (
	isLabelKey   = matches(`^[a-z[:^ascii:]][-_a-z0-9[:^ascii:]]*$`)
	isLabelValue = matches(`^[-_a-z0-9[:^ascii:]]*$`)
)

var rejectedClusterLabel = lint.Rule{
	Name: clusterType + "_rejected_resource_label",
	Harm: lint.Fails,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		checkResourceLabels(pass, cluster, cluster.Argument("resource_labels"))
	}),
}

var rejectedPoolLabel = lint.Rule{
	Name: poolType + "_rejected_resource_label",
	Harm: lint.Fails,
	Check: lint.Each(nodeConfigs, func(pass *lint.Pass, config nodeConfig) {
		checkResourceLabels(pass, config.pool, config.Argument("resource_labels"))
	}),
}

func checkResourceLabels(pass *lint.Pass, who lint.Who, labels module.Argument) {
	fits := func(hasFormat func(string) bool, text string) bool {
		return hasFormat(text) && utf8.RuneCountInString(text) <= longestLabel
	}
	rejected := slices.DeleteFunc(common.CertainKeys(labels.Expr), func(key string) bool {
		entry := labels.At(key)
		return entry.Null() || fits(isLabelKey, key) && fits(isLabelValue, entry.TextOr(""))
	})
	if len(rejected) > 0 {
		pass.Report(who, labels.Holding(rejected[0]), "fails at apply over these %s: %s. Use up to %d of a-z, 0-9, _ and - in keys and values, and start keys with a letter.",
			lint.Key(labels), pools.QuoteAll(rejected), longestLabel)
	}
}
