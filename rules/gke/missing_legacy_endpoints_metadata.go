package gke

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

const legacyEndpoints = "disable-legacy-endpoints"

var missingLegacyEndpointsMetadata = lint.Rule{
	Name: poolType + "_missing_legacy_endpoints_metadata",
	Harm: lint.Replaces,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(nodeConfigs, func(pass *lint.Pass, config nodeConfig) {
		metadata := config.Argument("metadata")
		keys, known := metadata.Keys()
		if !known || slices.Contains(keys, legacyEndpoints) || config.Ignores("metadata", legacyEndpoints) {
			return
		}
		if isDefault(config.pool) && !config.lasts() {
			return // The whole node_config is another rule's finding.
		}
		// The key would replace a pool from before GKE 1.12, whose state lacks it.
		finding := pass.Report(config.pool, metadata, "%s on every apply, over a key that GKE adds. Add %s = \"true\" to %s.",
			replacement(config.pool), legacyEndpoints, lint.Key(metadata)).
			Unsafe("the deployed pool has it", addLegacyEndpoints(metadata).If(pools.Unread(metadata).Holds()))
		running.CheckFixAgainstState(pass, finding, config.pool, func(values module.Value) bool {
			held := values.At("node_config", "0", metadata.Name())
			return !values.At("node_config", "0").Unset() && held.At(legacyEndpoints).Is("true").No()
		})
	}),
}

func addLegacyEndpoints(metadata module.Argument) edit.Edit {
	const entry = `"` + legacyEndpoints + `" = "true"`
	// With other inputs, a computed key could be this very one, and its value has to win.
	isComputed := func(item hclsyntax.ObjectConsItem) bool { return len(item.KeyExpr.Variables()) > 0 }
	if object, written := metadata.Node().(*hclsyntax.ObjectConsExpr); written && !slices.ContainsFunc(object.Items, isComputed) {
		return edit.AddItem(metadata, entry)
	}
	text, ok := metadata.SourceText()
	merged := "merge({ " + entry + " }, " + text + ")"
	if !must.NeverNull(metadata.Expr).Holds() {
		// A null leaves the metadata to GKE, and has to go on doing so.
		operand, _ := metadata.ParenthesizedText()
		merged = operand + " == null ? null : " + merged
	}
	return edit.Set(metadata, merged).If(ok)
}
