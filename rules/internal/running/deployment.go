package running

import (
	"maps"
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// SetAside is why the configuration is not compared with a state. It is 0 where it is.
type SetAside uint8

// The reasons.
const (
	NothingDeployed    SetAside = iota + 1 // The state has no pool or cluster of the cloud.
	OtherClusters                          // No deployment in view has any of its clusters.
	SeveralDeployments                     // It fits the survey's Rival just as well.
	TofuAddresses                          // A .tofu file, which tflint does not load, may change any address.
)

var surveysOfFiles module.Memo[*pools.Cloud, *Survey]

// SurveyOfFiles is the survey of the deployment that fits the state or the plan best, even if it is SetAside. It is
// nil without such a file.
func SurveyOfFiles(pass *lint.Pass, cloud *pools.Cloud) *Survey {
	evidence := pass.StateFiles.Evidence()
	if evidence == nil {
		return nil
	}
	// One answer serves all deployments, so it is kept with the first.
	return surveysOfFiles.Get(pass.Deployments[0], cloud, func() *Survey { return findDeployment(pass, cloud, evidence) })
}

// findDeployment picks among the deployments in view. A wrong pick would give false errors, so a tie sets the
// state aside.
func findDeployment(pass *lint.Pass, cloud *pools.Cloud, evidence *deployed.Snapshot) *Survey {
	candidates := pass.StateFiles.Candidates()
	own := NewSurvey(candidates[0], cloud, evidence)
	surveys := []*Survey{own}
	for _, tree := range candidates[1:] {
		if evidence.Witness == deployed.ByPlan || own.SetAside == OtherClusters || own.SetAside == 0 && !isPassedOver(tree, own.Tree) {
			surveys = append(surveys, NewSurvey(tree, cloud, evidence))
		}
	}
	best := bestFitting(surveys)
	isJudged := func(survey *Survey) bool { return slices.Contains(pass.Deployments, survey.Tree) }
	chosen := best[max(0, slices.IndexFunc(best, isJudged))]
	if chosen.SetAside != 0 || evidence.Witness == deployed.ByPlan {
		return chosen
	}
	if !chosen.namesDeployedCluster() && slices.ContainsFunc(surveys, func(other *Survey) bool { return other.SetAside == OtherClusters }) {
		// The other deployments do name their clusters, so this one fits only for lack of values.
		chosen.SetAside = OtherClusters
		return chosen
	}
	for _, rival := range best {
		// A tfvars file that nobody asked about counts only if it explains the state in full.
		if rival != chosen && (isJudged(rival) || !maps.Equal(rival.names(), chosen.names()) && (rival == own || rival.hasAllInPlace())) {
			chosen.SetAside, chosen.Rival = SeveralDeployments, rival.Tree
		}
	}
	return chosen
}

// names has, by address, the name of each instance whose identity the configuration gives.
func (s *Survey) names() map[string]string {
	names := map[string]string{}
	for address, declared := range s.byAddress {
		if declared.identity.name != "" {
			names[address] = declared.identity.name
		}
	}
	return names
}

// isPassedOver tells whether the user has chosen the values at hand over those of another deployment, by giving
// tflint a value for something that the other one sets, or leaves to its default.
func isPassedOver(other, own *module.Tree) bool {
	return slices.ContainsFunc(own.Deployment.Text.VariableNames(), func(name string) bool {
		given, others := own.Deployment.Plain().Input("var."+name), other.Deployment.Input("var."+name)
		return given.IsKnown() && others.IsKnown() && !given.RawEquals(others) && !given.RawEquals(own.Deployment.Text.Variable(name).DefaultValue())
	})
}

func bestFitting(surveys []*Survey) []*Survey {
	var best []*Survey
	var bestFit []int
	for _, survey := range surveys {
		if fit := survey.fit(); slices.Compare(fit, bestFit) > 0 {
			best, bestFit = []*Survey{survey}, fit
		} else if slices.Equal(fit, bestFit) {
			best = append(best, survey)
		}
	}
	return best
}

// fit scores the signs that the state is this deployment's, the weightiest first.
func (s *Survey) fit() []int {
	sameValues := 0
	for name, planned := range s.Variables {
		if deployment := s.Tree.Deployment; deployment.Text.Lookup("variable."+name) != nil &&
			deployment.Text.Variable(name).Accept(planned).RawEquals(deployment.Input("var."+name)) {
			sameValues++
		}
	}
	score := []int{sameValues, 0, 0, 0}
	for i, holds := range []bool{s.SetAside != OtherClusters, s.namesDeployedCluster(), s.matchesPool()} {
		if holds {
			score[i+1] = 1
		}
	}
	return score
}

func (s *Survey) clusterMayBeDeployed(instance *Declared) bool {
	for _, object := range s.identities {
		if instance.identity.mayShareCluster(object) {
			return true
		}
	}
	return false
}

func (s *Survey) namesDeployedCluster() bool {
	return slices.ContainsFunc(s.instances, func(instance *Declared) bool { return instance.namesCluster && s.clusterMayBeDeployed(instance) })
}

func (s *Survey) hasAllInPlace() bool {
	return len(s.Matches) == len(s.identities) && len(s.Strays(s.Matches)) == 0
}

func (s *Survey) matchesPool() bool {
	return slices.ContainsFunc(s.Matches, func(match *Declared) bool { return match.Object.Type() == s.Cloud.PoolType })
}

// LacksValues tells whether the state has pools and none of them was found, while a count or a for_each is unknown.
func (s *Survey) LacksValues() bool {
	isPool := func(object *deployed.Object) bool { return object.Type() == s.Cloud.PoolType }
	return !s.matchesPool() && slices.ContainsFunc(s.State.Objects, isPool) &&
		slices.ContainsFunc(s.Tree.Resources(s.Cloud.PoolType), hasUnknownInstances)
}

func hasUnknownInstances(block *module.Declaration) bool {
	return block != nil && (!block.Repetition().Known() || hasUnknownInstances(block.Module().Call()))
}

// TofuFile names a .tofu file with blocks that bear on the addresses, or that takes the place of a .tf file with
// such blocks. It is "" where there is none.
func (s *Survey) TofuFile() string {
	folder := s.Tree.Deployment
	files := folder.TofuFiles()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sources := map[string][]byte{folder.Name(name): files[name]}
		if twin := folder.Text.File(folder.Name(strings.Replace(name, ".tofu", ".tf", 1))); twin != nil {
			sources[twin.Name] = twin.Source
		}
		text := folder.Text.Parser().Module(".", sources)
		if len(slices.Concat(text.Blocks("moved"), text.Blocks("removed"), text.Blocks("module"), text.Resources(s.Cloud.PoolType), text.Resources(s.Cloud.ClusterType))) > 0 {
			return name
		}
	}
	return ""
}
