//go:build release

// Package release tests the ways in which the plugin reaches a user: a published release, and a clone.
package release

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
)

const (
	pitfall = `resource "google_container_node_pool" "apps" {
  initial_node_count = 1
}
`
	pitfallRule = "google_container_node_pool_unignored_initial_node_count"
)

// run gives the output of a command that has to succeed. env adds to the test's environment.
func run(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir = dir
	command.Env = append(command.Environ(), env...)
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s%s", name, args, err, stdout, &stderr)
	}
	return strings.TrimSpace(string(stdout))
}

// git runs without the developer's settings, which might sign commits or run hooks.
func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	identity := []string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}
	return run(t, dir, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}, "git", append(identity, args...)...)
}

// newRepository commits the working tree to a repository of its own, so that a test can tag it.
func newRepository(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	git(t, dir, "init")
	git(t, tflinttest.ProjectDir(), "--git-dir", filepath.Join(dir, ".git"), "--work-tree", ".", "add", "--all")
	git(t, dir, "commit", "--message", "Snapshot")
	git(t, dir, "reset", "--hard")
	return dir
}

// user has a home folder with no plugin in it, and a module with a pitfall.
type user struct {
	home, module string
	env          []string
}

func newUser(t *testing.T, pluginArguments string) user {
	t.Helper()
	home := filepath.Join(t.TempDir(), "my home")
	if err := os.Mkdir(home, 0o750); err != nil {
		t.Fatal(err)
	}
	config := "plugin \"nodepool\" {\n  enabled = true\n" + pluginArguments + "}\n"
	return user{
		home:   home,
		module: tflinttest.Files{".tflint.hcl": config, "main.tf": pitfall}.TempDir(t),
		env:    []string{"HOME=" + home, "TFLINT_PLUGIN_DIR="},
	}
}

func (u user) tflint(args ...string) (string, error) {
	command := tflinttest.Command(u.module, args...)
	command.Env = append(command.Env, u.env...)
	output, err := command.CombinedOutput()
	return string(output), err
}

// sees fails the test unless tflint succeeds and prints each of the texts.
func (u user) sees(t *testing.T, argument string, texts ...string) {
	t.Helper()
	output, err := u.tflint(argument)
	if err != nil {
		t.Fatalf("tflint %s: %v\n%s", argument, err, output)
	}
	containsAll(t, output, texts...)
}

func containsAll(t *testing.T, output string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(output, text) {
			t.Errorf("want %q in:\n%s", text, output)
		}
	}
}
