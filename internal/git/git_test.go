package git

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
)

const tracked Status = "H"

func committed(t *testing.T, files tflinttest.Files) string {
	t.Helper()
	dir := t.TempDir()
	files.Commit(t, dir)
	return dir
}

func base(t *testing.T, dir, revision string) *Commit {
	t.Helper()
	commit, err := At(dir).MergeBase(revision)
	if err != nil {
		t.Fatal(err)
	}
	return commit
}

// fakeGit puts a script in the place of git.
func fakeGit(t *testing.T, script string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "git"), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// filesBelow is the content of each file under a folder, by its path.
func filesBelow(t *testing.T, commit *Commit, dir string) map[string]string {
	t.Helper()
	entries, err := commit.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if entry.IsDir() {
			maps.Copy(found, filesBelow(t, commit, name))
			continue
		}
		content, err := commit.ReadFile(name)
		if info, statErr := commit.Stat(name); err != nil || statErr != nil || !info.Mode().IsRegular() || info.Size() != int64(len(content)) {
			t.Fatalf("%s gives %v and %v, or has another mode or size", name, err, statErr)
		}
		found[name] = string(content)
	}
	return found
}

func TestACommitHasItsFilesAndFolders(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		dir := t.TempDir()
		tflinttest.Git(t, dir, "init", "--object-format="+format)
		tflinttest.Files{"a.tf": "a", "a/b c.tf": "b", "a-b/ü/empty": ""}.Commit(t, dir)
		commit := base(t, dir, "HEAD")
		if got, want := filesBelow(t, commit, "."), map[string]string{"a.tf": "a", "a/b c.tf": "b", "a-b/ü/empty": ""}; !maps.Equal(got, want) {
			t.Errorf("%s: got %q", format, got)
		}
		_, missing := commit.Stat("a/none")
		_, notAFolder := commit.ReadDir("a.tf")
		if _, notAFile := commit.ReadFile("a"); !errors.Is(missing, fs.ErrNotExist) || notAFolder == nil || notAFile == nil {
			t.Errorf("%s: got %v, %v and %v", format, missing, notAFolder, notAFile)
		}
		if !commit.Holds("a/b c.tf", []byte("b")) || commit.Holds("a.tf", []byte("b")) {
			t.Errorf("%s: a file is not known by its content", format)
		}
	}
}

func TestALinkNeverLeadsOutOfTheCommit(t *testing.T) {
	outer := tflinttest.Files{"beside": "not ours", "repo/data/a": "ours"}.TempDir(t)
	dir := filepath.Join(outer, "repo")
	links := map[string]string{
		"folder": "data", "data/again": "../folder/a",
		"up": "../beside", "back": "../repo/data/a", "absolute": filepath.Join(outer, "beside"), "circle": "circle", "untracked": "later",
	}
	for name, target := range links {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	tflinttest.Files{}.Commit(t, dir)
	tflinttest.Files{"later": "not committed"}.Write(t, dir)
	commit := base(t, dir, "HEAD")
	if content, err := commit.ReadFile("folder/again"); string(content) != "ours" {
		t.Errorf("links within the commit give %q, %v", content, err)
	}
	for _, name := range []string{"up", "back", "absolute", "circle", "untracked"} {
		if content, err := commit.ReadFile(name); !errors.Is(err, ErrBadLink) {
			t.Errorf("%s gives %q, %v", name, content, err)
		}
	}
}

func TestAFilePastTheLimitIsNotRead(t *testing.T) {
	commit := base(t, committed(t, tflinttest.Files{"huge": strings.Repeat("x", MaxFileSize+1), "small": "a"}), "HEAD")
	info, _ := commit.Stat("huge")
	if _, err := commit.ReadFile("huge"); err == nil || info.Size() != MaxFileSize+1 {
		t.Errorf("got %d bytes, %v", info.Size(), err)
	}
	if content, _ := commit.ReadFile("small"); string(content) != "a" || commit.Err() != nil {
		t.Errorf("the next file gives %q, %v", content, commit.Err())
	}
}

func TestARevisionIsNeverAnOption(t *testing.T) {
	dir := committed(t, nil)
	for _, revision := range []string{"--help", "--output=written", "-a", "HEAD\nHEAD", "HEAD HEAD", "HEAD:", "$(id)"} {
		if _, err := At(dir).MergeBase(revision); !errors.Is(err, errNoCommit) {
			t.Errorf("%q gives %v", revision, err)
		}
	}
}

func TestTheCommitIsTheMergeBase(t *testing.T) {
	dir := committed(t, nil)
	fork := tflinttest.Git(t, dir, "rev-parse", "HEAD")
	tflinttest.Files{"main": ""}.Commit(t, dir)
	tflinttest.Git(t, dir, "checkout", "-b", "topic", fork)
	tflinttest.Files{"topic": ""}.Commit(t, dir)
	if got := base(t, dir, "main").ID; got != fork {
		t.Errorf("got %s, want %s", got, fork)
	}
	tflinttest.Git(t, dir, "checkout", "--orphan", "apart")
	tflinttest.Files{"apart": ""}.Commit(t, dir)
	if _, err := At(dir).MergeBase("main"); !errors.Is(err, errNoBase) {
		t.Errorf("another history gives %v", err)
	}
}

func TestAHooksEnvironmentMakesNoDifference(t *testing.T) {
	dir, other := committed(t, tflinttest.Files{"live/a": "ours"}), committed(t, nil)
	t.Setenv("GIT_DIR", filepath.Join(other, ".git"))
	t.Setenv("GIT_INDEX_FILE", ".git/index")
	t.Setenv("GIT_WORK_TREE", ".")
	statuses, err := At(dir).Statuses(filepath.Join(dir, "live"), []string{"a"})
	if !base(t, dir, "HEAD").Holds("live/a", []byte("ours")) || statuses["a"] != tracked {
		t.Errorf("got %v, %v", statuses, err)
	}
}

func TestAskingAgainStartsNoProcessAndSeesANewCommit(t *testing.T) {
	dir := committed(t, tflinttest.Files{"a": "1"})
	tflinttest.Files{"a": "2"}.Commit(t, dir)
	program, _ := exec.LookPath("git")
	log := filepath.Join(t.TempDir(), "log")
	fakeGit(t, "echo >> '"+log+"'\nexec '"+program+`' "$@"`)
	for range 3 {
		content, _ := base(t, dir, "HEAD^").ReadFile("a")
		if statuses, _ := At(dir).Statuses(dir, []string{"a"}); string(content) != "1" || statuses["a"] != tracked {
			t.Errorf("got %q, %v", content, statuses)
		}
	}
	if started, _ := os.ReadFile(log); len(started) != 3 {
		t.Errorf("git was started %d times, want once each for objects, the merge base and the status", len(started))
	}
	tflinttest.Files{"a": "3"}.Commit(t, dir)
	if !base(t, dir, "HEAD").Holds("a", []byte("3")) {
		t.Error("the new commit is not seen")
	}
}

func TestAGitThatHangsIsGivenUpOnce(t *testing.T) {
	dir := committed(t, nil)
	fakeGit(t, "sleep 20")
	limit := timeLimit
	t.Cleanup(func() { timeLimit = limit })
	timeLimit = 50 * time.Millisecond
	_, first := At(dir).MergeBase("HEAD")
	timeLimit = time.Hour
	if _, second := At(dir).MergeBase("HEAD"); !errors.Is(first, errTooSlow) || !errors.Is(second, errTooSlow) {
		t.Errorf("got %v, then %v", first, second)
	}
}
