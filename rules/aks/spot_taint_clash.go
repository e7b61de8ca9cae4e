package aks

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// taintClash tells whether a list can have the Spot taint's key and effect in another form. distinct() would keep
// both, and AKS refuses that.
type taintClash struct {
	seen  bool
	never must.Proof
}

// clashesInText keeps the answer for all instances of a block, since it may take a look at every entry.
var clashesInText module.Memo[hclsyntax.Expression, taintClash]

func clashWithSpotTaint(taints module.Argument) taintClash {
	if texts, _ := taints.Texts(); slices.ContainsFunc(texts, clashesWithSpotTaint) {
		return taintClash{seen: true}
	}
	if constant := must.Constant(taints.Expr); constant.Holds() {
		return taintClash{never: constant}
	}
	return clashesInText.Get(taints.Module().Tree(), taints.Syntax, func() taintClash { return clashForAnyInput(taints) })
}

func clashForAnyInput(taints module.Argument) taintClash {
	var texts []string
	values, _ := must.Possibilities(taints.AnyElement())
	for _, value := range values {
		texts = append(texts, value.TextOr(""))
	}
	if slices.ContainsFunc(texts, clashesWithSpotTaint) {
		return taintClash{seen: true}
	}
	var eachItem []must.Proof
	for _, item := range taints.ListItems() {
		eachItem = append(eachItem, hasOtherKey(item))
	}
	never := must.Be(taints.AnyElement(), texts...)
	if len(eachItem) > 0 {
		never = never.Or(eachItem[0].And(eachItem...))
	}
	return taintClash{never: never}
}

func clashesWithSpotTaint(text string) bool {
	parsed, _ := parseTaint(respelled(text))
	return text != spotTaint && parsed == taint{spotKey, "NoSchedule"}
}

// hasOtherKey proves that a taint, or the start of a template for one, rules out the Spot key.
func hasOtherKey(item module.Expr) must.Proof {
	if _, template := item.Node().(*hclsyntax.TemplateExpr); template && !item.Constant() {
		item = item.Children()[0]
	}
	if start := item.Evaluate().TextOr(""); strings.HasPrefix(spotKey, start) || strings.HasPrefix(start, spotKey) {
		return must.Proof{}
	}
	return must.Constant(item)
}

func mayHaveSpotKey(item module.Expr) bool { return !hasOtherKey(item).Holds() }
