package gke

import (
	"net/netip"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// placeOfAbsent is the block that lacks an argument, or the argument where an input leaves it null.
func placeOfAbsent(argument module.Argument) module.Subject {
	if argument.Literal() {
		return argument.Block()
	}
	return argument
}

func ipv4Range(argument module.Argument) (netip.Prefix, bool) {
	network, err := netip.ParsePrefix(argument.TextOr(""))
	return network, err == nil && network.Addr().Is4()
}
