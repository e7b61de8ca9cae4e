// Package editor drives tflint --langserver as an editor does.
package editor

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sourcegraph/go-lsp"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
)

const (
	pitfall = `resource "google_container_node_pool" "apps" {
  initial_node_count = 1
}
`
	cured = `resource "google_container_node_pool" "apps" {
  initial_node_count = 1

  lifecycle {
    ignore_changes = [initial_node_count]
  }
}
`
	advice = "Add initial_node_count to lifecycle.ignore_changes"

	namedByVariable = `resource "google_container_node_pool" "apps" {
  name = var.name
}
`
)

// countAt is where the pitfall is underlined. Lines and characters count from zero.
func countAt(line int) lsp.Range { return span(line, 2, len("  initial_node_count = 1")) }

func TestMain(m *testing.M) { tflinttest.Main(m) }

type editor struct {
	*tflinttest.Editor
	t   *testing.T
	dir string
}

// newEditor saves the files, with a configuration, and starts a server on them.
func newEditor(t *testing.T, files tflinttest.Files) *editor {
	t.Helper()
	dir := files.TempDir(t)
	tflinttest.Files{".tflint.hcl": "plugin \"nodepool\" { enabled = true }\nplugin \"terraform\" { enabled = false }\n"}.Write(t, dir)
	return &editor{tflinttest.NewEditor(t, dir, tflinttest.PluginDir()), t, dir}
}

func span(line, from, to int) lsp.Range {
	return lsp.Range{Start: lsp.Position{Line: line, Character: from}, End: lsp.Position{Line: line, Character: to}}
}

func (e *editor) shows(at lsp.Range, severity lsp.DiagnosticSeverity, text string) {
	e.t.Helper()
	got := e.Shown("main.tf")
	if len(got) != 1 || got[0].Range != at || got[0].Severity != severity || !strings.Contains(got[0].Message, text) {
		e.t.Fatalf("main.tf shows %+v, want only %q at %v with severity %d", got, text, at, severity)
	}
}

func (e *editor) showsNothing() {
	e.t.Helper()
	if got := e.Shown("main.tf"); len(got) > 0 {
		e.t.Fatalf("main.tf shows %+v, want nothing", got)
	}
}

func TestTypingTheCure(t *testing.T) {
	e := newEditor(t, tflinttest.Files{"main.tf": pitfall})
	e.Open("main.tf")
	e.shows(countAt(1), lsp.Warning, advice)
	e.Edit("main.tf", cured)
	e.showsNothing()
	if saved := tflinttest.Read(t, e.dir)["main.tf"]; saved != pitfall {
		t.Errorf("the saved file changed to:\n%s", saved)
	}
}

func TestTypingAnAnnotation(t *testing.T) {
	e := newEditor(t, tflinttest.Files{"main.tf": pitfall})
	e.Open("main.tf")
	e.shows(countAt(1), lsp.Warning, advice)
	e.Edit("main.tf", strings.Replace(pitfall, "= 1", "= 1 # tflint-ignore: google_container_node_pool_unignored_initial_node_count", 1))
	e.showsNothing()
}

func TestBrokenSyntax(t *testing.T) {
	e := newEditor(t, tflinttest.Files{"main.tf": pitfall})
	e.Open("main.tf")
	e.Edit("main.tf", "\n"+strings.TrimSuffix(cured, "}\n"))
	e.shows(countAt(1), lsp.Warning, advice) // tflint keeps the last result
	e.Edit("main.tf", "\n"+pitfall)
	e.shows(countAt(2), lsp.Warning, advice)
	e.Edit("main.tf", cured)
	e.showsNothing()
}

// Each edit moves the pool and renames it, so a result of any earlier edit would be noticed.
func TestHundredEdits(t *testing.T) {
	e := newEditor(t, tflinttest.Files{"main.tf": pitfall})
	e.Open("main.tf")
	for edit := range 100 {
		label := fmt.Sprintf(`"pool%d"`, edit)
		place := func(pool string) string {
			return strings.Repeat("\n", edit) + strings.Replace(pool, `"apps"`, label, 1)
		}
		if edit%3 == 0 {
			e.Edit("main.tf", place(cured))
			e.showsNothing()
		} else {
			e.Edit("main.tf", place(pitfall))
			e.shows(countAt(edit+1), lsp.Warning, label)
		}
	}
}

func TestEditingAVariableInAnotherFile(t *testing.T) {
	variable := func(name string) string { return fmt.Sprintf("variable \"name\" { default = %q }\n", name) }
	e := newEditor(t, tflinttest.Files{"main.tf": namedByVariable, "variables.tf": variable("apps")})
	e.Open("variables.tf")
	e.showsNothing()
	e.Edit("variables.tf", variable("Apps"))
	e.shows(span(1, 2, len("  name = var.name")), lsp.Error, "refused")
	e.Edit("variables.tf", variable("web"))
	e.showsNothing()
}

// The plugin shows a called module's finding once for each run, and every edit is a new run.
func TestEditingAModuleCall(t *testing.T) {
	call := func(name string) string {
		return fmt.Sprintf("module \"pool\" {\n  source = \"./pool\"\n  name   = %q\n}\n", name)
	}
	e := newEditor(t, tflinttest.Files{"main.tf": call("Apps"), "pool/main.tf": namedByVariable + "variable \"name\" {}\n"})
	e.Open("main.tf")
	e.shows(span(2, 11, 17), lsp.Error, "module.pool")
	e.Edit("main.tf", "\n"+call("Apps"))
	e.shows(span(3, 11, 17), lsp.Error, "module.pool")
	e.Edit("main.tf", call("apps"))
	e.showsNothing()
}
