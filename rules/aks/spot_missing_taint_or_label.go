package aks

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

const (
	spotKey   = "kubernetes.azure.com/scalesetpriority"
	spotTaint = spotKey + "=spot:NoSchedule"
)

var spotMissingTaintOrLabel = lint.Rule{
	Name:                 poolType + "_spot_missing_taint_or_label",
	Harm:                 lint.Drifts,
	Fix:                  lint.SafeFix | lint.UnsafeFix,
	ChecksUnlistedTfvars: true,
	Check: lint.Each(poolResources, func(pass *lint.Pass, pool pool) {
		if !pool.spot().Yes() {
			return
		}
		priority, taints, labels := pool.Argument("priority"), pool.Argument("node_taints"), pool.Argument("node_labels")
		texts, complete := taints.Texts()
		if (taints.MissingBeside(priority) || complete && !slices.ContainsFunc(texts, isSpotTaint)) && !taints.Ignored() {
			reportSpotTaint(pass, pool, taints)
		}
		if keys, known := labels.Keys(); known && !slices.Contains(keys, spotKey) && !pool.Ignores(labels.Name(), spotKey) {
			pass.Report(pool, labels, `shows an update in every plan: AKS labels each Spot pool. Add %q = "spot" to %s.`, spotKey, lint.Key(labels)).
				Because(priority).AtResourceIf(labels.Constant()).
				Unsafe(withReaders("the pool may be updated", labels), addSpotLabel(pool, labels))
		}
	}),
}

func reportSpotTaint(pass *lint.Pass, pool pool, taints module.Argument) {
	harm, outcome := lint.Drifts, "shows an update in every plan"
	if !cloud.Versions(pool.Block).MayBeAtLeast("3.90.0") {
		harm, outcome = lint.Replaces, "is replaced by every apply"
	}
	priority, clash, advice := pool.Argument("priority"), clashWithSpotTaint(taints), ""
	at := writtenOr(taints, priority)
	if clash.seen {
		advice = ", in place of any other with that key"
		pass.Withhold(at)
	}
	check := readersCheck
	if !clash.never.Holds() {
		check = withReaders("no input uses that key", taints)
	}
	addition, follows := addSpotTaint(pool, taints)
	pass.Report(pool, at, "%s: AKS taints each Spot pool. Add %q to %s%s.", outcome, spotTaint, lint.Key(taints), advice).
		Because(priority).AtResourceIf(taints.Constant()).Harms(harm).
		SafeIf(follows.And(clash.never, pools.Unread(taints)), check, addition.If(follows.Holds()))
}

// isSpotTaint accepts a misspelt effect, which malformed_taint corrects.
func isSpotTaint(text string) bool { return respelled(text) == spotTaint }

// addSpotTaint also gives the proof that only Spot pools gain the taint.
func addSpotTaint(pool pool, taints module.Argument) (edit.Edit, must.Proof) {
	item := edit.Quote(spotTaint)
	if taints.Literal() { // It is absent or null.
		text, follows := pool.whenSpot("["+item+"]", "null")
		return edit.Set(taints, text, "priority"), follows
	}
	_, written := taints.Node().(*hclsyntax.TupleConsExpr)
	if fixed := pool.fixedPriority(); fixed.Holds() && written && !slices.ContainsFunc(taints.ListItems(), mayHaveSpotKey) {
		return edit.AddItem(taints, item), fixed
	}
	list, canCopy := taints.SourceText()
	if !written && !must.AlwaysList(taints.Expr).Holds() {
		list = "tolist(" + list + ")" // The function concat takes no set.
	}
	if !must.NeverNull(taints.Expr).Holds() {
		list = "coalesce(" + list + ", [])"
	}
	extra, follows := pool.whenSpot("["+item+"]", "[]")
	return edit.Set(taints, "distinct(concat("+list+", "+extra+"))").If(canCopy), follows
}

func addSpotLabel(pool pool, labels module.Argument) edit.Edit {
	entry := edit.Quote(spotKey) + ` = "spot"`
	if _, written := labels.Node().(*hclsyntax.ObjectConsExpr); written && pool.fixedPriority().Holds() {
		return edit.AddItem(labels, entry)
	}
	// A null leaves the labels to AKS, which a merged map would not.
	text, canCopy := labels.SourceText()
	extra, follows := pool.whenSpot("{ "+entry+" }", "{}")
	merged := "merge(" + text + ", " + extra + ")"
	if !module.NeverOffersNull(labels.Expr) {
		operand, _ := labels.ParenthesizedText()
		merged = operand + " == null ? null : " + merged
	}
	return edit.Set(labels, merged).If(canCopy && follows.Holds())
}
