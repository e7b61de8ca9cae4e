package unchecked

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// reportChangedCalls finds the calls whose module in the compared commit is not on disk. A state or a plan needs no
// such module.
func reportChangedCalls(pass *lint.Pass, clouds []*pools.Cloud) {
	for _, cloud := range clouds {
		calls := callsWithPools(pass.Tree, cloud)
		if len(calls) == 0 || pass.Commit() == nil || !pass.Commit().Differs() || running.SurveyOf(pass, cloud) != nil {
			continue
		}
		for _, call := range calls {
			if pass.Commit().CallChanged(append(slices.Clip(call.Module().Frame().Path), call.Name())) {
				pass.Report(lint.Name{Kind: "Module", Text: call.Name()}, call.Instances()[0].Argument("source"),
					"has another source or version than in %s, so its pools were not compared. Check a saved plan with plan_file.",
					lint.Word(pass.Commit().Name())).AtResource().SeparateBy("changed").AboutThisRun()
			}
		}
	}
}

// callsWithPools lists the calls, outside downloaded modules, that lead to a cloud's pools or are named for them.
func callsWithPools(tree *module.Tree, cloud *pools.Cloud) []*module.Declaration {
	calls := tree.Calls(namesPools([]*pools.Cloud{cloud}))
	for _, resource := range cloud.Declarations(tree) {
		for call := resource.Module().Call(); call != nil; call = call.Module().Call() {
			if !call.Module().Text().Downloaded && !slices.Contains(calls, call) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}
