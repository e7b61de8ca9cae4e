package rescue

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/moduletest"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

var testCloud = &pools.Cloud{
	PoolType: "pool", ClusterType: "cluster", ClusterArgument: "cluster", ClusterID: []pools.IDPart{{Argument: "name", Segment: "clusters"}},
}

const keyedByName = `
variable "pools" {}
resource "pool" "p" {
  for_each = toset(var.pools)
  name     = each.key
  cluster  = "shop"
}
`

// deployment reads BEFORE>NOW: the pools that were deployed under count, and those that are now keyed by name.
// Without the first part, no witness speaks of it.
func deployment(text string) *running.Survey {
	before, now, witnessed := strings.Cut(text, ">")
	snapshot := &deployed.Snapshot{Witness: deployed.ByCommit}
	if !witnessed {
		before, now, snapshot.Witness = "", text, deployed.NoWitness
	}
	for position, name := range strings.Fields(before) {
		address := deployed.Address{{Type: "pool", Name: "p", Key: deployed.Index(position)}}
		values := eval.ValueOf(cty.ObjectVal(map[string]cty.Value{"name": cty.StringVal(name)}))
		snapshot.State.Objects = append(snapshot.State.Objects, &deployed.Object{Address: address, Values: func() eval.Value { return values }})
	}
	var names []cty.Value
	for name := range strings.FieldsSeq(now) {
		names = append(names, cty.StringVal(name))
	}
	return running.NewSurvey(moduletest.Text(keyedByName, moduletest.Values{"pools": cty.TupleVal(names)}), testCloud, snapshot)
}

func TestMovedBlocksSuitEveryDeploymentInView(t *testing.T) {
	const own, both = "web api > web api", `[1]["api"] [0]["web"]`
	for other, want := range map[string]string{
		own:                         both,
		"web api gpu > web api gpu": both + ` [2]["gpu"]`,
		"web > web":                 both,
		"api web > api web":         string(otherDeployment),
		"web gpu > web gpu":         string(otherDeployment),
		"web api":                   both,
		"":                          both,
		"api web":                   string(otherDeployment),
		"web gpu":                   string(otherDeployment),
	} {
		inView := []*running.Survey{deployment(own), deployment(other)}
		moves, obstacle := blocksForAll(astrayGroups(inView[0])[0], inView, func(deployed.Move) bool { return false })
		var keys []string
		for _, move := range moves {
			keys = append(keys, string(move.From.Last().Key+move.To.Last().Key))
		}
		if got := strings.Join(keys, " ") + string(obstacle); got != want {
			t.Errorf("beside %q: got %s, want %s", other, got, want)
		}
	}
}
