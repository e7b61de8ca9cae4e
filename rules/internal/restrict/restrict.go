// Package restrict checks pools and clusters against tables of what a cloud refuses, or some releases of its provider
// mishandle.
//
// A row lists conditions that must not all hold. A condition holds only where the configuration shows it for
// certain, and there is no negation, so a value that is unknown or under ignore_changes never leads to a finding.
//
//	conflict        Is("priority", "Spot"), Set("host_group_id")
//	requirement     Set("swap_file_size_mb"), Is("kubelet_config", Unset)
//	range           Outside("max_pods", 10, 250)
//	machine family  Is("os_type", "Windows"), Where("vm_size", isArm)
//
// A path is names joined by dots, from the pool to an argument or a nested block. One that starts with "cluster."
// leads from the pool's cluster, and its condition does not hold where that is out of view. "old|new" is whichever
// of two paths has a value.
package restrict

import (
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// Table gives its rows. A check builds them once, when it first meets a pool.
type Table func() []Row

// Row is one restriction.
type Row struct {
	// Source is the page, the file or the report that states the restriction.
	Source string
	// In lists the faulty releases of the provider, the oldest first, for a row that holds only with them. The advice to
	// upgrade is added to its message.
	In []Span
	// AtVersion is true for a fault of those releases that nearly every pool has. It gives one finding, at the provider's
	// version, and its message follows "This version of PROVIDER" and has no placeholders.
	AtVersion bool
	// Each is the path of a nested block. If it is given, the row is checked for each such block as if that exists,
	// even where its for_each is unknown. The conditions' paths still start at the pool.
	Each string
	// When is tested in order. The finding is reported at the first condition's argument, or at another's if that
	// one alone is set for this pool. Put conditions on the cluster last, as finding it takes time.
	When []Condition
	// Message follows the pool's name. {name} is an argument with its value, and {name:key} is only what the reader
	// calls it. The name is the end of a condition's path, or else a whole path. {detail} is the result of Detail.
	Message string
	Detail  func(read func(path string) module.Argument) string
	// Severity and Harm replace those of the rule, if they are given.
	Severity lint.Severity
	Harm     lint.Harm
	Fix      Fix
}

// Fix is an unsafe fix that changes one argument. It is offered only where the conditions hold for all inputs, since it
// changes every pool of the resource.
type Fix struct {
	Path string
	// Value is the argument's new expression, and may be {detail}. Without one, the argument or the block is removed.
	Value string
	// Check completes the sentence "check that ...".
	Check string
}

// OnPools makes a rule's check of a table whose paths start at each of some pools.
func OnPools(list func(*module.Tree) []pools.Pool, table Table) func(*lint.Pass) {
	table = sync.OnceValue(table)
	return func(pass *lint.Pass) { check(pass, table, list(pass.Tree), pools.Pool.Named) }
}

// OnClusters makes a rule's check of a table whose paths start at each of a cloud's clusters.
func OnClusters(cloud *pools.Cloud, table Table) func(*lint.Pass) {
	table = sync.OnceValue(table)
	return func(pass *lint.Pass) {
		var targets []pools.Pool
		for _, cluster := range pass.Tree.Instances(cloud.ClusterType) {
			targets = append(targets, pools.Pool{Block: cluster, Cloud: cloud})
		}
		check(pass, table, targets, func(cluster pools.Pool) lint.Name { return pools.NameOf("Cluster", cluster.Block) })
	}
}

// check reports each row that a target breaks.
func check(pass *lint.Pass, table Table, targets []pools.Pool, name func(pools.Pool) lint.Name) {
	if len(targets) == 0 {
		return
	}
	rows := rowsThatClustersAllow(table(), pass.Tree.Resources(targets[0].Cloud.ClusterType))
	// The instances of a block share its syntax, and most rows are about arguments that it does not write.
	var written eval.Cache[*hclsyntax.Block, []*Row]
	reported := map[versionFault]bool{}
	for _, target := range targets {
		candidates := written.Get(target.Content(), func() []*Row { return rowsThatPoolAllows(rows, target.Content()) })
		for _, candidate := range candidates {
			switch row := candidate.withProviderOf(target); {
			case row == nil:
			case row.AtVersion:
				if fault := (versionFault{target.Declaration().Module(), row.Message}); !reported[fault] && row.BrokenBy(target) {
					reported[fault] = true
					row.reportAtVersion(pass, firstWithProviderOf(target, targets))
				}
			default:
				for _, breach := range row.breaches(target) {
					row.report(pass, name(target), breach)
				}
			}
		}
	}
}

// versionFault is one finding at a provider's version. Its message names the provider.
type versionFault struct {
	module  *module.Module
	message string
}

// BrokenBy tells whether all of the row's conditions hold for a pool.
func (r *Row) BrokenBy(pool pools.Pool) bool { return len(r.breaches(pool)) > 0 }

// breaches lists the views of a pool in which all of the row's conditions hold.
func (r *Row) breaches(pool pools.Pool) []view {
	return slices.DeleteFunc(viewsOf(pool, r.Each), func(v view) bool {
		var first setting
		for i, condition := range r.When {
			found, inView := v.find(condition.path)
			if i == 0 {
				first = found
			}
			if !inView || !condition.holds(v, found, first) || found.ignored() {
				return true
			}
		}
		return false
	})
}

func rowsThatClustersAllow(table []Row, clusters []*module.Declaration) (allowed []*Row) {
	isMissing := func(p path) bool {
		return p.inCluster() && !slices.ContainsFunc(clusters, func(cluster *module.Declaration) bool { return p.writtenIn(cluster.Syntax()) })
	}
	for i := range table {
		if !table[i].needs(isMissing) {
			allowed = append(allowed, &table[i])
		}
	}
	return allowed
}

func rowsThatPoolAllows(rows []*Row, pool *hclsyntax.Block) []*Row {
	isMissing := func(p path) bool { return !p.inCluster() && !p.writtenIn(pool) }
	return slices.DeleteFunc(slices.Clone(rows), func(row *Row) bool { return row.needs(isMissing) })
}

// needs tells whether the row can hold only if a path is written that passes a test.
func (r *Row) needs(test func(path) bool) bool {
	return slices.ContainsFunc(r.When, func(condition Condition) bool { return condition.needsText && test(condition.path) })
}
