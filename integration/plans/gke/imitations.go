//go:build plans

package gke

import "github.com/tflint-nodepool/tflint-ruleset-nodepool/integration/plans/cloud"

const (
	providerRepository = "https://github.com/hashicorp/terraform-provider-google"
	moduleRepository   = "https://github.com/terraform-google-modules/terraform-google-kubernetes-engine"
)

// clusterImitations run on each write of a cluster. On creation, New still has its nodePools.
var clusterImitations = []cloud.Imitation{
	{
		// A cluster that is given no pool gets a default one.
		Source: providerRepository + "/blob/v7.33.0/website/docs/r/container_cluster.html.markdown",
		Apply: func(w cloud.Write) error {
			if w.Old == nil && len(w.New.List("nodePools")) == 0 {
				w.New.Set("nodePools", []cloud.Object{
					{"name": "default-pool", "initialNodeCount": w.New.Get("initialNodeCount"), "config": w.New.Get("nodeConfig")},
				})
			}
			return nil
		},
	},
	{
		// The network policy add-on cannot go while the policy is enforced.
		Source: moduleRepository + "/issues/765",
		Apply: func(w cloud.Write) error {
			if hasPolicyAddon(w.Old) && !hasPolicyAddon(w.New) && w.New.True("networkPolicy.enabled") {
				return cloud.BadRequest("Network policy addon cannot be removed until network policy has been disabled on the nodes.")
			}
			return nil
		},
	},
	{
		// A running cluster cannot start to enforce network policy without the add-on.
		Source: providerRepository + "/issues/860",
		Apply: func(w cloud.Write) error {
			if w.Old != nil && !w.Old.True("networkPolicy.enabled") && w.New.True("networkPolicy.enabled") && !hasPolicyAddon(w.New) {
				return cloud.BadRequest("The network policy addon must be enabled before updating the nodes.")
			}
			return nil
		},
	},
}

// poolImitations run on each write of a pool, an inline or default one too.
var poolImitations = []cloud.Imitation{}

var events = map[string]cloud.Event{
	// A resize in the console also changes initialNodeCount.
	// Source: https://github.com/hashicorp/terraform-provider-google/issues/6901
	"resize": func(pool cloud.Object, nodes any) {
		pool.Set(size, nodes)
		pool.Set("initialNodeCount", nodes)
	},
	// The autoscaler changes the size alone.
	"autoscale": func(pool cloud.Object, nodes any) { pool.Set(size, nodes) },
}

func hasPolicyAddon(cluster cloud.Object) bool {
	addon := cluster.Child("addonsConfig.networkPolicyConfig")
	return addon != nil && !addon.True("disabled")
}
