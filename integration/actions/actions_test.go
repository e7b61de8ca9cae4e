// Package actions runs the commands of the workflows under docs/workflows, and reads their output
// as GitHub does.
package actions

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/project"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules"
)

func TestMain(m *testing.M) { tflinttest.Main(m) }

var (
	// problemMatcher is the pattern that setup-tflint v6 registers with the runner.
	problemMatcher = regexp.MustCompile(`^(.+):(\d+):(\d+):\s(Error|Warning|Notice)\s-\s(.+)\s\((.+)\)$`)
	lintStep       = regexp.MustCompile(`- run: tflint (--recursive .*)`)
)

// awkward puts line breaks, and text that looks like the end of a finding, where messages quote it.
const awkward = `resource "azurerm_kubernetes_cluster_node_pool" "apps" {
  name        = "one\ntwo\r\n (three)"
  node_taints = ["one\ntwo (three)"]
  node_labels = { "kubernetes.azure.com/one\ntwo" = "three" }
}
`

func TestAnnotations(t *testing.T) {
	t.Parallel()
	dir := newRepository(t)
	output, err := runLintStep(t, "tflint.yml", dir)
	if exit := new(exec.ExitError); !errors.As(err, &exit) || exit.ExitCode() != 2 {
		t.Fatalf("the step ended with %v, want the status for findings:\n%s", err, output)
	}
	count, findings, _ := strings.Cut(strings.TrimSpace(output), " issue(s) found:\n\n")
	lines := strings.Split(findings, "\n")
	if count != strconv.Itoa(len(lines)) {
		t.Errorf("%s findings take %d lines", count, len(lines))
	}
	reported := map[string]bool{}
	for _, line := range lines {
		match := problemMatcher.FindStringSubmatch(line)
		if match == nil {
			t.Errorf("the matcher skips %q", line)
			continue
		}
		isFileOf(t, dir, match[1])
		reported[match[6]] = true
	}
	areAllRules(t, reported)
	if !strings.Contains(findings, `one\ntwo`) {
		t.Error("no message quotes the awkward text")
	}
}

func TestSARIF(t *testing.T) {
	t.Parallel()
	dir := newRepository(t)
	if output, err := runLintStep(t, "tflint-sarif.yml", dir); err != nil {
		t.Fatalf("the step failed, so nothing would be uploaded: %v\n%s", err, output)
	}
	var report struct {
		Runs []struct {
			Tool struct {
				Driver struct {
					Rules []struct{ ID, HelpURI string }
				}
			}
			Results []struct {
				Locations []struct {
					PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(read(t, dir, "tflint.sarif")), &report); err != nil {
		t.Fatal(err)
	}
	reported := map[string]bool{}
	for _, run := range report.Runs {
		for _, rule := range run.Tool.Driver.Rules {
			reported[rule.ID] = true
			if rule.HelpURI != project.RuleLink(rule.ID) {
				t.Errorf("%s links to %q", rule.ID, rule.HelpURI)
			}
			_, page, _ := strings.Cut(rule.HelpURI, "/blob/main/")
			isFileOf(t, tflinttest.ProjectDir(), page)
		}
		for _, result := range run.Results {
			isFileOf(t, dir, result.Locations[0].PhysicalLocation.ArtifactLocation.URI)
		}
	}
	areAllRules(t, reported)
}

func TestPageShowsTheWorkflow(t *testing.T) {
	docs := filepath.Join(tflinttest.ProjectDir(), "docs")
	if !strings.Contains(read(t, docs, "github-actions.md"), read(t, docs, "workflows", "tflint.yml")) {
		t.Error("docs/github-actions.md differs from docs/workflows/tflint.yml")
	}
}

// newRepository has the configuration at its top, and each rule's case in a folder below.
func newRepository(t *testing.T) string {
	t.Helper()
	files := tflinttest.Files{".tflint.hcl": tflinttest.Config(false), "an awkward (folder)/main.tf": awkward}
	for _, rule := range rules.All() {
		archive, err := txtar.ParseFile(filepath.Join("..", "testdata", "rules", rule.Name+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			if !strings.HasPrefix(file.Name, "fixed/") && !strings.HasPrefix(file.Name, "unsafe/") {
				files[path.Join("stacks", rule.Name, file.Name)] = string(file.Data)
			}
		}
	}
	return files.TempDir(t)
}

// runLintStep gives a workflow's tflint command to the shell, as the runner does.
func runLintStep(t *testing.T, workflow, dir string) (string, error) {
	t.Helper()
	step := lintStep.FindStringSubmatch(read(t, tflinttest.ProjectDir(), "docs", "workflows", workflow))
	if step == nil {
		t.Fatalf("%s has no recursive run", workflow)
	}
	shell := exec.CommandContext(t.Context(), "sh", "-c", `"$0" `+step[1], tflinttest.Binary())
	shell.Dir, shell.Env = dir, tflinttest.Command(dir).Env
	output, err := shell.CombinedOutput()
	return string(output), err
}

func areAllRules(t *testing.T, reported map[string]bool) {
	t.Helper()
	for _, rule := range rules.All() {
		if !reported[rule.Name] {
			t.Errorf("no finding of %s", rule.Name)
		}
		delete(reported, rule.Name)
	}
	for name := range reported {
		t.Errorf("%q is not a rule", name)
	}
}

func isFileOf(t *testing.T, dir, name string) {
	t.Helper()
	if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.IsDir() {
		t.Errorf("%q is not a file of the repository: %v", name, err)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
