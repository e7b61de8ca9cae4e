// Package rules is the catalogue of pitfalls.
package rules

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/aks"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/gke"
)

// All lists every rule.
func All() []lint.Rule { return slices.Concat(gke.Rules(), aks.Rules()) }
