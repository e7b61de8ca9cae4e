//go:build plans

package plans

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

// Each of these cases must fail, with the text in its file "failure". The rule "wrong" stands for a
// harmful edit in place of tflint's fix: the file of that name has the old text and the new.
func TestWrongFixesAreCaught(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob(filepath.Join("testdata", "wrong", "*", "*.txtar"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			params := scriptParams(t, filepath.Base(filepath.Dir(path)), wrongFix)
			params.Files = []string{path}
			outcome := &recorder{TB: t}
			testscript.RunT(outcome, params)

			// The log also quotes the script's steps, but not its files.
			if want := expectedFailure(t, path); !outcome.failed || !strings.Contains(outcome.log, want) {
				t.Errorf("want the failure %q, got:\n%s", want, outcome.log)
			}
		})
	}
}

func wrongFix(d *deployment, ts *testscript.TestScript, class lint.FixClass, rules []string) {
	if rules[0] != "wrong" {
		tflintFix(d, ts, class, rules)
		return
	}
	old, replacement, _ := strings.Cut(strings.TrimSpace(ts.ReadFile("wrong")), "\n")
	editFile(d, ts, []string{"main.tf", old, replacement})
}

func expectedFailure(t *testing.T, path string) string {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if len(archive.Files) == 0 || archive.Files[0].Name != "failure" {
		t.Fatal(`the first file must be "failure"`)
	}
	return strings.TrimSpace(string(archive.Files[0].Data))
}

// recorder keeps a script's failure from failing the test.
type recorder struct {
	testing.TB
	failed bool
	log    string
}

func (r *recorder) Log(args ...any) { r.log += fmt.Sprintln(args...) }
func (r *recorder) Parallel()       {}
func (r *recorder) Verbose() bool   { return false }

func (r *recorder) FailNow() {
	r.failed = true
	runtime.Goexit()
}

func (r *recorder) Run(_ string, script func(testscript.T)) {
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		script(r)
	}()
	<-ended
}
