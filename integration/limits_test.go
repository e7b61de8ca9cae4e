package integration

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
)

// chain is locals l0 to lN, each made from the one before, which a step calls %[1]s.
func chain(first, step string, length int) string {
	text := "locals {\nl0 = " + first + "\n"
	for i := 1; i <= length; i++ {
		text += fmt.Sprintf("l%d = %s\n", i, fmt.Sprintf(step, fmt.Sprintf("local.l%d", i-1)))
	}
	return text + fmt.Sprintf("last = local.l%d\n}\n", length)
}

// extreme has a fixable finding, which a run that stops must leave alone.
func extreme(declarations, body string) tflinttest.Files {
	return tflinttest.Files{
		configFile: tflinttest.Config(true),
		"main.tf": "variable \"unknown\" {}\n" + declarations +
			"resource \"google_container_node_pool\" \"extreme\" {\ninitial_node_count = 1\n" + body + "\n}\n",
	}
}

func refused(t *testing.T, files tflinttest.Files, block, reason string) {
	t.Helper()
	dir := files.TempDir(t)
	result := tflinttest.Try(t, dir, "--fix")
	if len(result.Errors) != 1 || !strings.Contains(result.Errors[0].Message, block) || !strings.Contains(result.Errors[0].Message, reason) {
		t.Errorf("want an error with %q and %q, got %.500s", block, reason, result.Output)
	}
	sameFiles(t, "a refused run", files, tflinttest.Read(t, dir))
	withinMemory(t, result)
}

// costly is an expression that is past a limit wherever it is evaluated.
const costly = "length(setproduct(range(1000), range(1000), range(1000)))"

func TestInputPastALimitIsRefused(t *testing.T) {
	const (
		size      = "500000 items in one value"
		steps     = "2000000 steps"
		depth     = "5000 levels"
		instances = "20000 instances of one block"
	)
	named := func(expression string) tflinttest.Files { return extreme("", "name = "+expression) }
	doubling := func(first, step string) tflinttest.Files { return extreme(chain(first, step, 60), "name = local.last") }
	for name, c := range map[string]struct {
		files tflinttest.Files
		limit string
	}{
		"count":            {extreme("", "count = 1e9"), instances},
		"dynamic":          {extreme("", "dynamic \"autoscaling\" {\nfor_each = setproduct(range(200), range(200))\ncontent {}\n}"), instances},
		"many instances":   {extreme("", "count = 20000\ndynamic \"autoscaling\" {\nfor_each = local.many\ncontent {}\n}\n}\nlocals {\nmany = range(1000)"), "300000 block instances"},
		"doubling tuple":   {extreme(chain("[1]", "[%[1]s, %[1]s]", 60), "name = jsonencode(local.last)"), size},
		"doubling concat":  {doubling("[1]", "concat(%[1]s, %[1]s)"), steps},
		"wide set":         {extreme("", `for_each = toset([for p in setproduct(range(250), range(250)) : join("-", p)])`), steps},
		"doubling string":  {doubling(`"ab"`, `"${%[1]s}${%[1]s}"`), size},
		"doubling unknown": {doubling("var.unknown", `"${%[1]s}-${%[1]s}"`), steps},
		"squaring number":  {doubling("10", "%[1]s * %[1]s"), size},
		"huge number":      {named(`"n${1e99999999}"`), size},
		"setproduct":       {named(costly), size},
		"costly field":     {extreme("locals { pools = { a = { name = "+costly+" } } }\n", "for_each = local.pools\nname = each.value.name"), size},
		"costly branch":    {named(`true ? ` + costly + ` : 1`), size},
		"YAML aliases":     {named("yamldecode(<<EOT\n" + aliasBomb() + "EOT\n).l0[0]"), size},
		"format width":     {named(`format("%2000000000s", "a")`), size},
		"nested loops":     {extreme("locals { r = range(1000) }\n", "name = [for a in local.r : [for b in local.r : [for c in local.r : 1 if false]]]"), steps},
		"heavy instances":  {extreme(chain(`"ab"`, `"${%[1]s}${%[1]s}"`, 19), "count = 20000\nname = local.last == \"\""), "20000000 steps"},
		"long chain":       {extreme(chain("1", "%s", 6000), "name = local.last"), depth},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			refused(t, c.files, "google_container_node_pool.extreme at main.tf:", c.limit)
		})
	}
}

func TestDeepNestingIsRefusedByTheFilesName(t *testing.T) {
	brackets := func(levels int) string { return strings.Repeat("[", levels) + strings.Repeat("]", levels) }
	deep := brackets(200_000)
	for name, c := range map[string]struct{ declarations, body, content string }{
		"other.tf":                        {content: "locals { a = " + brackets(1000) + " }"}, // tflint parses this one first.
		"envs/prod.tfvars":                {content: "a = " + deep},
		"terraform.tfvars.json":           {body: "name = var.unknown", content: `{"a": ` + deep + "}"},
		".terraform.lock.hcl":             {body: "node_config {\nkubelet_config {}\n}", content: "a = " + deep},
		".terraform/modules/m/a.tf":       {declarations: `module "m" { source = "org/deep/google" }`, content: "locals { a = " + deep + " }"},
		".terraform/modules/m/a.tf.json":  {declarations: `module "m" { source = "org/deep/google" }`, content: `{"locals": {"a": ` + deep + "}}"},
		".terraform/modules/modules.json": {declarations: `module "m" { source = "org/deep/google" }`, content: `{"a": ` + brackets(2000) + "}"},
		"pools.json":                      {body: `name = jsondecode(file("pools.json"))`, content: deep},
		"pools.yaml":                      {body: `name = yamldecode(file("pools.yaml"))`, content: deep},
		"pools.yml":                       {body: `name = yamldecode(file("pools.yml"))`, content: strings.Repeat("- ", 200_000)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := extreme(c.declarations+"\n", c.body)
			files[configFile] = strings.Replace(tflinttest.Config(false), "preset", "deployments = [\"envs/*\"]\npreset", 1)
			files[".terraform/modules/modules.json"] = `{"Modules": [{"Key": "m", "Source": "org/deep/google", "Dir": ".terraform/modules/m"}]}`
			files[name] = c.content
			refused(t, files, name, "1000 levels of nesting")
		})
	}
}

// aliasBomb is a YAML document of 30 lines, each of which has the one before it twice.
func aliasBomb() string {
	text := "l0: &l0 [a]\n"
	for i := 1; i < 30; i++ {
		text += fmt.Sprintf("l%d: &l%[1]d [*l%d, *l%[2]d]\n", i, i-1)
	}
	return text
}

// nested is a chain of modules, each of which calls the next, with a pool in the last. The first is a
// download, which tflint does not enter, since it would meet its own limits first.
func nested(levels int, repetition string) tflinttest.Files {
	files := extreme("module \"m\" { source = \"org/deep/google\" }\n", "")
	files[".terraform/modules/modules.json"] = `{"Modules": [{"Key": "m", "Source": "org/deep/google", "Dir": "m1"}]}`
	for level := 1; level < levels; level++ {
		files[fmt.Sprintf("m%d/main.tf", level)] = fmt.Sprintf("module \"m\" {\nsource = \"../m%d\"\n%s\n}\n", level+1, repetition)
	}
	files[fmt.Sprintf("m%d/main.tf", levels)] = `resource "google_container_node_pool" "deep" {}`
	return files
}

func TestAnEndlessTreeIsRefused(t *testing.T) {
	circle := nested(2, "")
	circle["m2/back.tf"] = `module "m" { source = "../m1" }`
	for reason, files := range map[string]tflinttest.Files{
		"calls a module that it is itself a part of": circle,
		"limit of 32 levels of module calls":         nested(40, ""),
		"limit of 20000 module instances":            nested(4, "count = 100"),
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			refused(t, files, "module.m at m", reason)
		})
	}
}

func TestOddInputWithinTheLimitsIsUnknown(t *testing.T) {
	for name, files := range map[string]tflinttest.Files{
		"cyclic locals":     extreme("locals {\na = local.b.x\nb = merge(local.a, local.c)\nc = local.c\n}\n", "name = local.a\ncount = local.b\ncluster = local.c"),
		"doubling branches": extreme(chain("var.unknown", "var.unknown ? %[1]s : %[1]s", 60), "name = local.last\nfor_each = local.last\ncluster = local.last"),
		"doubling merges":   extreme(chain("var.unknown", "merge(%[1]s, %[1]s)", 60), "for_each = local.last\nname = each.value.name"),
		"brackets as text":  extreme("# "+strings.Repeat("(", 3000)+"\n", `notes = "`+strings.Repeat("[", 3000)+`"`),
		"huge range":        extreme("", "for_each = toset(range(1e9))"),
		"unused doubling":   extreme(chain("[1]", "[%[1]s, %[1]s]", 60), ""),
		"ill-typed":         extreme("", "count = \"many\"\nname = [1] + {}\nversion = lookup()\nnode_config {\nlabels = 3\nmetadata = merge(1...)\n}\ndynamic \"autoscaling\" {}"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := tflinttest.Try(t, files.TempDir(t))
			if len(result.Errors) > 0 || len(result.Issues) != 1 {
				t.Errorf("want only the initial_node_count finding, got %.900s", result.Output)
			}
			withinMemory(t, result)
		})
	}
}

// Work by the square of the entries would pass the limit of steps.
func TestThousandsOfEntriesAreWithinTheLimits(t *testing.T) {
	t.Parallel()
	var entries strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&entries, "p%d = { cluster = google_container_cluster.main.name, metadata = {} }\n", i)
	}
	files := extreme("locals {\npools = {\n"+entries.String()+"}\n}\nresource \"google_container_cluster\" \"main\" { initial_node_count = 1 }\n",
		"for_each = local.pools\nname = each.key\ncluster = each.value.cluster\nnode_config { metadata = each.value.metadata }")
	if issues := tflinttest.Run(t, files.TempDir(t)); len(issues) != 3 {
		t.Errorf("want one finding each for the count, the cluster and the metadata, got %v", issues)
	}
}

// Each shape has one pool with a name that GKE refuses, so a finding shows that the values were worked out.
func TestLargeModulesAreJudged(t *testing.T) {
	var first, second string
	for i := range 500 {
		first += fmt.Sprintf("{ name = \"a%d\", size = 1, labels = { team = \"web\" } },\n", i)
		second += fmt.Sprintf("{ name = \"b%d\", size = var.unknown },\n", i)
	}
	const bad, byName = `{ name = "Bad" }`, "for_each = { for p in local.list : p.name => p }\nname = each.value.name"
	list := func(expression string) tflinttest.Files {
		return extreme("locals {\nlist = "+expression+"\n}\n", byName)
	}
	beside := func(locals, expression string) tflinttest.Files {
		return extreme("locals {\ncostly = "+costly+"\n"+locals+"\n}\n", "name = "+expression)
	}
	for name, files := range map[string]tflinttest.Files{
		"40 merge stages": extreme(chain(`{ a = `+bad+`, b = { name = "good" } }`, "{ for k, p in %s : k => merge(p, { size = try(p.size, var.unknown) }) }", 40),
			"for_each = local.last\nname = each.value.name\nnode_count = each.value.size"),
		"1000 pools in a list":                 list("[" + first + second + bad + "]"),
		"1000 pools in a concat":               list("concat([" + first + "], [" + second + bad + "])"),
		"1000 pools in a flatten":              list("flatten([[" + first + "], [" + second + bad + "]])"),
		"a costly field":                       list(`[{ name = "Bad", notes = ` + costly + ` }]`),
		"a costly local in a map":              beside(`o = { name = "Bad", notes = local.costly }`, "local.o.name"),
		"a costly item":                        beside(`l = ["Bad", local.costly]`, "local.l[0]"),
		"a costly merged field":                beside(`o = merge({ notes = local.costly }, `+bad+`)`, "local.o.name"),
		"a costly field of a loop":             beside(`m = { for n in ["Bad"] : n => { name = n, notes = local.costly } }`, "local.m.Bad.name"),
		"a costly branch":                      beside("", `true ? "Bad" : local.costly`),
		"a costly fallback":                    beside("", `try("Bad", local.costly)`),
		"a costly argument that no rule reads": extreme("", "name = \"Bad\"\nnotes = "+costly),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := tflinttest.Try(t, files.TempDir(t))
			if len(result.Errors) > 0 || !slices.ContainsFunc(result.Issues, func(issue tflinttest.Issue) bool { return strings.HasSuffix(issue.Rule.Name, "_rejected_name") }) {
				t.Errorf("want a finding about the name, got %.500s", result.Output)
			}
			withinMemory(t, result)
		})
	}
}

func withinMemory(t *testing.T, result tflinttest.Result) {
	t.Helper()
	if result.PeakMemory > 1<<30 {
		t.Errorf("the run took %d MB", result.PeakMemory>>20)
	}
}

func TestFixesPastTFLintsLimitAreRefused(t *testing.T) {
	t.Parallel()
	files := extreme("# "+strings.Repeat("x", 4<<20)+"\n", "")
	dir := files.TempDir(t)
	if result := tflinttest.Try(t, dir, "--fix"); len(result.Errors) != 1 || !strings.Contains(result.Errors[0].Message, "limit of 4 MiB") {
		t.Errorf("want an error that names the limit, got %.500s", result.Output)
	}
	sameFiles(t, "a refused run", files, tflinttest.Read(t, dir))
}

func TestABugInARuleNamesTheRule(t *testing.T) {
	t.Parallel()
	command := tflinttest.CommandWith(tflinttest.BuildPlugin(t, "./integration/testdata/buggy"), extreme("", "").TempDir(t))
	if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), "a bug in the rule out_of_range stopped the check") {
		t.Errorf("want an error that names the rule, got %v: %s", err, output)
	}
}
