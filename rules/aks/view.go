package aks

import (
	"regexp"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

const (
	poolType     = "azurerm_kubernetes_cluster_node_pool"
	clusterType  = "azurerm_kubernetes_cluster"
	defaultPool  = "default_node_pool"
	rotationName = "temporary_name_for_rotation"
)

var cloud = &pools.Cloud{
	ModuleSource:    regexp.MustCompile(`(?i)(^|[/_-])aks([/_.?-]|$)`),
	ImpliedVersions: spelledVersions,
	Abbreviation:    "aks",
	PoolType:        poolType,
	ClusterType:     clusterType,
	InlineType:      defaultPool,
	OneInlinePool:   true,
	ClusterArgument: "kubernetes_cluster_id",
	ClusterID: []pools.IDPart{
		{Argument: "name", Segment: "managedClusters"},
		{Argument: "resource_group_name", Segment: "resourceGroups"},
		{Argument: "subscription_id", Segment: "subscriptions"},
	},
}

// pool is one instance of a pool resource, or a cluster's default pool. That has no priority, mode
// or os_type, so it reads as Regular and Linux.
type pool struct{ pools.Pool }

func (p pool) spot() module.Answer { return p.Argument("priority").Is("Spot") }

func (p pool) windows() module.Answer { return p.Argument("os_type").Is("Windows") }

func (p pool) isSystem() bool { return !p.IsResource() || p.Argument("mode").Is("System").Yes() }

func (p pool) autoscaling() module.Argument { return autoscalingOf(p.Block) }

func autoscalingOf(pool *module.Block) module.Argument {
	return eitherSpelling(pool, "enable_auto_scaling", "auto_scaling_enabled")
}

// twins lists the other ways in which a cluster writes its default pool. They share one address, so
// an entry in ignore_changes covers them too.
func (p pool) twins() []*module.Block {
	if p.IsResource() {
		return nil
	}
	return slices.DeleteFunc(p.Parent().BlocksOrHypothetical(defaultPool), func(other *module.Block) bool { return other.Syntax() == p.Syntax() })
}

func upgradeChannel(cluster *module.Block) module.Argument {
	return eitherSpelling(cluster, "automatic_channel_upgrade", "automatic_upgrade_channel")
}

// plainPools lists the default pools, then the pool resources. All rules share it and the lists below, and none may
// change them.
var plainPools = module.PerTree(func(tree *module.Tree) []pools.Pool {
	return slices.Concat(cloud.InlinePools(tree), cloud.Resources(tree))
})

func viewed(generic []pools.Pool) []pool {
	all := make([]pool, len(generic))
	for i, each := range generic {
		all[i] = pool{each}
	}
	return all
}

var poolResources = module.PerTree(func(tree *module.Tree) []pool { return viewed(cloud.Resources(tree)) })

var allPools = module.PerTree(func(tree *module.Tree) []pool { return viewed(plainPools(tree)) })

// largestSize is the number of nodes that the pool may reach, or 0 where that is unknown.
func (p pool) largestSize() float64 {
	var size float64
	if autoscales := p.autoscaling().True(); autoscales.Yes() {
		size, _ = p.Argument("max_count").Number()
	} else if autoscales.No() {
		size, _ = p.Argument("node_count").Number()
	}
	return size
}

// clusterPools is a cluster with those of its pools that the tree shows, the default pool first.
type clusterPools struct {
	cluster *module.Block
	pools   []pool
}

var poolsByCluster = module.PerTree(func(tree *module.Tree) []*clusterPools {
	var all []*clusterPools
	byKey := map[string]*clusterPools{}
	for _, pool := range allPools(tree) {
		cluster, ok := pool.Cluster()
		if !ok {
			continue
		}
		key, _ := cluster.Address()
		if byKey[key] == nil {
			byKey[key] = &clusterPools{cluster: cluster}
			all = append(all, byKey[key])
		}
		byKey[key].pools = append(byKey[key].pools, pool)
	}
	return all
})

// someCluster tells whether any cluster passes a test. Where none does, a rule need not find each pool's cluster.
func someCluster(test func(cluster *module.Block) bool) func(*module.Tree) bool {
	return module.PerTree(func(tree *module.Tree) bool { return slices.ContainsFunc(tree.Instances(clusterType), test) })
}
