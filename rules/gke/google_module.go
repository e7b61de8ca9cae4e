package gke

import (
	"regexp"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

// The variants of Google's module that have a single switch for network policy, from 3.0.0 on.
var googleModuleSource = regexp.MustCompile(`(^|[/:])terraform-google-modules/(kubernetes-engine/google|terraform-google-kubernetes-engine(\.git)?)` +
	`(//?(modules/(private-cluster|beta-private-cluster|beta-public-cluster)(-update-variant)?/?)?)?(\?.*)?$`)

// reportGoogleModuleToggle reads the calls, since the module need not be downloaded.
func reportGoogleModuleToggle(pass *lint.Pass) {
	for _, call := range pass.Tree.Calls(googleModuleSource.MatchString) {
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
