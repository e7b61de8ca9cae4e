package aks

import (
	"net/netip"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

const defaultServiceRange = "10.0.0.0/16"

var subnetInServiceCIDR = lint.Rule{
	Name: poolType + "_subnet_in_service_cidr",
	Harm: lint.Fails,
	Check: func(pass *lint.Pass) {
		if len(pass.Tree.Resources(subnetType)) == 0 {
			return
		}
		for _, group := range poolsByCluster(pass.Tree) {
			if services, setting, known := serviceRangeOf(group.cluster); known {
				checkServiceRange(pass, group, services, setting)
			}
		}
	},
}

// serviceRangeOf is the addresses of a cluster's services, with the argument that gives them. That is null where they
// are the default.
func serviceRangeOf(cluster *module.Block) (services netip.Prefix, setting module.Argument, known bool) {
	network := cluster.Nested("network_profile")
	one, several := network.Argument("service_cidr"), network.Argument("service_cidrs")
	if ranges := ipv4Ranges(one.TextOr("")); len(ranges) > 0 {
		return ranges[0], one, true
	}
	texts, _ := several.Texts()
	if ranges := ipv4Ranges(texts...); len(ranges) > 0 {
		return ranges[0], several, true
	}
	// Where the range is ignored, the cluster may have been imported with another.
	isDefault := (network.Exists().Yes() || network.Missing()) && blank(one) && (several.Missing() || several.Empty()) &&
		blank(network.Argument("dns_service_ip")) && !cluster.Ignores("network_profile") && !one.Ignored()
	return netip.MustParsePrefix(defaultServiceRange), one, isDefault
}

func checkServiceRange(pass *lint.Pass, group *clusterPools, services netip.Prefix, setting module.Argument) {
	var used []subnet
	var at module.Argument
	for _, pool := range group.pools {
		if pool.IsResource() && !pool.Certain() && group.cluster.Certain() {
			continue // The inputs that would create this pool may also give the cluster another range.
		}
		for _, name := range subnetArguments {
			if found := subnetIn(pool.Argument(name)); found.inView() {
				if used = append(used, found); len(used) == 1 {
					at = pool.Argument(name)
				}
			}
		}
	}
	who, origin := pools.NameOf("Cluster", group.cluster), ""
	if setting.Written() {
		at = setting
	}
	if setting.Or("").Is("").Yes() {
		origin = " (the default)"
	}
	for _, culprit := range slices.Concat(used, neighbours(pass.Tree, used)) {
		switch taken, overlaps := culprit.overlap(services); {
		case !overlaps:
			continue
		case slices.Contains(used, culprit):
			pass.Report(who, at, "fails at apply: its service range %s%s overlaps %s of %s. "+
				"Set %s and dns_service_ip outside it.", services, origin, taken, culprit, lint.Key(setting))
		default:
			pass.Report(who, at, "cannot be created or upgraded: its service range %s%s overlaps %s of %s. "+
				"Move that subnet.", services, origin, taken, culprit).As(lint.Warning).Harms(lint.FailsLater)
		}
		return
	}
}

// neighbours lists the subnets in the network of a cluster's subnets, which all share one.
func neighbours(tree *module.Tree, used []subnet) []subnet {
	for _, each := range used {
		if network := each.network(); network != "" {
			return subnetsByNetwork(tree)[network]
		}
	}
	return nil
}

var subnetsByNetwork = module.PerTree(func(tree *module.Tree) map[string][]subnet {
	byNetwork := map[string][]subnet{}
	for _, instance := range tree.Instances(subnetType) {
		if network := (subnet{instance}).network(); network != "" && instance.Certain() {
			byNetwork[network] = append(byNetwork[network], subnet{instance})
		}
	}
	return byNetwork
})
