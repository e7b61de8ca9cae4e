package keyed

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// loop is the text that a migration writes in place of a count or a for_each.
type loop struct {
	forEach string   // It gives a map by the pools' names.
	order   string   // It gives the names by their old keys: a list for a count, a map for a for_each.
	inBody  rewriter // It says how the resource reads its entry from now on.
}

// clause is the parts of a for expression that forEach and order share.
type clause struct {
	variables, collection, filter string
	key, value                    string
}

func (c clause) over(variables, result string) string {
	text := "for " + variables + " in " + c.collection + " : " + result
	if c.filter != "" {
		text += " if " + c.filter
	}
	return text
}

func (c clause) byName() string { return "{ " + c.over(c.variables, c.key+" => "+c.value) + " }" }
func (c clause) names() string  { return "[" + c.over(c.variables, c.key) + "]" }

func newLoop(b *body) (loop, obstacle) {
	repetition, canCopy := b.repetition.SourceText()
	if !canCopy {
		return loop{}, awkwardText
	}
	name, _ := b.newKey.SourceText()
	reach := append([]string{repetition, name}, b.lists...)
	variables := loopVariables{entry: freeName("pool", reach...), index: freeName("index", reach...)}
	if b.counted() {
		return countLoop(b, variables), ""
	}
	return forEachLoop(b, variables)
}

type loopVariables struct{ entry, index string }

// byIndex is the loop over positions, which suits any count. With one list, each.value is its
// entry; with lists that run side by side, or a name that allows for a missing entry, it is the position.
func byIndex(b *body, variables, collection, index string) (clause, rewriter) {
	over := clause{variables: variables, collection: collection, key: b.key(rewriter{position: index}), value: index}
	if len(b.lists) > 1 || uses(over.key, "try") || uses(over.key, "can") {
		return over, rewriter{position: "each.value"}
	}
	over.value = b.text(b.picks[0].whole, rewriter{position: index})
	return over, rewriter{entry: "each.value"}
}

func countLoop(b *body, variables loopVariables) loop {
	list, condition, ok := measuredList(b)
	if !ok {
		count, _ := b.repetition.SourceText()
		over, inBody := byIndex(b, variables.index, "range("+count+")", variables.index)
		return loop{forEach: over.byName(), order: over.names(), inBody: inBody}
	}
	over := clause{variables: variables.entry, collection: b.lists[0], value: variables.entry}
	over.key = b.key(rewriter{entry: variables.entry, position: variables.index, list: b.lists[0]})
	inBody := rewriter{entry: "each.value"}
	if len(b.lists) > 1 {
		over.variables, over.value, inBody = variables.index+", "+variables.entry, variables.index, rewriter{position: "each.value"}
	}
	if condition != nil && !hasUniformItems(list) {
		over.filter, condition = condition.String(), nil // A conditional would convert unlike entries to one type.
	}
	result := loop{forEach: over.byName(), order: over.names(), inBody: inBody}
	if over.key == over.value && over.filter == "" && ofStrings(list) {
		result.forEach, result.order = "toset("+over.collection+")", over.collection
	}
	if condition != nil {
		empty := "{}"
		if !strings.HasPrefix(result.forEach, "{") {
			empty = "toset([])"
		}
		result.forEach, result.order = condition.Choose(result.forEach, empty), condition.Choose(result.order, "[]")
	}
	return result
}

// measuredList reads length(list) and condition ? length(list) : 0, for the list of the names.
func measuredList(b *body) (list module.Expr, condition *pools.Condition, ok bool) {
	count := b.repetition.Expr
	var test module.Expr
	if _, conditional := count.Node().(*hclsyntax.ConditionalExpr); conditional {
		parts := count.Children()
		when, canCopy := pools.ConditionOf(parts[0])
		if isZero(parts[1]) {
			parts[1], parts[2], when = parts[2], parts[1], when.Not()
		}
		if !canCopy || !isZero(parts[2]) {
			return list, nil, false
		}
		test, count, condition = parts[0], parts[1], &when
	}
	measured, ok := count.Call("length")
	if !ok {
		return list, nil, false
	}
	list = measured[0]
	if text, _ := list.ParenthesizedText(); !slices.Contains([]string{text, "keys(" + text + ")", "values(" + text + ")"}, b.lists[0]) {
		return list, nil, false
	}
	// A filter reads the list even while the condition is off, when the list may be unusable.
	return list, condition, condition == nil || hasUniformItems(list) || usableWithout(list, test)
}

func isZero(e module.Expr) bool { return e.Literal() && e.Evaluate().Equals(0).Yes() }

func usableWithout(list, condition module.Expr) bool {
	on, guards := may.DependenciesOf(list), may.DependenciesOf(condition).Variables()
	return len(on.Objects) == 0 && module.NeverOffersNull(list) && !slices.ContainsFunc(on.Variables(), func(input module.Input) bool {
		return slices.ContainsFunc(guards, func(guard module.Input) bool { return guard.Variable() == input.Variable() })
	})
}

func ofStrings(list module.Expr) bool {
	items, isList := list.Evaluate().Items()
	return isList && !slices.ContainsFunc(items, func(item module.Value) bool { return !item.IsString() })
}

func forEachLoop(b *body, variables loopVariables) (loop, obstacle) {
	if rewritten, ok := rekeyed(b); ok {
		return rewritten, ""
	}
	collection, _ := b.repetition.ParenthesizedText()
	over := clause{variables: variables.entry, collection: collection, key: b.key(rewriter{entry: variables.entry}), value: variables.entry}
	inBody, both := rewriter{entry: "each.value"}, variables.index+", "+variables.entry
	switch {
	case len(b.lists) > 0 && b.readsValue:
		return loop{}, otherUse
	case b.overSet():
		over, inBody = byIndex(b, variables.index, collection, variables.index)
		both = variables.index
	case len(b.lists) > 0:
		over, inBody = byIndex(b, both, collection, variables.index)
	}
	return loop{forEach: over.byName(), order: "{ " + over.over(both, variables.index+" => "+over.key) + " }", inBody: inBody}, ""
}

// rekeyed gives a new key to a for_each that is written as { for i, p in list : i => p }.
func rekeyed(b *body) (loop, bool) {
	written, ok := b.repetition.Node().(*hclsyntax.ForExpr)
	if !ok || written.KeyVar == "" || written.Group || hcl.ExprAsKeyword(written.ValExpr) != written.ValVar {
		return loop{}, false
	}
	parts := b.repetition.Children()
	over := clause{variables: written.ValVar, value: written.ValVar, key: b.key(rewriter{entry: written.ValVar})}
	over.collection, _ = parts[0].ParenthesizedText()
	if written.CondExpr != nil {
		over.filter, _ = parts[3].SourceText()
	}
	name, _ := b.newKey.SourceText()
	keyedByIndexAlone := hcl.ExprAsKeyword(may.Resolve(parts[1]).Node()) == written.KeyVar
	picksElsewhere := len(b.lists) > 0 && (!keyedByIndexAlone || !slices.Equal(b.lists, []string{over.collection}))
	if uses(over.filter, written.KeyVar) || uses(name, written.ValVar) {
		return loop{}, false
	}
	inBody := rewriter{entry: "each.value"}
	if picksElsewhere {
		_, named := parts[0].Node().(*hclsyntax.ScopeTraversalExpr)
		if !keyedByIndexAlone || !named || !parts[0].Evaluate().Ordered() || uses(name, written.KeyVar) {
			return loop{}, false
		}
		over.variables, over.value = written.KeyVar+", "+written.ValVar, written.KeyVar
		over.key = b.key(rewriter{entry: written.ValVar, position: written.KeyVar})
		inBody = rewriter{entry: over.collection + "[each.value]", position: "each.value"}
	}
	oldKey, _ := parts[1].ParenthesizedText()
	order := over.over(written.KeyVar+", "+written.ValVar, oldKey+" => "+over.key)
	return loop{forEach: over.byName(), order: "{ " + order + " }", inBody: inBody}, true
}

// hasUniformItems tells whether a list's type makes all its items alike, as a tuple's does not.
func hasUniformItems(list module.Expr) bool {
	return eval.Raw(list.Evaluate()).Type().IsCollectionType()
}
