package aks

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var mixedSubnets = lint.Rule{
	Name: poolType + "_mixed_subnets",
	Harm: lint.Fails,
	Check: lint.Each(poolResources, func(pass *lint.Pass, pool pool) {
		if !pool.Writes(nodeSubnet) && !pool.Writes(podSubnet) && !someClusterHasPodSubnet(pass.Tree) {
			return
		}
		if cluster, ok := pool.Cluster(); ok && cluster.Nested(defaultPool).Exists().Yes() {
			compareSubnets(pass, pool, cluster.Nested(defaultPool))
		}
	}),
}

var someClusterHasPodSubnet = someCluster(func(cluster *module.Block) bool { return cluster.Nested(defaultPool).Writes(podSubnet) })

func compareSubnets(pass *lint.Pass, pool pool, system *module.Block) {
	nodes, systemNodes := pool.Argument(nodeSubnet), system.Argument(nodeSubnet)
	if setWithout(nodes, systemNodes) {
		pass.Report(pool, nodes, "fails at apply: it has a subnet, and the default pool has none. Set %s on all pools or on none.", lint.Key(nodes))
	} else if inDifferentNetworks(nodes, systemNodes) {
		pass.Report(pool, nodes, "fails at apply: its subnet is not in the default pool's virtual network. Set %s to one that is.", lint.Key(nodes))
	}
	pods, systemPods := pool.Argument(podSubnet), system.Argument(podSubnet)
	if setWithout(pods, systemPods) {
		pass.Report(pool, pods, "fails at apply: it has a subnet for pods, and the default pool has none. Set %s on all pools or on none.", lint.Key(pods))
	} else if setWithout(systemPods, pods) {
		pass.Report(pool, pods, "fails at apply: the default pool has a subnet for pods, and this one has none. Set %s.", lint.Key(pods)).
			AtResourceIf(!pods.Written())
	}
}

// setWithout tells whether one pool is sure to have a subnet, and another to lack it. What is read from
// a cluster is empty where the cluster has none.
func setWithout(set, lacking module.Argument) bool {
	return set.Written() && lacking.Missing() && pools.SurelySet(set) && !set.Ignored() && !lacking.Ignored() &&
		!slices.ContainsFunc(set.Reads(), func(read module.Reference) bool { return strings.Contains(read.Target.Type(), clusterType) })
}

func inDifferentNetworks(first, second module.Argument) bool {
	one, other := subnetIn(first).network(), subnetIn(second).network()
	return one != "" && other != "" && one != other && !first.Ignored() && !second.Ignored()
}
