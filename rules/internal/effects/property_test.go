package effects_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/drawtest"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/effects"
)

// anyValues has what an argument or a block may be in a configuration that nobody validated.
var anyValues = []cty.Value{
	cty.NullVal(cty.String), cty.DynamicVal, cty.StringVal(""), cty.StringVal("a"), cty.StringVal("/20"), cty.True, cty.False, cty.Zero,
	cty.NumberIntVal(3), cty.EmptyTupleVal, cty.EmptyObjectVal,
	cty.TupleVal([]cty.Value{cty.StringVal("a")}), cty.TupleVal([]cty.Value{cty.DynamicVal}), cty.TupleVal([]cty.Value{cty.EmptyObjectVal}),
	cty.TupleVal([]cty.Value{cty.NullVal(cty.String)}), cty.SetVal([]cty.Value{cty.StringVal("a"), cty.UnknownVal(cty.String)}),
	cty.MapVal(map[string]cty.Value{"a": cty.UnknownVal(cty.String)}), cty.ObjectVal(map[string]cty.Value{"a": cty.EmptyTupleVal}),
}

// TestAnyValuesGiveOnlySureDifferences puts two values of any type at an argument, or at a block on the way to it.
func TestAnyValuesGiveOnlySureDifferences(t *testing.T) {
	releases := rapid.SampledFrom([]*version.Version{nil, release("3.0.0"), release("4.20.0"), release("5.44.1")})
	for _, resourceType := range []string{gkePool, aksPool, "google_container_cluster", "azurerm_kubernetes_cluster"} {
		table, arguments := effects.Of(resourceType), pathsIn(t, resourceType)
		drawtest.Check(t, 10, func(t *rapid.T) {
			for _, argument := range arguments {
				path := strings.Split(argument, ".")
				path = path[:rapid.IntRange(1, len(path)).Draw(t, "depth")]
				old, now := rapid.SampledFrom(anyValues).Draw(t, "before"), rapid.SampledFrom(anyValues).Draw(t, "after")
				at := releases.Draw(t, "release")
				differences := table.Diff(
					change.Side{Values: holding(path, old), Release: at, Deployed: rapid.Bool().Draw(t, "deployed")},
					change.Side{Values: holding(path, now), Release: at})
				if (!old.IsKnown() || !now.IsKnown()) && len(differences) > 0 {
					t.Fatalf("%s: %#v to %#v gives %s", path, old, now, describe(differences))
				}
			}
		})
	}
}

func holding(path []string, value cty.Value) eval.Value {
	for i, name := range slices.Backward(path) {
		if value = cty.ObjectVal(map[string]cty.Value{name: value}); i > 0 {
			value = cty.TupleVal([]cty.Value{value})
		}
	}
	return eval.ValueOf(value)
}
