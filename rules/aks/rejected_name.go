package aks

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
			format, kind := pools.NameFormat{Longest: 12}, ""
			if pool.windows().Yes() {
				format.Longest, kind = 6, " for Windows"
			}
			for _, name := range []module.Argument{pool.Argument("name"), pool.Argument(rotationName)} {
				if fault := format.Fault(name); fault != "" {
					pass.Report(name, "%s is refused, because its %s %s. Use at most %d lower-case letters and digits%s, starting with a letter.",
						pool, name.Name(), fault, format.Longest, kind).Because(pool.Argument("os_type"))
				}
			}
		}
	},
}
