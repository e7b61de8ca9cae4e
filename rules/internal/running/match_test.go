package running

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/moduletest"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var matchingCloud = &pools.Cloud{
	PoolType: "pool", ClusterType: "cluster", ClusterArgument: "cluster", ClusterID: []pools.IDPart{{Argument: "name", Segment: "clusters"}},
}

// stateWith reads pools as ADDRESS=CLUSTER/NAME.
func stateWith(pools string) *deployed.Snapshot {
	snapshot := &deployed.Snapshot{Witness: deployed.ByState}
	for pool := range strings.FieldsSeq(pools) {
		at, id, _ := strings.Cut(pool, "=")
		cluster, name, _ := strings.Cut(id, "/")
		address, _ := deployed.ParseAddress("pool." + at)
		values := cty.ObjectVal(map[string]cty.Value{"name": cty.StringVal(name), "cluster": cty.StringVal(cluster)})
		snapshot.State.Objects = append(snapshot.State.Objects, &deployed.Object{Address: address, Values: func() eval.Value { return eval.ValueOf(values) }})
	}
	return snapshot
}

// configurationWith reads pools as LABEL=CLUSTER/NAME, where ? is unknown.
func configurationWith(pools string) string {
	text := "variable \"unknown\" {}\n"
	for pool := range strings.FieldsSeq(pools) {
		label, id, _ := strings.Cut(pool, "=")
		cluster, name, _ := strings.Cut(strings.ReplaceAll(id, "?", "${var.unknown}"), "/")
		text += "resource \"pool\" \"" + label + "\" {\ncluster = \"" + cluster + "\"\nname = \"" + name + "\"\n}\n"
	}
	return text
}

func TestWhichObjectEachInstanceIs(t *testing.T) {
	const source = "resource \"x\" \"a\" {\nname = \"web\"\n"
	for _, c := range []struct{ name, deployed, declared, more, want string }{
		{name: "in place", deployed: "a=shop/web", declared: "a=shop/web", want: "a>a"},
		{name: "renamed", deployed: "a=shop/web", declared: "b=shop/web", want: "a>b"},
		{name: "swapped", deployed: "a=shop/web b=shop/api", declared: "a=shop/api b=shop/web", want: "b>a a>b"},
		{name: "told apart by their clusters", deployed: "a=shop/web b=jobs/web", declared: "c=jobs/web d=shop/web", want: "b>c a>d"},
		{name: "in another cluster", deployed: "a=shop/web", declared: "b=jobs/web"},
		{name: "two instances claim one object", deployed: "a=shop/web", declared: "b=?/web c=?/web"},
		{name: "one instance fits two objects", deployed: "a=shop/web b=jobs/web", declared: "c=?/web"},
		{name: "an object in its place is not claimed again", deployed: "a=shop/web", declared: "a=?/web b=?/web", want: "a>a"},
		{name: "an unknown name may keep its object", deployed: "a=shop/web", declared: "a=shop/? b=shop/web"},
		{name: "named after another block", deployed: "a=shop/web", declared: "b=shop/${x.a.name}", more: source + "}\n", want: "a>b"},
		{name: "named after an ignored name", deployed: "a=shop/web", declared: "b=shop/${x.a.name}", more: source + "lifecycle { ignore_changes = [name] }\n}\n"},
		{name: "forgotten", deployed: "a=shop/web", declared: "b=shop/web", more: "removed {\nfrom = pool.a\n}\n"},
	} {
		survey := NewSurvey(moduletest.Text(configurationWith(c.declared)+c.more, nil), matchingCloud, stateWith(c.deployed))
		var pairs []string
		for _, match := range survey.Matches {
			pairs = append(pairs, match.Object.Address.Last().Name+">"+match.Address.Last().Name)
		}
		if got := strings.Join(pairs, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestWhyAStateIsSetAside(t *testing.T) {
	tree := moduletest.Text(configurationWith("a=shop/web"), nil)
	for pools, want := range map[string]SetAside{"": NothingDeployed, "a=jobs/web": OtherClusters, "a=jobs/web b=shop/api": 0} {
		if got := NewSurvey(tree, matchingCloud, stateWith(pools)).SetAside; got != want {
			t.Errorf("%q: got %d, want %d", pools, got, want)
		}
	}
}
