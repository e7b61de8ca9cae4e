// Package common holds the rules that are the same on both clouds, and too small for a package of their own.
package common

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// Facts is what differs between the clouds in the rules that both have.
type Facts struct {
	*pools.Cloud
	// ClusterRules is true where the rules on a cluster's changes go by its own type, and not by that of its pools.
	ClusterRules bool
	// RotationHarm and RotationSeverity grade an update that recreates a pool's nodes.
	RotationHarm     lint.Harm
	RotationSeverity lint.Severity
	// WayToNewName is the advice that gives each replacement of a pool another name.
	WayToNewName string
	// JudgesSuffix is true where a name with a random suffix has to change with each value that replaces the pool.
	JudgesSuffix bool
	// OftenIgnored gives the blocks that people ignore without writing them, each with such arguments of its own.
	OftenIgnored map[string][]string
}

// Rules lists this package's rules for one cloud.
func Rules(facts Facts) []lint.Rule {
	return []lint.Rule{createBeforeDestroyFixedName(facts), duplicateName(facts.Cloud), deferredDataSource(facts.Cloud), ignoreHidesBlock(facts)}
}

// who names a cluster or a pool resource in a message.
func who(cloud *pools.Cloud, resource *module.Block) lint.Name {
	if resource.Declaration().Is(cloud.PoolType) {
		return pools.Pool{Block: resource, Cloud: cloud}.Named()
	}
	return pools.NameOf("Cluster", resource)
}
