// Package tflinttest runs the real tflint with a fresh build of the plugin, for tests.
package tflinttest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

var pluginDir string

// Main builds the plugin and runs a package's tests. Call it from TestMain.
func Main(m *testing.M) {
	if err := build(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	_ = os.RemoveAll(pluginDir)
	os.Exit(code)
}

func build() (err error) {
	if _, err := exec.LookPath(Binary()); err != nil {
		return fmt.Errorf("these tests need tflint; run them through make, or set TFLINT: %w", err)
	}
	if pluginDir, err = os.MkdirTemp("", "nodepool-plugin"); err != nil {
		return err
	}
	return compile(".", pluginDir)
}

// BuildPlugin builds another main package under the plugin's name, and gives its folder.
func BuildPlugin(t testing.TB, mainPackage string) string {
	t.Helper()
	dir := t.TempDir()
	if err := compile(mainPackage, dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func compile(mainPackage, dir string) error {
	binary := filepath.Join(dir, "tflint-ruleset-nodepool")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	command := exec.Command("go", "build", "-o", binary, mainPackage)
	command.Dir = ProjectDir()
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("building the plugin: %w\n%s", err, output)
	}
	return nil
}

// ProjectDir is the top folder of the project.
func ProjectDir() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Binary is the tflint under test: the one that TFLINT names, or the one on PATH.
func Binary() string {
	if binary := os.Getenv("TFLINT"); binary != "" {
		return binary
	}
	return "tflint"
}

// PluginDir is the folder that holds the built plugin.
func PluginDir() string { return pluginDir }

// Command is tflint in a folder, with an environment that holds none of the user's settings.
func Command(dir string, args ...string) *exec.Cmd {
	command := exec.Command(Binary(), args...)
	command.Dir = dir
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + pluginDir, "TFLINT_PLUGIN_DIR=" + pluginDir, "TFLINT_DISABLE_VERSION_CHECK=1"}
	return command
}

// Config is a .tflint.hcl that enables this plugin alone, with all its rules.
func Config(unsafeFixes bool) string {
	return fmt.Sprintf(`plugin "terraform" {
  enabled = false
}
plugin "nodepool" {
  enabled      = true
  preset       = "all"
  unsafe_fixes = %t
}
`, unsafeFixes)
}

// Issue is a finding, as tflint's JSON format gives it.
type Issue struct {
	Rule struct {
		Name, Severity, Link string
	}
	Message string
	Range   struct {
		Filename string
		Start    struct{ Line int }
	}
	Fixable bool
}

// String is the finding as a line of an expect file.
func (i Issue) String() string {
	return fmt.Sprintf("%s %s:%d", i.Rule.Name, filepath.ToSlash(i.Range.Filename), i.Range.Start.Line)
}

// Result is the outcome of one run.
type Result struct {
	Issues []Issue
	Errors []struct{ Message string }

	Output     string `json:"-"`
	PeakMemory int64  `json:"-"`
}

// Try runs tflint, which may end with errors.
func Try(t testing.TB, dir string, args ...string) Result {
	t.Helper()
	command := Command(dir, append([]string{"--format=json"}, args...)...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	result := Result{Output: string(stdout) + stderr.String(), PeakMemory: PeakMemory(command.ProcessState)}
	if err := json.Unmarshal(stdout, &result); err != nil {
		t.Fatalf("tflint %v gave no JSON: %v\n%s", args, err, result.Output)
	}
	return result
}

// Run runs tflint, and fails the test if that ends with an error.
func Run(t testing.TB, dir string, args ...string) []Issue {
	t.Helper()
	result := Try(t, dir, args...)
	if len(result.Errors) > 0 {
		t.Fatalf("tflint %v failed: %s", args, result.Output)
	}
	return result.Issues
}

// Files is file contents by slash-separated name.
type Files map[string]string

// Write puts the files into a folder.
func (f Files) Write(t testing.TB, dir string) {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// TempDir puts the files into a new folder that lasts as long as the test.
func (f Files) TempDir(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	f.Write(t, dir)
	return dir
}

// Read gives all files under a folder.
func Read(t testing.TB, dir string) Files {
	t.Helper()
	files, tree := Files{}, os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(tree, name)
		files[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
