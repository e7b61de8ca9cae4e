package lint

import (
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"
	"github.com/zclconf/go-cty/cty"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
)

// tooLarge reports a size above 3. The pool's other arguments say how: cure is the size that the fix
// writes, unsafe and severe class the fix and the finding, and pinned withholds the fix.
var tooLarge = Rule{
	Name: "too_large", Harm: Drifts, Severity: Warning, Fix: SafeFix | UnsafeFix,
	Check: func(pass *Pass) {
		for _, pool := range pass.Tree.Instances("pool") {
			name, size := pool.Argument("name"), pool.Argument("size")
			if pool.Argument("pinned").True().Yes() {
				pass.Withhold(size)
			} else if size.Above(3).Yes() {
				text, _ := name.Text()
				cure, known := pool.Argument("cure").Text()
				finding := pass.Report(Name{Kind: "Pool", Text: text, From: name}, size, "has %s.", Setting(size)).
					SafeIf(must.Be(pool.Argument("unsafe").Expr, "", "false"), "it may shrink", edit.Set(size, cure).If(known))
				if pool.Argument("severe").True().Yes() {
					finding.As(Error)
				}
			}
		}
	},
}

// pools has its entries on lines 2 and 3, and size on line 8.
func pools(a, b string) tflinttest.Files {
	return tflinttest.Files{"main.tf": "locals { pools = {\na = {" + a + "}\nb = {" + b + "}\n} }\n" + `resource "pool" "p" {
  for_each = local.pools
  name     = each.key
  size     = each.value.size
  cure     = try(each.value.cure, null)
  unsafe   = try(each.value.unsafe, null)
  severe   = try(each.value.severe, null)
  pinned   = try(each.value.pinned, null)
}
`}
}

func with(files, more tflinttest.Files) tflinttest.Files {
	files = maps.Clone(files)
	maps.Copy(files, more)
	return files
}

func inMain(text string) tflinttest.Files { return tflinttest.Files{"main.tf": text} }

const (
	fixable      = "resource \"pool\" \"p\" {\nsize = 4\ncure = 3\n}\n"
	ofVariable   = "variable \"max\" {}\nresource \"pool\" \"p\" {\nsize = var.max\n}\n"
	cureByInput  = "variable \"cure\" {}\nresource \"pool\" \"p\" {\nsize = 4\ncure = var.cure\n}\n"
	calling      = "module \"m\" {\nsource = \"./m\"\nmax = 4\n}\n"
	environments = `deployments = ["envs/*.tfvars"]`
)

type scenario struct {
	fakeTFLint
	want string // It is the issues, one a line.
}

// runScenarios runs under --fix, and also checks that a file changes exactly where an issue has a fix.
func runScenarios(t *testing.T, scenarios map[string]scenario) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			s.config.Fix = true
			if err := s.check(t, tooLarge); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(s.want, strings.Join(s.issues, "\n")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if strings.Contains(s.want, "[fix]") != (len(s.fixed) > 0) {
				t.Errorf("the fixed files are %q", s.fixed)
			}
		})
	}
}

func TestAFindingStandsWhereItsCureIsTyped(t *testing.T) {
	four := map[string]cty.Value{"max": cty.NumberIntVal(4)}
	runScenarios(t, map[string]scenario{
		"an entry": {fakeTFLint{files: pools("size = 1", "size = 4")}, `main.tf:3 warning Pool "b" has size = 4.`},
		"a tfvars file": {
			fakeTFLint{files: tflinttest.Files{"main.tf": ofVariable, "terraform.tfvars": "max = 4"}, variables: four},
			"terraform.tfvars:1 warning Pool has max = 4 (size).",
		},
		"a call": {fakeTFLint{files: tflinttest.Files{"main.tf": calling, "m/main.tf": ofVariable}}, "main.tf:3 warning Pool (module.m) has max = 4 (size)."},
		"a local module's own text": {
			fakeTFLint{files: tflinttest.Files{"main.tf": calling, "m/main.tf": fixable}},
			"m/main.tf:2 warning Pool has size = 4. Autofix: run tflint --fix in m.",
		},
		"a module that is linted separately": {
			fakeTFLint{files: tflinttest.Files{"main.tf": calling, "m/main.tf": fixable}, options: "modules_linted_separately = true"}, "",
		},
		"one deployment of two": {
			fakeTFLint{files: tflinttest.Files{"main.tf": ofVariable, "envs/a.tfvars": "max = 1", "envs/b.tfvars": "max = 4"}, options: environments},
			"envs/b.tfvars:1 warning Pool has max = 4 (size). Seen with envs/b.tfvars.",
		},
	})
}

func TestAFixNeedsEveryInstanceToAgree(t *testing.T) {
	const (
		cured  = "size = 4, cure = 3"
		shared = `main.tf:8 warning Pool "a" has size = 4. Likewise "b".`
		onlyA  = `main.tf:2 warning Pool "a" has size = 4.`
		apart  = onlyA + "\n" + `main.tf:3 warning Pool "b" has size = 4.`
		offer  = " Autofix needs unsafe_fixes; check that it may shrink."
	)
	inEnvironments := func(a, b string) fakeTFLint {
		return fakeTFLint{files: tflinttest.Files{"main.tf": cureByInput, "envs/a.tfvars": a, "envs/b.tfvars": b}, options: environments}
	}
	runScenarios(t, map[string]scenario{
		"the same edit":           {fakeTFLint{files: pools(cured, cured)}, shared + " [fix]"},
		"another edit":            {fakeTFLint{files: pools(cured, "size = 4, cure = 2")}, apart},
		"no edit for the first":   {fakeTFLint{files: pools("size = 4", cured)}, apart},
		"no edit for the second":  {fakeTFLint{files: pools(cured, "size = 4")}, apart},
		"withheld":                {fakeTFLint{files: pools(cured, "size = 4, pinned = true")}, onlyA},
		"unsafe for the first":    {fakeTFLint{files: pools(cured+", unsafe = true", cured)}, shared + offer},
		"unsafe for the second":   {fakeTFLint{files: pools(cured, cured+", unsafe = true")}, shared + offer},
		"deployments that agree":  {inEnvironments("cure = 3", "cure = 3"), "main.tf:3 warning Pool has size = 4. [fix]"},
		"deployments that differ": {inEnvironments("cure = 3", "cure = 2"), "main.tf:3 warning Pool has size = 4."},
		"unsafe on request": {
			fakeTFLint{files: pools(cured, cured+", unsafe = true"), options: "unsafe_fixes = true"},
			shared + " Unsafe autofix: check that it may shrink. [fix]",
		},
		"the most severe leads": {
			fakeTFLint{files: pools(cured, "size = 5, cure = 3, severe = true")}, `main.tf:8 error Pool "b" has size = 5. Likewise "a". [fix]`,
		},
		"a file that another folder links to": {
			fakeTFLint{files: with(inMain(fixable), tflinttest.Files{"other/a.tf": ""}), prepare: func(dir string) {
				if err := os.Symlink(filepath.Join(dir, "main.tf"), filepath.Join(dir, "other", "main.tf")); err != nil {
					t.Error(err)
				}
			}},
			"main.tf:2 warning Pool has size = 4.",
		},
	})
}

// An issue that a comment in the root covers is still sent, at the comment, where tflint drops it.
func TestAnnotations(t *testing.T) {
	const unfixed = "warning Pool has size = 4."
	annotated := func(comment string) tflinttest.Files {
		return inMain(strings.Replace(fixable, "size", comment+"\nsize", 1))
	}
	runScenarios(t, map[string]scenario{
		"of the rule":     {fakeTFLint{files: annotated("# tflint-ignore: other, too_large")}, "main.tf:3 " + unfixed},
		"of all rules":    {fakeTFLint{files: annotated("// tflint-ignore: all")}, "main.tf:3 " + unfixed},
		"of another rule": {fakeTFLint{files: annotated("# tflint-ignore: other")}, "main.tf:3 " + unfixed + " [fix]"},
		"in a string":     {fakeTFLint{files: annotated(`note = "# tflint-ignore: all"`)}, "main.tf:3 " + unfixed + " [fix]"},
		"of the file":     {fakeTFLint{files: inMain("# tflint-ignore-file: too_large\n\n" + fixable)}, "main.tf:4 " + unfixed},
		"in a called module": {
			fakeTFLint{files: tflinttest.Files{"main.tf": calling, "m/main.tf": annotated("# tflint-ignore: too_large")["main.tf"]}}, "",
		},
		"of one entry": {
			fakeTFLint{files: pools("size = 4, cure = 3", "size = 4, cure = 3 /* tflint-ignore: too_large */")},
			"main.tf:3 warning Pool \"b\" has size = 4.\nmain.tf:8 warning Pool \"a\" has size = 4.",
		},
		"of a declaration that the fix would move": {
			fakeTFLint{files: inMain(strings.Replace(fixable, "4", "(\n4)", 1) + "# tflint-ignore: all\nvariable \"spare\" {}\n")},
			"main.tf:2 " + unfixed + " Autofix: run `tflint --fix --only=too_large`, which keeps an ignored declaration below.",
		},
	})
}

func TestOptions(t *testing.T) {
	const finding = " Pool has size = 4. [fix]"
	files, off := inMain(fixable), tflint.Config{DisabledByDefault: true}
	runScenarios(t, map[string]scenario{
		"error_on":                 {fakeTFLint{files: files, options: `error_on = ["drifts"]`}, "main.tf:2 error" + finding},
		"error_on another harm":    {fakeTFLint{files: files, options: `error_on = ["replaces"]`}, "main.tf:2 warning" + finding},
		"a rule's severity wins":   {fakeTFLint{files: files, options: `error_on = ["drifts"]`, ruleOptions: `severity = "notice"`}, "main.tf:2 notice" + finding},
		"disabled by default":      {fakeTFLint{files: files, config: off}, ""},
		"a preset enables":         {fakeTFLint{files: files, config: off, options: `preset = "recommended"`}, "main.tf:2 warning" + finding},
		"--only another, with all": {fakeTFLint{files: files, config: tflint.Config{Only: []string{"other"}}, options: `preset = "all"`}, ""},
	})
}

func TestValuesFromTFLint(t *testing.T) {
	const declared = "\nvariable \"a\" {}\nvariable \"b\" {}\nvariable \"sizes\" {}"
	sized := func(a, b string) tflinttest.Files {
		return inMain("resource \"pool\" \"a\" { size = " + a + " }\nresource \"pool\" \"b\" { size = " + b + " }" + declared)
	}
	secret := cty.NumberIntVal(9).Mark("sensitive")
	runScenarios(t, map[string]scenario{
		"a sensitive part is unknown": {
			fakeTFLint{
				files:     sized("var.sizes.secret[0]", "var.sizes.open"),
				variables: map[string]cty.Value{"sizes": cty.ObjectVal(map[string]cty.Value{"secret": cty.TupleVal([]cty.Value{secret}), "open": cty.NumberIntVal(4)})},
			},
			"main.tf:2 warning Pool has open = 4 (size).",
		},
		"a later sensitive item is unknown": {
			fakeTFLint{files: sized("var.sizes[0]", "var.sizes[1]"), variables: map[string]cty.Value{"sizes": cty.ListVal([]cty.Value{cty.Zero, secret})}}, "",
		},
		"a rejected variable spoils no other": {
			fakeTFLint{files: sized("var.a", "var.b"), variables: map[string]cty.Value{"b": cty.NumberIntVal(4)}},
			"main.tf:2 warning Pool has b = 4 (size).",
		},
	})
}

func TestAFailureIsAnErrorThatNamesItsCause(t *testing.T) {
	gone, files := status.Error(codes.Unavailable, "connection lost"), inMain(fixable)
	for want, fake := range map[string]fakeTFLint{
		"tflint did not give the value of var.max: rpc error: code = Unavailable desc = connection lost": {files: inMain(fixable + ofVariable), evaluateErr: gone},

		"tflint did not give the file":                           {files: tflinttest.Files{"main.tf": calling, "m/main.tf": fixable}, fileErr: gone},
		"pool.p at main.tf:1,1-20 is past the limit":             {files: inMain(`resource "pool" "p" { count = 1e9 }`)},
		`preset must be "recommended" or "all"`:                  {files: files, options: `preset = "some"`},
		".tflint.hcl:1,16-20: Unsuitable value type":             {files: files, options: "unsafe_fixes = null"},
		"list of string required":                                {files: files, options: `deployments = "a"`},
		`deployments has "[", which is no valid pattern`:         {files: files, options: `deployments = ["["]`},
		`error_on has the unknown harm "burns"`:                  {files: files, options: `error_on = ["burns"]`},
		`the severity of rule "too_large" must be`:               {files: files, ruleOptions: `severity = "loud"`},
		"envs/a.tfvars:1, which deployments matches, cannot be ": {files: with(files, tflinttest.Files{"envs/a.tfvars": "a = ]"}), options: environments},
	} {
		fake.config.Fix = true
		if err := fake.check(t, tooLarge); err == nil || !strings.Contains(filepath.ToSlash(err.Error()), want) || len(fake.issues)+len(fake.fixed) > 0 {
			t.Errorf("want only an error with %q, got %v, %q and %q", want, err, fake.issues, fake.fixed)
		}
	}
}

func TestAPanicIsAnErrorThatNamesTheRule(t *testing.T) {
	undeclared := tooLarge
	undeclared.Fix = UnsafeFix
	for want, rule := range map[string]Rule{
		"a bug in the rule buggy stopped the check: runtime error: index out of range":   {Name: "buggy", Check: func(pass *Pass) { _ = pass.Tree.Resources("none")[0] }},
		"a bug in the rule too_large stopped the check: the rule does not declare a fix": undeclared,
	} {
		if err := (&fakeTFLint{files: inMain(fixable)}).check(t, rule); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

// replacing asks for edits of the arguments, and reports the first.
func replacing(names ...string) func(*Pass) {
	return func(pass *Pass) {
		pool := pass.Tree.Instances("pool")[0]
		var edits []edit.Edit
		for _, name := range names {
			edits = append(edits, edit.Set(pool.Argument(name), strconv.Itoa(len(names))).If(pool.Writes(name)))
		}
		pass.Report(Name{Kind: "Pool"}, pool.Argument(names[0]), "is wrong.").Safe(must.NeverRead(pool, names[0]), edits...)
	}
}

func TestOneImpossibleEditVoidsAFix(t *testing.T) {
	fake := fakeTFLint{files: inMain(fixable), config: tflint.Config{Fix: true}}
	err := fake.check(t, Rule{Severity: Warning, Fix: SafeFix, Check: replacing("size", "unwritten")})
	if err != nil || len(fake.issues) != 1 || len(fake.fixed) > 0 {
		t.Errorf("got %v, %q and %q", err, fake.issues, fake.fixed)
	}
}

func TestAFixThatCollidesWaitsForTheNextRound(t *testing.T) {
	rule := Rule{Severity: Warning, Fix: SafeFix, Check: func(pass *Pass) {
		replacing("size")(pass)
		replacing("cure", "size")(pass)
	}}
	for fix, want := range map[bool]struct {
		issues int
		text   string
	}{false: {2, ""}, true: {1, strings.Replace(fixable, "4", "1", 1)}} {
		fake := fakeTFLint{files: inMain(fixable), config: tflint.Config{Fix: fix}}
		if err := fake.check(t, rule); err != nil || len(fake.issues) != want.issues || fake.fixed["main.tf"] != want.text {
			t.Errorf("with --fix %t: got %v, %q and %q", fix, err, fake.issues, fake.fixed)
		}
	}
}

func TestUsersTextStaysOnOneShortLine(t *testing.T) {
	for text, want := range map[string]string{
		"größe-1":                "größe-1",
		"a\n\"b":                 `"a\n\"b"`,
		strings.Repeat("ö ", 50): `"` + strings.Repeat("ö ", 40) + `…"`,
	} {
		if got := Word(text); got != want {
			t.Errorf("%q is worded as %s", text, got)
		}
	}
}
