package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var subsettingForcedOn = lint.Rule{
	Name: clusterType + "_subsetting_forced_on",
	Harm: lint.Replaces,
	Fix:  lint.SafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		stack, subsetting := cluster.Nested("ip_allocation_policy").Argument("stack_type"), cluster.Argument("enable_l4_ilb_subsetting")
		if !stack.Is("IPV4_IPV6").Yes() || subsetting.Ignored() {
			return
		}
		// From 7.13, an absent argument takes what GKE reports.
		defaultsToOff := subsetting.Missing() && !cloud.Versions(cluster.Block).MayBeAtLeast("7.13.0")
		if !subsetting.False().Yes() && !defaultsToOff {
			return
		}
		at := subsetting
		if !subsetting.Written() {
			at = stack
		}
		// Ignoring the argument would silence an input that gives it, and change what a reader of it gets.
		mayIgnore, alternative := must.Literal(subsetting.Expr).And(pools.Unread(subsetting)), ""
		if mayIgnore.Holds() {
			alternative = ", or ignore changes to it"
		}
		pass.Report(cluster, at, "is replaced on every apply, as GKE turns on subsetting in a dual-stack cluster. Set %s to true%s.",
			lint.Key(subsetting), alternative).AtResourceIf(subsetting.Literal()).
			Safe(mayIgnore, edit.Ignore(subsetting))
	}),
}
