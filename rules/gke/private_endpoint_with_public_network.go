package gke

import (
	"net/netip"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// reservedRanges is IANA's IPv4 special-purpose space, with multicast, in which no public client lives.
var reservedRanges = []string{
	"0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24", "192.0.2.0/24",
	"192.88.99.0/24", "192.168.0.0/16", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "224.0.0.0/3",
}

var privateEndpointWithPublicNetwork = lint.Rule{
	Name:     clusterType + "_private_endpoint_with_public_network",
	Harm:     lint.Fails,
	Severity: lint.Warning,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		private := cluster.Nested("private_cluster_config").Argument("enable_private_endpoint")
		if !private.True().Yes() || !cluster.Nested("control_plane_endpoints_config").Exists().No() {
			return
		}
		report := func(at module.Argument, advice string) {
			pass.Report(cluster, at, "fails at apply: a private endpoint forbids the public access of %s. %s.", lint.Setting(at), advice).Because(private)
		}
		networks := cluster.Nested(authorizedNetworks).IfPresent()
		if google := networks.Argument("gcp_public_cidrs_access_enabled"); google.True().Yes() {
			report(google, "Set it to false")
		}
		for _, network := range networks.Blocks("cidr_blocks") {
			if addresses := network.Argument("cidr_block"); isPublic(addresses) {
				report(addresses, "Authorize only private ranges")
			}
		}
	}),
}

func isPublic(addresses module.Argument) bool {
	network, known := ipv4Range(addresses)
	return known && !slices.ContainsFunc(reservedRanges, func(text string) bool {
		reserved := netip.MustParsePrefix(text)
		return reserved.Bits() <= network.Bits() && reserved.Contains(network.Addr())
	})
}
