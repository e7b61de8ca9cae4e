package common

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// duplicateName is the rule for two pools of one name in one cluster. The pool that each cluster has to describe
// itself takes its name first, and is never reported.
func duplicateName(cloud *pools.Cloud) lint.Rule {
	return lint.Rule{
		Name:              cloud.PoolType + "_duplicate_name",
		Harm:              lint.Fails,
		FailsWhileRunning: true,
		Check: func(pass *lint.Pass) {
			type identity struct{ cluster, name string }
			owners := map[identity]pools.Pool{}
			all := cloud.Resources(pass.Tree)
			if cloud.OneInlinePool {
				all = slices.Concat(cloud.InlinePools(pass.Tree), all)
			}
			for _, pool := range all {
				argument := pool.Argument("name")
				name := argument.TextOr("")
				if name == "" || !pool.Certain() {
					continue
				}
				cluster, known := pool.ClusterKey()
				if !known {
					continue
				}
				if owner, taken := owners[identity{cluster, name}]; !taken {
					owners[identity{cluster, name}] = pool
				} else if pool.IsResource() {
					pass.Report(pool, argument, "cannot be created: %s has that name too. Rename one of them.", mention(owner))
				}
			}
		},
	}
}

// mention names another pool in the middle of a message, by its address, since its name is the same.
func mention(other pools.Pool) string {
	if !other.IsResource() {
		name := other.Named()
		return strings.ToLower(name.Kind[:1]) + name.Kind[1:] + " " + lint.Quote(name.Text)
	}
	address, _ := other.Address()
	return address
}
