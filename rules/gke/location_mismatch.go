package gke

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var locationMismatch = lint.Rule{
	Name: poolType + "_location_mismatch",
	Harm: lint.Fails,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(cloud.Resources, func(pass *lint.Pass, pool pools.Pool) {
		location := pool.Argument("location")
		own := location.TextOr("")
		if own == "" {
			return
		}
		reference, ok := pool.ClusterReference()
		if !ok || reference.Attribute == "id" && location.Ignored() { // With a full path, only the later plans are wrong.
			return
		}
		target := reference.Instance()
		isThere := func(c cluster) bool { return c.Argument("location").Is(own).Yes() }
		if reference.Attribute == "name" && slices.ContainsFunc(clustersNamed(pass.Tree, target.Argument("name")), isThere) {
			pass.Withhold(location) // The name finds a cluster there.
			return
		}
		wanted := target.Argument("location")
		if clusters := wanted.TextOr(""); clusters != "" && clusters != own {
			// With a full path the pool is created, and the provider then stores the cluster's location.
			harm, outcome := lint.Fails, "fails at apply"
			if reference.Attribute == "id" {
				harm, outcome = lint.Replaces, "is replaced on every apply"
			}
			text, same := must.Sibling(reference.Reference, "location")
			pass.Report(pool, location, "%s: it has %s, but its cluster is in %s. Use that, and pick zones with node_locations.",
				outcome, lint.Setting(location), lint.Quote(clusters)).Because(wanted).Harms(harm).
				Unsafe("any zone will do",
					edit.Set(location, text).If(same.Holds() && !location.HoldsLastUse() && pools.Unread(location).Holds()))
		}
	}),
}
