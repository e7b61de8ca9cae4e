package gke

import (
	"regexp"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

const (
	poolType    = "google_container_node_pool"
	clusterType = "google_container_cluster"
)

var cloud = &pools.Cloud{
	ModuleSource:    regexp.MustCompile(`(?i)kubernetes-engine|(^|[/_-])gke([/_.?-]|$)`),
	LooksExported:   looksExported,
	Abbreviation:    "gke",
	PoolType:        poolType,
	ClusterType:     clusterType,
	InlineType:      "node_pool",
	ClusterArgument: "cluster",
	Locators:        []string{"location", "project", "zone", "region"},
	ClusterID:       []pools.IDPart{{Argument: "name", Segment: "clusters"}, {Argument: "location", Segment: "locations"}, {Argument: "project", Segment: "projects"}},
}

// cluster is one instance of a cluster resource.
type cluster struct{ *module.Block }

// Named starts a message about the cluster.
func (c cluster) Named() lint.Name { return pools.NameOf("Cluster", c.Block) }

func (c cluster) defaultPool() pools.Pool { return pools.Pool{Block: c.Block, Cloud: cloud} }

func (c cluster) autopilot() module.Answer { return c.Argument("enable_autopilot").True() }

// mayBeAlpha tells whether this may be an alpha cluster, which is in no channel and is never upgraded.
func (c cluster) mayBeAlpha() bool { return !c.Argument("enable_kubernetes_alpha").True().No() }

func (c cluster) removesDefaultPool() module.Argument { return c.Argument("remove_default_node_pool") }

// alwaysRemovesDefaultPool tells whether no deployment has that pool. An ignored argument may be stale, as
// in an imported cluster.
func (c cluster) alwaysRemovesDefaultPool() must.Proof {
	removal := c.removesDefaultPool()
	return must.Be(removal.Expr, "true").And(pools.NeverIgnored(removal))
}

func (c cluster) enforcesNetworkPolicy() module.Argument {
	return c.Nested("network_policy").Argument("enabled")
}

func (c cluster) dataplaneV2() module.Answer {
	return c.Argument("datapath_provider").Is("ADVANCED_DATAPATH")
}

// clusters lists the instances of all cluster resources. All rules share this view and those below, so
// none may change one. Their slices are clipped, which makes an append copy them.
var clusters = module.PerTree(func(tree *module.Tree) []cluster {
	var all []cluster
	for _, instance := range tree.Instances(clusterType) {
		all = append(all, cluster{instance})
	}
	return slices.Clip(all)
})

func clusterOf(pool pools.Pool) (cluster, bool) {
	block, ok := pool.Cluster()
	return cluster{block}, ok
}

// allPools lists the pool resources and the clusters' inline pools.
var allPools = module.PerTree(func(tree *module.Tree) []pools.Pool { return slices.Clip(cloud.Pools(tree)) })

// clustersNamed finds clusters by the value or the expression of their name.
func clustersNamed(tree *module.Tree, name module.Argument) []cluster {
	return clustersByName(tree)[pools.KeyOf(name)]
}

var clustersByName = module.PerTree(func(tree *module.Tree) map[string][]cluster {
	index := map[string][]cluster{}
	for _, cluster := range clusters(tree) {
		if name := cluster.Argument("name"); !name.Null() {
			key := pools.KeyOf(name)
			index[key] = append(index[key], cluster)
		}
	}
	return index
})

// poolsWithDefaults is allPools, and each cluster as its own default pool.
var poolsWithDefaults = module.PerTree(func(tree *module.Tree) []pools.Pool {
	all := allPools(tree)
	for _, cluster := range clusters(tree) {
		all = append(all, cluster.defaultPool())
	}
	return all
})

// isDefault tells a cluster that stands for its default pool from the other pools.
func isDefault(pool pools.Pool) bool { return !pool.IsResource() && pool.Parent() == nil }
