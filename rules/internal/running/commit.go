package running

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// Witnessed sets a cloud's pools and clusters beside the best witness at hand: a plan, a state or the compared
// commit. It is nil where there is none.
func Witnessed(pass *lint.Pass, cloud *pools.Cloud) *Survey {
	survey := SurveyOf(pass, cloud)
	// A plan also speaks of the pools in modules that are not downloaded.
	hasPlan := slices.ContainsFunc(pass.StateFiles.Present, func(file lint.StateFile) bool { return file.IsPlan })
	if hasPlan && slices.ContainsFunc(pass.Tree.Calls(func(string) bool { return true }), func(call *module.Declaration) bool { return !call.Loads() }) {
		survey = SurveyOfState(pass, cloud)
	}
	if survey == nil && slices.Contains(pass.Deployments, pass.Tree) {
		return SurveyOfCommit(pass, cloud)
	}
	return survey
}

var commitSurveys module.Memo[*pools.Cloud, *Survey]

// SurveyOfCommit sets a cloud's pools and clusters beside those that the compared commit declared. It is nil
// where nothing was edited. A commit is no deployment, so this survey must never silence a finding.
func SurveyOfCommit(pass *lint.Pass, cloud *pools.Cloud) *Survey {
	return commitSurveys.Get(pass.Tree, cloud, func() (survey *Survey) {
		if instances := cloud.Instances(pass.Tree); len(instances) > 0 {
			pass.WithEarlier(instances, func(earlier *module.Tree) { survey = compareWith(earlier, pass.Tree, cloud) })
		}
		return survey
	})
}

// compareWith makes the state that applying the earlier tree would have left.
func compareWith(earlier, tree *module.Tree, cloud *pools.Cloud) *Survey {
	then := NewSurvey(earlier, cloud, &deployed.Snapshot{})
	// A commit does not say which program applies it. OpenTofu moves more by itself, so assuming it raises no false alarm.
	state := deployed.State{ImpliesCallMoves: true}
	instances := map[*deployed.Object]*module.Block{}
	for _, instance := range cloud.Instances(earlier) {
		declared, exact := then.identifyInstance(instance)
		if !exact {
			continue
		}
		address, known := declared.Address, declared.identity
		if known.resourceType == cloud.ClusterType && known.cluster[0] == "" {
			// Its address stands in for an unknown name, so that its pools are not taken for another cluster's.
			known.cluster[0] = address.String()
		}
		object := &deployed.Object{Address: address, Values: func() module.Value { return Configured(instance) }}
		then.identities[object], then.arriving[address.String()], instances[object] = known, object, instance
		state.Objects = append(state.Objects, object)
	}
	survey := newSurvey(tree, cloud, &deployed.Snapshot{Witness: deployed.ByCommit, State: state}, then.identities)
	survey.Earlier, survey.EarlierInstances = then, instances
	return survey
}
