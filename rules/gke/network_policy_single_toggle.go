package gke

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/changes"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var networkPolicySingleToggle = lint.Rule{
	Name:              clusterType + "_network_policy_single_toggle",
	Harm:              lint.FailsLater,
	Fix:               lint.SafeFix,
	FailsWhileRunning: true,
	Check: func(pass *lint.Pass) {
		reportGoogleModuleToggle(pass)
		for _, cluster := range clusters(pass.Tree) {
			for _, addons := range cluster.BlocksOrHypothetical("addons_config") {
				for _, addon := range addons.BlocksOrHypothetical("network_policy_config") {
					switch disabled := addon.Argument("disabled"); {
					case disabled.Ignored():
					case addon.Certain() && turnsBothOff(pass, cluster, disabled):
						finding := pass.Report(cluster, disabled, turnedOff+"Leave network_policy_config out for this apply, and wait for new nodes.").
							AtResource().ForCaller(disabled, turnedOff+stepsOutside).OfEdit().As(lint.Error).Harms(lint.Fails)
						if switchedWithEnforcement(cluster, disabled) {
							finding.Safe(maySwitchAddon(addons, disabled), writeAddonOnlyWhileOn(addons, disabled)...)
						}
					case switchedWithEnforcement(cluster, disabled) && !staysOnDataplaneV2(cluster):
						pass.Report(cluster, disabled,
							"will fail to turn network policy off, as one switch also drops the add-on. Write network_policy_config only while on; the add-on then stays.").
							AtResource().Safe(maySwitchAddon(addons, disabled), writeAddonOnlyWhileOn(addons, disabled)...)
					}
				}
			}
		}
	},
}

// staysOnDataplaneV2 tells whether the switch can never be on, since GKE refuses it beside that datapath.
func staysOnDataplaneV2(cluster cluster) bool {
	datapath := cluster.Argument("datapath_provider")
	return datapath.Is("ADVANCED_DATAPATH").Yes() && len(module.DefaultsBehind(datapath)) == 0
}

func switchedWithEnforcement(cluster cluster, disabled module.Argument) bool {
	var enforcement []module.Input
	for _, policy := range cluster.BlocksOrHypothetical("network_policy") {
		if policy.Argument("enabled").Ignored() {
			return false
		}
		enforcement = slices.Concat(enforcement, may.DependenciesOf(policy.Argument("enabled").Expr).Inputs, may.DependenciesOf(policy.ForEach().Expr).Inputs)
	}
	addon := may.DependenciesOf(disabled.Expr)
	if len(addon.Objects) > 0 || !allAmong(addon.Inputs, enforcement) {
		return false // the add-on has a switch of its own
	}
	// A new datapath replaces the cluster anyway, and an add-on that is left out is not turned off.
	datapath := may.DependenciesOf(cluster.Argument("datapath_provider").Expr).Inputs
	harmless := slices.Concat(datapath, inputsThatRemove(disabled.Block().ForEach().Expr), inputsThatRemove(disabled.Block().Parent().ForEach().Expr))
	return !allAmong(addon.Inputs, harmless)
}

func allAmong(inputs, others []module.Input) bool {
	return !slices.ContainsFunc(inputs, func(input module.Input) bool { return !input.Among(others) })
}

// follows tells whether an expression has inputs, and only those of another one.
func follows(argument, other module.Expr) bool {
	own := may.DependenciesOf(argument).Inputs
	return len(own) > 0 && allAmong(own, may.DependenciesOf(other).Inputs)
}

// inputsThatRemove is the inputs of the conditions that can leave a dynamic block's for_each empty.
func inputsThatRemove(forEach module.Expr) []module.Input {
	var inputs []module.Input
	for {
		condition, _, other, ok := splitForEach(forEach)
		if !ok {
			return inputs
		}
		inputs, forEach = append(inputs, may.DependenciesOf(condition).Inputs...), other
	}
}

func maySwitchAddon(addons *module.Block, disabled module.Argument) must.Proof {
	return must.Static(disabled.Block()).And(must.NeverSensitive(disabled.Expr), pools.Unread(addons.Argument("network_policy_config")))
}

func writeAddonOnlyWhileOn(addons *module.Block, disabled module.Argument) []edit.Edit {
	condition, ok := pools.ConditionOf(disabled.Expr)
	if !ok {
		return nil
	}
	// The provider refuses an addons_config with nothing in it.
	siblings := slices.DeleteFunc(slices.Clone(addons.Content().Body.Blocks), func(sibling *hclsyntax.Block) bool {
		return sibling == disabled.Block().Syntax()
	})
	switched := disabled.Block()
	if len(siblings) == 0 {
		switched = addons
	} else if !slices.ContainsFunc(siblings, func(sibling *hclsyntax.Block) bool { return sibling.Type != "dynamic" }) {
		return nil
	}
	return append(edit.MakeDynamic(switched, condition.Choose("[]", "[1]")), edit.Set(disabled, "false"))
}

const turnedOff = "fails at apply: network policy cannot go off in one step. "

const stepsOutside = "First run gcloud container clusters update with --no-enable-network-policy, and wait for new nodes."

func enforces(deployedCluster module.Value) bool {
	return deployedCluster.At("network_policy", "0", "enabled").True().Yes()
}

// turnsBothOff tells whether the next apply drops the add-on of a cluster that enforces network policy.
// A move to Dataplane V2 replaces the cluster instead.
func turnsBothOff(pass *lint.Pass, cluster cluster, disabled module.Argument) bool {
	if enforcement := cluster.enforcesNetworkPolicy(); !disabled.True().Yes() || !enforcement.True().No() && !enforcement.Ignored() || !cluster.dataplaneV2().No() {
		return false
	}
	return slices.ContainsFunc(changes.Of(pass, cloud), func(c *changes.Change) bool {
		return c.Block == cluster.Block && !c.Replaces() && enforces(c.Before)
	})
}
