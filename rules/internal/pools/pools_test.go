package pools

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/moduletest"
)

var cloud = &Cloud{PoolType: "x_pool", ClusterType: "x_cluster", ClusterArgument: "cluster", Locators: []string{"location"}}

// poolsIn reads a module in which var.given is 3, and var.unknown has no value.
func poolsIn(source string) []Pool {
	return cloud.Resources(moduletest.Text(`
variable "unknown" {}
variable "given" {}
resource "x_cluster" "one" {}
resource "x_cluster" "many" { count = 2 }
`+source, moduletest.Values{"given": cty.NumberIntVal(3)}))
}

func resource(label, body string) string {
	return "resource \"x_pool\" \"" + label + "\" {\n" + body + "\n}\n"
}

func TestPoolsShareAClusterKeyOnlyWhereTheyShareACluster(t *testing.T) {
	for _, c := range []struct {
		first, second string
		same          bool
	}{
		{`cluster = x_cluster.one.id`, `cluster = x_cluster.one.name`, true},
		{`cluster = x_cluster.many[0].id`, `cluster = x_cluster.many[0].id`, true},
		{`cluster = x_cluster.many[0].id`, `cluster = x_cluster.many[1].id`, false},
		{`cluster = x_cluster.many[var.unknown].id`, `cluster = x_cluster.many[var.unknown].id`, false},
		{`cluster = var.unknown`, `cluster = var.unknown`, true},
		{`cluster = "a"`, `cluster = "b"`, false},
		{"cluster = \"a\"\nlocation = \"east\"", "cluster = \"a\"\nlocation = \"west\"", false},
		{"cluster = \"a\"\nprovider = x.other", `cluster = "a"`, false},
	} {
		both := poolsIn(resource("a", c.first) + resource("b", c.second))
		first, known := both[0].ClusterKey()
		second, alsoKnown := both[1].ClusterKey()
		if got := known && alsoKnown && first == second; got != c.same {
			t.Errorf("%q and %q: got %t", c.first, c.second, got)
		}
	}
}

func TestAPoolIsNamedByItsNameThenItsKeyThenItsLabel(t *testing.T) {
	for body, want := range map[string]string{
		`name = "apps"`: "apps",
		"for_each = { web = 1 }\nname = var.unknown": "web",
		"count = 1\nname = var.unknown":              "label",
		`name = sensitive("secret")`:                 "label",
	} {
		if got := poolsIn(resource("label", body))[0].Named().Text; got != want {
			t.Errorf("%q is named %q, want %q", body, got, want)
		}
	}
}

func TestOnlyConstantsProveThatAPoolIsNeverPinned(t *testing.T) {
	for body, want := range map[string]bool{
		"size = var.given\nleast = 1\nmost = 5":                       true,
		"size = 2\nleast = 1\nmost = var.given":                       true,
		"size = 2\nmost = var.given":                                  true,
		"size = 1\nleast = 1\nmost = var.given":                       false,
		"size = var.given\nleast = var.given\nmost = 5":               false,
		"size = var.given\nleast = var.unknown ? 1 : 5\nmost = 5":     false,
		"size = var.given\nleast = var.unknown ? 1 : 2\nmost = 5":     true,
		"size = var.given\nleast = var.given\nmost = var.given + 100": false,
	} {
		pool := poolsIn(resource("a", body))[0]
		if got := NeverPinned(pool.Argument("size"), pool.Argument("least"), pool.Argument("most")).Holds(); got != want {
			t.Errorf("%q: got %t", body, got)
		}
	}
}

func TestAReaderOfAnyPartOfABlockCounts(t *testing.T) {
	for read, want := range map[string]bool{"x_pool.a.id": true, "x_pool.a.disk[0].type": false, "x_pool.a": false} {
		pool := poolsIn(resource("a", "disk { size = 1 }") + "output \"o\" { value = " + read + " }")[0]
		if got := Unread(pool.Nested("disk").Argument("size")).Holds(); got != want {
			t.Errorf("%s: got %t", read, got)
		}
	}
}

func TestAnUnknownInputIsNotSurelySet(t *testing.T) {
	for value, want := range map[string]bool{`"a"`: true, `x_cluster.one.id`: true, `""`: false, `null`: false, `var.unknown`: false} {
		if got := SurelySet(poolsIn(resource("a", "subnet = "+value))[0].Argument("subnet")); got != want {
			t.Errorf("%s: got %t", value, got)
		}
	}
}

func TestANameIsJudgedByItsKnownParts(t *testing.T) {
	format := NameFormat{Longest: 6, Hyphens: true}
	for name, want := range map[string]string{
		`"apps-1"`:                "",
		`var.unknown`:             "",
		`"${var.unknown}1"`:       "",
		`"Apps"`:                  `contains "A"`,
		`"${var.unknown}_a"`:      `contains "_"`,
		`"1${var.unknown}"`:       "does not start with a letter",
		`"apps-"`:                 "ends in a hyphen",
		`"abcdefg${var.unknown}"`: "is longer than 6 characters",
	} {
		if got, _ := format.Fault(poolsIn(resource("a", "name = "+name))[0].Argument("name")); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestAConditionKeepsItsMeaningInAConditional(t *testing.T) {
	for test, want := range map[string]string{
		`var.unknown`:                "var.unknown ? a : b",
		`!var.unknown`:               "var.unknown ? b : a",
		`var.unknown ? false : true`: "var.unknown ? b : a",
		`var.given > 1`:              "var.given > 1 ? a : b",
		`var.unknown ? true : null`:  "(var.unknown ? true : null) ? a : b",
	} {
		condition, ok := ConditionOf(poolsIn(resource("a", "on = "+test))[0].Argument("on").Expr)
		if got := condition.Choose("a", "b"); !ok || got != want {
			t.Errorf("%s: got %q, want %q", test, got, want)
		}
	}
}
