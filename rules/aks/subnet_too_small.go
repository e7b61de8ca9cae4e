package aks

import (
	"math"
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

const (
	defaultMaxPods    = 30 // This holds where pods take their addresses from the nodes' subnet.
	reservedAddresses = 5  // Azure keeps these of each subnet.
	nodeRangeBits     = 24 // With an overlay or kubenet, each node takes such a range of pod_cidr.
	mostKubenetNodes  = 400
)

var subnetTooSmall = lint.Rule{
	Name: poolType + "_subnet_too_small",
	Harm: lint.Fails,
	Check: func(pass *lint.Pass) {
		if len(pass.Tree.Resources(subnetType)) == 0 && !someClusterLimitsNodes(pass.Tree) {
			return
		}
		for _, group := range poolsByCluster(pass.Tree) {
			network := group.cluster.Nested("network_profile")
			// A cluster that was moved to overlay by hand ignores the mode that its text still has.
			plugin := network.Argument("network_plugin")
			if !plugin.Is("azure", "kubenet").Yes() || plugin.Ignored() || network.Argument("network_plugin_mode").Ignored() {
				continue
			}
			// The sums are lower bounds, so a pool that may not exist is left out.
			present := slices.DeleteFunc(slices.Clone(group.pools), func(p pool) bool { return !p.Certain() && (p.IsResource() || !p.Static()) })
			switch mode, known := network.Argument("network_plugin_mode").Or("").Text(); {
			case plugin.Is("kubenet").Yes():
				checkKubenet(pass, network, present)
			case known && mode == "":
				for _, demand := range demandsOf(present) {
					demand.check(pass)
				}
			case strings.EqualFold(mode, "overlay"):
				checkPodRange(pass, network, present)
			}
		}
	},
}

var someClusterLimitsNodes = someCluster(func(cluster *module.Block) bool {
	network := cluster.Nested("network_profile")
	return network.Writes("pod_cidr") || network.Argument("network_plugin").Is("kubenet").Yes()
})

// demand is the addresses that the pools of one cluster take from one subnet.
type demand struct {
	subnet    subnet
	first     pool
	addresses float64
	surge     float64 // It is the most that one more node takes, of any pool that adds one for an upgrade.
}

func demandsOf(present []pool) []*demand {
	var demands []*demand
	byAddress := map[string]*demand{}
	for _, pool := range present {
		nodes := subnetIn(pool.Argument(nodeSubnet))
		if !nodes.inView() || !pool.Argument(podSubnet).Null() || pool.Ignores(nodeSubnet) || pool.Ignores("max_pods") {
			continue
		}
		address, exact := nodes.Address()
		if byAddress[address] == nil || !exact {
			byAddress[address] = &demand{subnet: nodes, first: pool}
			demands = append(demands, byAddress[address])
		}
		byAddress[address].add(pool)
	}
	return demands
}

func (d *demand) add(pool pool) {
	pods, known := pool.Argument("max_pods").Or("0").Number()
	if known && pods == 0 {
		pods = defaultMaxPods
	}
	size := pool.startingSize()
	// The manual advises max_pods + 1 addresses for a node, but AKS's refusals count as few as this.
	perNode := max(pods-1, 0)
	d.addresses += size * perNode
	if size > 0 && pool.spot().No() && pool.Nested(upgradeSettings).Argument("max_unavailable").Null() {
		d.surge = max(d.surge, perNode)
	}
}

func (d *demand) check(pass *lint.Pass) {
	ranges, complete := d.subnet.ranges()
	if !complete || len(ranges) == 0 {
		return
	}
	var available float64
	for _, prefix := range ranges {
		available += math.Exp2(float64(32-prefix.Bits())) - reservedAddresses
	}
	const advice = "Widen the subnet, or lower max_pods."
	switch at := d.first.Argument(nodeSubnet); {
	case d.addresses > available:
		pass.Report(d.first, at, "fails at apply: %s has %.0f addresses, and its pools need at least %.0f. "+advice,
			d.subnet, available, d.addresses)
	case d.addresses+d.surge > available:
		pass.Report(d.first, at, "cannot upgrade: %s has %.0f addresses, and with a surge node its pools need %.0f. "+advice,
			d.subnet, available, d.addresses+d.surge).As(lint.Warning).Harms(lint.FailsLater)
	}
}

// checkPodRange gives its finding, or nil.
func checkPodRange(pass *lint.Pass, network *module.Block, present []pool) *lint.Finding {
	podRange := network.Argument("pod_cidr")
	ranges := ipv4Ranges(podRange.TextOr(""))
	if len(ranges) == 0 || podRange.Ignored() {
		return nil
	}
	nodes, room := mostNodes(present), math.Floor(math.Exp2(float64(nodeRangeBits-ranges[0].Bits())))
	if nodes <= room {
		return nil
	}
	return pass.Report(pools.NameOf("Cluster", network.Parent()), podRange, "has too few addresses: %s holds %.0f nodes, one /24 each, "+
		"and its pools may reach %.0f. Lower max_count.", lint.Setting(podRange), room, nodes)
}

// checkKubenet only warns, as nothing shows that AKS refuses such pools before they grow.
func checkKubenet(pass *lint.Pass, network *module.Block, present []pool) {
	finding := checkPodRange(pass, network, present)
	if nodes := mostNodes(present); finding == nil && nodes > mostKubenetNodes {
		finding = pass.Report(pools.NameOf("Cluster", network.Parent()), network.Argument("network_plugin"),
			"cannot grow past %d nodes on kubenet, and its pools may reach %.0f. Lower max_count.", mostKubenetNodes, nodes)
	}
	if finding != nil {
		finding.As(lint.Warning).Harms(lint.FailsLater)
	}
}

func mostNodes(present []pool) (nodes float64) {
	for _, pool := range present {
		nodes += pool.largestSize()
	}
	return nodes
}

// startingSize is the number of nodes with which the pool is created, or 0 where that is unknown.
func (p pool) startingSize() float64 {
	size, known := p.Argument("node_count").Or("0").Number()
	if known && size == 0 && p.autoscaling().True().Yes() {
		size, _ = p.Argument("min_count").Number()
	}
	return size
}
