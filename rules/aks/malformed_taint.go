package aks

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

var malformedTaint = lint.Rule{
	Name: poolType + "_malformed_taint",
	Harm: lint.Fails,
	Fix:  lint.SafeFix,
	Check: lint.Each(poolResources, func(pass *lint.Pass, pool pool) {
		taints := pool.Argument("node_taints")
		texts, _ := taints.Texts()
		if culprit, fault := firstFault(texts); fault != "" {
			advice := "Write key=value:Effect once, with NoSchedule, PreferNoSchedule or NoExecute"
			if _, left := parseTaint(respelled(culprit)); left == "" && respelled(culprit) != culprit {
				fault, advice = "has a misspelt effect", "Write "+lint.Quote(respelled(culprit))
			}
			literals, edits := respellEffects(taints, texts)
			pass.Report(pool, taints.Holding(culprit), "fails at apply: the taint %s %s. %s.", lint.Quote(culprit), fault, advice).
				Safe(literals, edits...)
		}
	}),
}

func firstFault(texts []string) (culprit, fault string) {
	seen := map[taint]bool{}
	for _, text := range texts {
		parsed, fault := parseTaint(text)
		switch {
		case text == "":
		case fault != "":
			return text, fault
		case seen[parsed]:
			return text, "repeats the key and effect of another"
		}
		seen[parsed] = true
	}
	return "", ""
}

// respellEffects offers edits only where they leave no fault in the list. They suit all inputs,
// since AKS refuses every pool that one of the misspelt literals reaches.
func respellEffects(taints module.Argument, texts []string) (literals must.Proof, edits []edit.Edit) {
	texts = slices.Clone(texts)
	for _, item := range writtenItems(taints.Expr) {
		if text := item.Evaluate().TextOr(""); item.Literal() && respelled(text) != text {
			literals = must.Literal(item) // Each item that is edited has this proof.
			edits = append(edits, edit.ReplaceIn(taints.Block(), item.Range(), edit.Quote(respelled(text))))
			if at := slices.Index(texts, text); at >= 0 {
				texts[at] = respelled(text)
			}
		}
	}
	if _, fault := firstFault(texts); fault != "" {
		return must.Proof{}, nil
	}
	return literals, edits
}

// writtenItems lists the items of the lists that an expression writes out and passes on unchanged.
func writtenItems(list module.Expr) []module.Expr {
	parts, _ := list.Call("concat", "distinct", "compact", "coalesce", "tolist", "toset")
	if _, chooses := list.Node().(*hclsyntax.ConditionalExpr); chooses {
		parts = list.Children()[1:]
	}
	items := list.ListItems()
	for _, part := range parts {
		items = append(items, writtenItems(part)...)
	}
	return items
}
