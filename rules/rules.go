// Package rules is the catalogue of pitfalls.
package rules

import (
	"cmp"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/aks"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/gke"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/changes"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/common"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/disruption"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/keyed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/rescue"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/unchecked"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/unreadkey"
)

// Parser reads modules with what it has to know of both providers' schemas.
func Parser() *tfsyntax.Parser {
	return &tfsyntax.Parser{
		MapArguments:   []string{"labels", "metadata", "node_labels", "resource_labels", "resource_manager_tags", "sysctls", "tags"},
		RepeatedBlocks: []string{"node_pool"},
	}
}

// DeployedTypes is all that is kept of a state or a plan.
func DeployedTypes() []string {
	return append([]string{gke.Facts.ClusterType, gke.Facts.PoolType, aks.Facts.ClusterType, aks.Facts.PoolType}, changes.RandomTypes...)
}

// All lists every rule.
func All() []lint.Rule {
	all := slices.Concat(withShared(gke.Facts, gke.Rules()), withShared(aks.Facts, aks.Rules()), []lint.Rule{unchecked.Rule(gke.Facts.Cloud, aks.Facts.Cloud)})
	for i, rule := range all {
		all[i].Severity = cmp.Or(rule.Severity, rule.Harm.UsualSeverity())
	}
	return all
}

// withShared adds the rules that both clouds have to one cloud's own. Of two fixes that collide, the earlier rule's is
// made first.
func withShared(facts common.Facts, own []lint.Rule) []lint.Rule {
	cloud := facts.Cloud
	groups := [][]string{{cloud.PoolType, cloud.ClusterType}}
	if facts.ClusterRules {
		groups = [][]string{{cloud.PoolType}, {cloud.ClusterType}}
	}
	first := []lint.Rule{keyed.Rule(cloud)}
	for _, types := range groups {
		first = append(first, rescue.ChangedAddress(cloud, types...), disruption.PlannedReplacement(cloud, types...))
	}
	first = append(first, disruption.HiddenRotation(cloud, facts.RotationHarm, facts.RotationSeverity), unreadkey.Rule(cloud, cloud.Pools))
	return running.QuietWhereRunning(cloud, slices.Concat(first, own, common.Rules(facts)))
}
