package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var rejectedName = lint.Rule{
	Name: poolType + "_rejected_name",
	Harm: lint.Fails,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pools.Pool) {
		name, prefix := pool.Argument("name"), pool.Argument("name_prefix")
		if name.Or("").Is("").No() && prefix.Or("").Is("").No() {
			pass.Report(pool, prefix, "cannot be created: it has both %s and %s. Remove one of them.",
				lint.Setting(name), lint.Setting(prefix)).Because(name)
			return
		}
		checkName(pass, pool, name, pools.NameFormat{Longest: 40, Hyphens: true})
		format := pools.NameFormat{Longest: 14, Hyphens: true, Prefix: true}
		// The provider adds a suffix, which 8.0 shortens for a long prefix.
		if fault, _ := format.Fault(prefix); fault != "" && cloud.Versions(pool.Block).MayBeAtLeast("8.0.0") {
			format.Longest = 31
		}
		checkName(pass, pool, prefix, format)
	}),
}

var rejectedClusterName = lint.Rule{
	Name: clusterType + "_rejected_name",
	Harm: lint.Fails,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		checkName(pass, cluster, cluster.Argument("name"), pools.NameFormat{Longest: 40, Hyphens: true})
	}),
}

func checkName(pass *lint.Pass, who lint.Who, name module.Argument, format pools.NameFormat) {
	if fault, piece := format.Fault(name); fault != "" && !name.Is("").Yes() {
		const advice = " %s. Use up to %d lower-case letters, digits and inner hyphens, starting with a letter."
		if name.Name() == "name" { // The message starts with its value.
			pass.Report(who, piece, "cannot be created: its name"+advice, fault, format.Longest)
		} else {
			pass.Report(who, piece, "cannot be created: its %s"+advice, lint.Setting(name), fault, format.Longest)
		}
	}
}
