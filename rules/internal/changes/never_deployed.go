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
	isDisruptive := func(cause Cause) bool { return cause.Effect != change.InPlace }
	var earlierPools []*module.Block
	disrupted := false
	for _, c := range all {
		if earlier := survey.EarlierInstances[c.Object]; earlier != nil && slices.ContainsFunc(c.Causes, isDisruptive) {
			if disrupted = true; c.Type == survey.Cloud.PoolType {
				earlierPools = append(earlierPools, earlier)
			}
		}
	}
	if !disrupted {
		return all
	}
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
