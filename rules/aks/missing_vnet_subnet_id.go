package aks

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

var missingVnetSubnetID = lint.Rule{
	Name:              poolType + "_missing_vnet_subnet_id",
	Harm:              lint.Replaces,
	Fix:               lint.UnsafeFix,
	FailsWhileRunning: true,
	Check: lint.Each(poolResources, func(pass *lint.Pass, pool pool) {
		subnet := pool.Argument(nodeSubnet)
		cluster, declared := pool.ClusterReference()
		if !subnet.Missing() || subnet.Ignored() || !declared {
			return
		}
		inherited := cluster.Instance().Nested(defaultPool).Argument(nodeSubnet)
		if !pools.SurelySet(inherited) {
			return
		}
		harm, outcome := lint.Replaces, "is recreated by every apply, or fails it"
		if pool.Argument(rotationName).Missing() && must.AtLeast(cloud.Versions(pool.Block), "4.16.0").Holds() {
			harm, outcome = lint.Fails, "fails every apply after the first"
		}
		const message = "%s: AKS puts it in the default pool's subnet. Set %s to that subnet."
		if !subnet.Constant() {
			pass.Report(pool, subnet, message, outcome, lint.Key(subnet)).Because(pool, inherited).Harms(harm)
			return
		}
		text, ok := subnetOfDefaultPool(pool, cluster, inherited)
		finding := pass.Report(pool, pool, message, outcome, subnet.Name()).AtResource().Because(inherited).Harms(harm).
			Unsafe(withReaders("the pool is in it today", subnet), edit.Set(subnet, text).If(ok && !subnet.Written()))
		running.CheckFixAgainstState(pass, finding, pool.Pool, func(values module.Value) bool {
			system, isRunning := running.SurveyOf(pass, cloud).Running(inherited.Block())
			wanted, known := system.At(subnet.Name()).Text()
			own := values.At(subnet.Name()).TextOr("")
			return isRunning && known && own != "" && !strings.EqualFold(own, wanted)
		})
	}),
}

// subnetOfDefaultPool copies the subnet's expression, unless that has no meaning in the pool, or is
// ignored and so may be stale. Neither way suits a cluster in another module, whose names mean something
// else here, and the proofs of both refuse one.
func subnetOfDefaultPool(pool pool, cluster module.Reference, subnet module.Argument) (string, bool) {
	if text, ok := subnet.SourceText(); ok && subnet.Block().Static() && !subnet.UsesInstance() && !subnet.Ignored() {
		return text, pool.AlwaysInOneCluster().Holds()
	}
	// A cluster without a subnet gives "" for it, which a pool refuses.
	mayLackIt := slices.ContainsFunc(cluster.Instance().BlocksOrHypothetical(defaultPool), func(twin *module.Block) bool {
		return !module.NeverOffersNull(twin.Argument(subnet.Name()).Expr)
	})
	text, same := must.Sibling(cluster.Reference, defaultPool+"[0].vnet_subnet_id")
	return text, same.Holds() && !mayLackIt && !strings.Contains(text, ".*") // An index ends a legacy splat.
}
