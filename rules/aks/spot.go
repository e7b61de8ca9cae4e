package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// fixedPriority proves that every deployment has one priority. An ignored one may be stale, and a fix that
// trusted it could replace the pool.
func (p pool) fixedPriority() must.Proof {
	priority := p.Argument("priority")
	return must.Constant(priority.Expr).And(pools.NeverIgnored(priority))
}

// whenSpot is text that gives one value for a Spot pool and another for the rest, with the proof that it does so in
// every deployment. A sensitive priority would mark the result, which a for_each refuses.
func (p pool) whenSpot(then, otherwise string) (string, must.Proof) {
	if fixed := p.fixedPriority(); fixed.Holds() && p.spot().Yes() {
		return then, fixed
	} else if fixed.Holds() {
		return otherwise, fixed
	}
	priority := p.Argument("priority")
	condition, canCopy := pools.Equals(priority.Expr, "Spot")
	if !canCopy {
		return "", must.Proof{}
	}
	return condition.Choose(then, otherwise), pools.NeverIgnored(priority).And(must.NeverSensitive(priority.Expr))
}

// onlyForSpot makes the written arguments null for all pools but the Spot ones, or the reverse.
func (p pool) onlyForSpot(spot bool, arguments ...module.Argument) []edit.Edit {
	var edits []edit.Edit
	for _, argument := range arguments {
		if argument.Written() {
			then, canCopy := argument.ParenthesizedText()
			otherwise := "null"
			if !spot {
				then, otherwise = otherwise, then
			}
			text, follows := p.whenSpot(then, otherwise)
			edits = append(edits, edit.Set(argument, text).If(canCopy && follows.Holds()))
		}
	}
	return edits
}
