package gke

import (
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var unusableNodeVersion = lint.Rule{
	Name: clusterType + "_unusable_node_version",
	Harm: lint.Fails,
	Fix:  lint.SafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		nodes, master, removal := cluster.Argument("node_version"), cluster.Argument("min_master_version"), cluster.removesDefaultPool()
		switch {
		case !pools.IsSet(nodes):
		case removal.True().Yes():
			pass.Report(cluster, nodes, "cannot be created: %s is for the default pool, which is removed. "+dropping(nodes)+
				".", lint.Setting(nodes), lint.Key(nodes)).
				Because(removal).Safe(cluster.alwaysRemovesDefaultPool().And(pools.Unread(nodes)), edit.Remove(nodes))
		case nodes.Known() && master.Missing():
			pass.Report(cluster, nodes, "cannot be created: it has %s and no %s. Set that to the same version.",
				lint.Setting(nodes), lint.Key(master)).Because(master)
		case nodes.Known() && !master.Null() && master.Known() && release(master) != release(nodes):
			pass.Report(cluster, nodes, "cannot be created: %s differs from %s. Give both the same version.",
				lint.Setting(nodes), lint.Setting(master)).Because(master)
		}
	}),
}

// release is a version without its -gke suffix, as the provider compares them.
func release(version module.Argument) string {
	text, _, _ := strings.Cut(version.TextOr(""), "-")
	return text
}
