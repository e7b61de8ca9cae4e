package changes

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// withoutCorrections drops the edits of values that the commit had and the cloud refuses. Nothing runs with such a
// value, so correcting it, as our own findings ask, destroys nothing.
func withoutCorrections(pass *lint.Pass, survey *running.Survey, all []*Change) []*Change {
	var disrupted []*module.Block
	for _, c := range all {
		if earlier := survey.EarlierInstances[c.Object]; earlier != nil && len(c.With(change.InPlace)) < len(c.Causes) {
			disrupted = append(disrupted, earlier)
		}
	}
	if len(disrupted) == 0 {
		return all
	}
	earlierPools := slices.DeleteFunc(disrupted, func(earlier *module.Block) bool { return !earlier.Declaration().Is(survey.Cloud.PoolType) })
	refused := pass.RefusedIn(survey.Earlier.Tree.Narrowed(survey.Cloud.PoolType, earlierPools), survey.Cloud.PoolType, survey.Cloud.ClusterType)
	return slices.DeleteFunc(all, func(c *Change) bool {
		earlier := survey.EarlierInstances[c.Object]
		if earlier == nil {
			return false
		}
		address, _ := earlier.Address()
		c.Causes = slices.DeleteFunc(c.Causes, func(cause Cause) bool {
			own := strings.Join(cause.Path.WithoutPositions(), ".") + "."
			return slices.ContainsFunc(refused[address], func(path string) bool { return strings.HasPrefix(own, path+".") })
		})
		if len(c.With(change.Replaces)) == 0 {
			c.Action = deployed.Update
		}
		return len(c.Causes) == 0
	})
}
