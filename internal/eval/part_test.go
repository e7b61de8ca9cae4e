package eval_test

import (
	"strings"
	"testing"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/trail"
)

func TestAWalkEndsWhereAPartIsWritten(t *testing.T) {
	for expression, want := range map[string]string{
		`local.mixed.free`:                                      `var.env`,
		`[for p in local.profiles : p.priority][1]`:             `"Regular"`,
		`{ for p in local.profiles : p.env => p }.dev.priority`: `"Spot"`,
		`(local.profiles[*].env)[0]`:                            `"dev"`,
		`lookup(tomap({ dev = "a", prod = "b" }), var.env)`:     `"a"`,
		`merge([{ a = 1 }, { a = 2 }]...).a`:                    `2`,
		`flatten([["a"], [["b", "c"]]])[2]`:                     `"c"`,
		`sort(["b", "a"])[0]`:                                   `"a"`,
		`zipmap(["x", "y"], ["a", "b"]).y`:                      `"b"`,
		`{ dev = "early", (var.env) = "late" }.dev`:             `"late"`,
		`{ prod = "early", (var.env) = "late" }.prod`:           `"early"`,
	} {
		if got, _ := may.Resolve(argument(expression).Expr).SourceText(); got != want {
			t.Errorf("%s ends at %s, want %s", expression, got, want)
		}
	}
}

func TestALoopVariesOnlyWithWhatItReads(t *testing.T) {
	proves(t, must.Constant, map[string]bool{
		`[for x in [for y in split(",", "a,b") : y] : upper(x)]`: true,
		`[for i, x in ["a"] : [for y in [x] : "${i}${y}"]]`:      true,
		`[for x in ["a"] : local.mixed.fixed]`:                   true,
		`[for x in ["a"] : local.mixed[x]]`:                      false,
		`[for i, x in [var.env] : i]`:                            false,
		`[for x in ["a"] : x if var.env == "dev"]`:               false,
		`[for x in ["a"] : [each.key]]`:                          false,
	})
}

func TestOnlyAKeyThatTheTextLeavesOpenIsLeftToTheWalk(t *testing.T) {
	for expression, want := range map[string]string{
		`var.pools.dev["size"]`:   `var.pools ["dev"]["size"]`,
		`var.pools[var.env].size`: `var.pools [*]["size"]`,
		`each.value.size`:         `var.pools [*]["size"]`,
		`each.key`:                `key`,
		`each`:                    ``,
	} {
		part := eval.Part{Expr: argument(expression).Expr}
		for more := true; more && part.Address == "" && part.KeyOf == nil; {
			part, more = part.Unfold()
		}
		got := strings.TrimSpace(part.Address + " " + part.Path.String())
		if part.KeyOf != nil {
			got = "key"
		}
		if got != want {
			t.Errorf("%s unfolds to %s, want %s", expression, got, want)
		}
	}
}

func TestAnyElementIsLookedForOnlyInWhatAFilterKeeps(t *testing.T) {
	picked := argument(`one([for env, pools in { dev = [{ a = 1 }], prod = [{ a = 2 }] } : pools if env == var.env])`)
	var keys []string
	for _, entry := range trail.Entries(picked.AnyElement(), picked.Place(), picked.Name()) {
		keys = append(keys, entry.Key)
	}
	if got := strings.Join(keys, " "); got != "dev" {
		t.Errorf("the elements are taken from %q", got)
	}
}
