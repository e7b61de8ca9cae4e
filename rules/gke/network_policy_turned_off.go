package gke

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/changes"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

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

// reportTurnedOffInCall judges a call of Google's module that is not there to be read.
func reportTurnedOffInCall(pass *lint.Pass, call *module.Block) {
	toggle := call.Argument("network_policy")
	if call.Declaration().Loads() || !toggle.False().Yes() && (toggle.Written() || !offByDefault(call)) ||
		!call.Argument("datapath_provider").Is("ADVANCED_DATAPATH").No() {
		return
	}
	for _, name := range enforcingClusters(pass, call) {
		if call.Argument("name").Or(name).Is(name).No() {
			continue
		}
		who := lint.Name{Kind: "Cluster", Text: name, From: call.Argument("name")}
		if name == "" {
			who.Kind, who.Text = "The cluster of module", call.Declaration().Name()
		}
		pass.Report(who, toggle, turnedOff+stepsOutside).AtResourceIf(!toggle.Written()).OfEdit().As(lint.Error).Harms(lint.Fails)
	}
}

// enforcingClusters names the clusters of a call that enforce network policy: in the state, or else as the compared
// commit's call had it. A name that is unknown is "".
func enforcingClusters(pass *lint.Pass, call *module.Block) (names []string) {
	if survey := running.SurveyOfState(pass, cloud); survey != nil {
		for _, values := range survey.Inside(call, clusterType) {
			if name := values.At("name").TextOr(""); enforces(values) {
				names = append(names, name)
			}
		}
		return names
	}
	address, _ := call.Address()
	pass.WithEarlier(nil, func(earlier *module.Tree) {
		for _, declared := range earlier.Calls(googleModuleSource.MatchString) {
			for _, then := range declared.Instances() {
				if old, _ := then.Address(); old == address && then.Certain() && then.Argument("network_policy").True().Yes() {
					name := then.Argument("name").TextOr("")
					names = append(names, name)
				}
			}
		}
	})
	return names
}

// offByDefault holds from version 14 of the module. A Git reference may be older.
func offByDefault(call *module.Block) bool {
	source := call.Argument("source").TextOr("")
	return !strings.Contains(source, "?") && module.Versions{}.And(call.Argument("version").TextOr("")).MayBeAtLeast("14.0.0")
}
