package restrict

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/moduletest"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

func poolWith(body string) pools.Pool {
	cloud := &pools.Cloud{PoolType: "x_pool", ClusterType: "x_cluster", ClusterArgument: "cluster"}
	return cloud.Resources(moduletest.Text(`
variable "unknown" {}
variable "off" { default = null }
resource "x_cluster" "main" {
  network { plugin = "none" }
}
resource "x_pool" "apps" {
`+body+`
}`, moduletest.Values{"off": cty.NullVal(cty.String)}))[0]
}

func dynamicDisk(forEach, content string) string {
	return "dynamic \"disk\" {\nfor_each = " + forEach + "\ncontent {\n" + content + "\n}\n}"
}

func TestAConditionHoldsOnlyWhereItIsCertain(t *testing.T) {
	always := func(_, _ module.Argument) bool { return true }
	for name, c := range map[string]struct {
		condition Condition
		body      string
		want      bool
	}{
		"a value":                          {Is("size", "3"), `size = 3`, true},
		"a bool as text":                   {Is("on", "true"), `on = true`, true},
		"an unknown value":                 {Is("size", "3", Unset), `size = var.unknown`, false},
		"an ignored value":                 {Is("size", "3"), "size = 3\nlifecycle { ignore_changes = [size] }", false},
		"left out":                         {Is("disk.size", Unset), ``, true},
		"left to a caller":                 {Is("size", Unset), `size = var.off`, false},
		"a block that exists":              {Is("disk", Unset), `disk {}`, false},
		"a block that may exist":           {Is("disk", Unset), dynamicDisk("var.unknown", ""), false},
		"a block that never exists":        {Is("disk", Unset), dynamicDisk("[]", ""), true},
		"in a block that a caller may add": {Is("disk.size", Unset), dynamicDisk("var.off == null ? [] : [1]", "size = 1"), false},
		"set":                              {Set("disk"), `disk {}`, true},
		"set to nothing":                   {Set("zones"), `zones = []`, false},
		"set by an unknown input":          {Set("id"), `id = var.unknown`, false},
		"set from a resource":              {Set("id"), `id = x_cluster.main.id`, true},
		"another value":                    {IsOtherThan("os", "Linux"), `os = "Windows"`, true},
		"another case":                     {IsOtherThan("os", "Linux"), `os = "LINUX"`, false},
		"no other value":                   {IsOtherThan("os", "Linux"), `os = null`, false},
		"at a bound":                       {Outside("pods", 10, 250), `pods = 250`, false},
		"past a bound":                     {Outside("pods", 10, 250), `pods = 251`, true},
		"a zero":                           {Outside("pods", 10, 250), `pods = 0`, false},
		"the spelling with a value":        {Is("old|new", "1"), "old = 1\nnew = null", true},
		"the cluster's":                    {Is("cluster.network.plugin", "none"), `cluster = x_cluster.main.id`, true},
		"a cluster out of view":            {Is("cluster.network.mode", Unset), `cluster = var.unknown`, false},
		"a pair whose other is ignored":    {Pair("a", "b", always), "a = 1\nlifecycle { ignore_changes = [b] }", false},
	} {
		t.Run(name, func(t *testing.T) {
			pool, row := poolWith(c.body), Row{When: []Condition{c.condition}}
			if got := row.BrokenBy(pool); got != c.want {
				t.Errorf("got %t, want %t", got, c.want)
			}
			if c.want && len(rowsThatPoolAllows([]*Row{&row}, pool.Content())) == 0 {
				t.Error("the row is skipped although it holds")
			}
		})
	}
}

func TestEachChecksEveryBlockByItself(t *testing.T) {
	row := Row{Each: "disk", When: []Condition{Is("disk.type", "ssd"), Is("disk.size", "1"), Is("os", "Linux")}}
	for disks, want := range map[string]int{
		"disk { type = \"ssd\" }\ndisk { size = 1 }":                  0,
		dynamicDisk("[1, 2, 1]", "type = \"ssd\"\nsize = disk.value"): 2,
		dynamicDisk("var.unknown", "type = \"ssd\"\nsize = 1"):        1,
	} {
		if got := len(row.breaches(poolWith("os = \"Linux\"\n" + disks))); got != want {
			t.Errorf("got %d breaches, want %d, for %s", got, want, disks)
		}
	}
}
