package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var rejectedName = lint.Rule{
	Name:     poolType + "_rejected_name",
	Harm:     lint.Fails,
	Severity: lint.Error,
	Check: func(pass *lint.Pass) {
		for _, pool := range allPools(pass.Module) {
			name, prefix := pool.Argument("name"), pool.Argument("name_prefix")
			if name.Or("").Is("").No() && prefix.Or("").Is("").No() {
				pass.Report(prefix, "%s cannot be created, because it has both name and name_prefix. Remove one of them.", pool).Because(name)
				continue
			}
			checkName(pass, pool, name, pools.NameFormat{Longest: 40, Hyphens: true})
			if prefix.Written() {
				checkName(pass, pool, prefix, pools.NameFormat{Longest: longestPrefix(pool), Hyphens: true, Prefix: true})
			}
		}
	},
}

// longestPrefix leaves room for the provider's suffix, which 8.0 shortens for a long prefix.
func longestPrefix(pool pools.Pool) int {
	if pool.Declaration().ProviderVersions().Reaches("8.0.0") {
		return 31
	}
	return 14
}

func checkName(pass *lint.Pass, pool pools.Pool, name module.Argument, format pools.NameFormat) {
	if fault := format.Fault(name); fault != "" && !name.Is("").Yes() {
		pass.Report(name, "%s is refused at apply, because its %s %s. Use at most %d lower-case letters, digits and inner hyphens, "+
			"starting with a letter.", pool, name.Name(), fault, format.Longest)
	}
}
