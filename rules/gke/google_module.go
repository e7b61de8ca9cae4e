package gke

import (
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// The variants of Google's module that have a single switch for network policy, from 3.0.0 on.
var isGoogleModule = matches(`(^|[/:])terraform-google-modules/(kubernetes-engine/google|terraform-google-kubernetes-engine(\.git)?)` +
	`(//?(modules/(private-cluster|beta-private-cluster|beta-public-cluster)(-update-variant)?/?)?)?(\?.*)?$`)

// reportGoogleModuleToggle reads the calls, since the module need not be downloaded.
func reportGoogleModuleToggle(pass *lint.Pass) {
	for _, call := range pass.Tree.Calls(isGoogleModule) {
		for _, instance := range call.Instances() {
			toggle := instance.Argument("network_policy")
			reportTurnedOffInCall(pass, instance)
			// No edit clears this notice, so it comes only with the preset that asks for such.
			if pass.AllPreset && toggle.True().Yes() && !follows(toggle.Expr, instance.Argument("datapath_provider").Expr) {
				pass.Report(lint.Name{Kind: "Module", Text: call.Name()}, toggle,
					"will fail to apply once network_policy is set to false. Before that, run gcloud container clusters update with --no-enable-network-policy.").
					AtResource().As(lint.Notice)
			}
		}
	}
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
			if enforces(values) {
				names = append(names, values.At("name").TextOr(""))
			}
		}
		return names
	}
	address, _ := call.Address()
	pass.WithEarlier(nil, func(earlier *module.Tree) {
		for _, declared := range earlier.Calls(isGoogleModule) {
			for _, then := range declared.Instances() {
				if old, _ := then.Address(); old == address && then.Certain() && then.Argument("network_policy").True().Yes() {
					names = append(names, then.Argument("name").TextOr(""))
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
