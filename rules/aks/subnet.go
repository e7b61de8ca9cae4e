package aks

import (
	"net/netip"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

const (
	subnetType  = "azurerm_subnet"
	networkType = "azurerm_virtual_network"
	nodeSubnet  = "vnet_subnet_id"
	podSubnet   = "pod_subnet_id"
)

var subnetArguments = []string{nodeSubnet, podSubnet}

// subnet is one instance of an azurerm_subnet, in any module. The zero subnet is one that is out of view, and has no
// known ranges and no network.
type subnet struct{ *module.Block }

// subnetIn is the subnet whose ID an argument is sure to get.
func subnetIn(argument module.Argument) subnet {
	if !argument.Written() || len(argument.Module().Tree().Resources(subnetType)) == 0 {
		return subnet{}
	}
	return tracedSubnets.Get(argument.Module().Tree(), argument.Expr, func() subnet {
		if reference, ok := argument.Reference(); ok && reference.Target.Is(subnetType) && reference.Attribute == "id" && pools.IsSet(argument) {
			return subnet{reference.Instance()}
		}
		return subnet{}
	})
}

func (s subnet) inView() bool { return s.Block != nil }

// tracedSubnets keeps the answers of subnetIn, which four rules ask of each pool.
var tracedSubnets module.Memo[module.Expr, subnet]

// String names the subnet in a message.
func (s subnet) String() string { return "subnet " + lint.Quote(pools.NameOf("", s.Block).Text) }

// ranges lists the subnet's known IPv4 ranges, and tells whether it has no others. Ignored ones may be stale.
func (s subnet) ranges() (ranges []netip.Prefix, complete bool) {
	if !s.inView() || s.Ignores("address_prefixes") {
		return nil, false
	}
	texts, complete := s.Argument("address_prefixes").Texts()
	return ipv4Ranges(texts...), complete
}

// overlap finds a known range of the subnet that overlaps one of some others.
func (s subnet) overlap(others ...netip.Prefix) (netip.Prefix, bool) {
	ranges, _ := s.ranges()
	for _, own := range ranges {
		if slices.ContainsFunc(others, own.Overlaps) {
			return own, true
		}
	}
	return netip.Prefix{}, false
}

// network is the address of the subnet's azurerm_virtual_network, or "" unless that is sure to exist.
func (s subnet) network() string {
	if !s.inView() {
		return ""
	}
	if reference, ok := s.Argument("virtual_network_name").Reference(); ok && reference.Target.Is(networkType) {
		if address, exact := reference.Instance().Address(); exact {
			return address
		}
	}
	return ""
}

func ipv4Ranges(texts ...string) []netip.Prefix {
	var ranges []netip.Prefix
	for _, text := range texts {
		if prefix, err := netip.ParsePrefix(text); err == nil && prefix.Addr().Is4() {
			ranges = append(ranges, prefix)
		}
	}
	return ranges
}
