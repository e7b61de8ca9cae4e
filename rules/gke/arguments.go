package gke

import (
	"net/netip"
	"regexp"
	"sync"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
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

// dropping is the format that tells the reader to do without an argument, given its lint.Key. To leave
// a passed value out could bring a default back, so that one has to be null.
func dropping(argument module.Argument) string {
	if argument.Literal() {
		return "Remove %s"
	}
	return "Set %s to " + lint.Null(argument)
}

// replacement says what it means that a pool is replaced, after its name.
func replacement(pool pools.Pool) string {
	if pool.IsResource() {
		return "is replaced"
	}
	return "replaces its cluster"
}

func hasItems(list module.Argument) bool {
	items, _ := list.Items()
	return len(items) > 0
}

// matches tests a text against a pattern, which is compiled only once it is needed.
func matches(pattern string) func(text string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	return func(text string) bool { return compiled().MatchString(text) }
}
