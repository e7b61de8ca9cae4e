package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var spotMissingEvictionPolicy = lint.Rule{
	Name: poolType + "_spot_missing_eviction_policy",
	Harm: lint.Replaces,
	Fix:  lint.SafeFix | lint.UnsafeFix,
	Check: lint.Each(poolResources, func(pass *lint.Pass, pool pool) {
		priority, policy := pool.Argument("priority"), pool.Argument("eviction_policy")
		lacking := pool.spot().Yes() && policy.MissingBeside(priority) ||
			pool.spot().Unknown() && !policy.Written() && may.IsConditional(priority.Expr) && may.Be(priority.Expr, "Spot")
		if lacking && !policy.Ignored() {
			text, follows := pool.whenSpot(`"Delete"`, "null") // A Regular pool refuses a policy.
			safe := follows.And(must.NotWritten(pool, policy.Name()), pools.Unread(policy))
			pass.Report(pool, writtenOr(policy, priority), `is replaced by every apply: AKS fills in a Spot pool's eviction_policy. `+
				`Set %s to "Delete" for Spot.`, lint.Key(policy)).
				AtResourceIf(policy.Constant()).Because(priority).
				SafeIf(safe, readersCheck, edit.Set(policy, text, "priority").If(!policy.Written() && follows.Holds()))
		}
	}),
}
