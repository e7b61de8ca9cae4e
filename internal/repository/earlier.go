package repository

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/git"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Earlier is the linted folder as a commit had it.
type Earlier struct {
	revision string
	typed    bool
	present  *Folder
	checkout *checkout
	files    *files
	// folder is nil where the commit lacks the folder, or its configuration does not load.
	folder func() *Folder
}

// Compare starts reading the merge base of a revision and HEAD, and gives a function that waits for it. That fails
// only for a revision that the user has typed. For the default, a commit that cannot be read is nil.
func (f *Folder) Compare(revision string, typed bool) func() (*Earlier, error) {
	e := &Earlier{revision: revision, typed: typed, present: f, checkout: &checkout{disk: f.disk}, files: newFiles(f.disk)}
	e.files.locate, e.files.read, e.folder = e.locate, e.read, sync.OnceValue(e.open)
	wait := sync.OnceValues(func() (*Earlier, error) {
		if err := e.checkOut(); err != nil {
			return nil, e.explained(err)
		}
		return e, nil
	})
	go func() { _, _ = wait() }()
	return wait
}

// explained is the error that the user sees for one of git, or nil.
func (e *Earlier) explained(err error) error {
	if err == nil || !e.typed {
		return nil
	}
	return fmt.Errorf("compare_with names %q, which cannot be read: %w", e.revision, err)
}

// checkOut finds the commit, and asks git about the linted folder's files while the rules are still at work.
func (e *Earlier) checkOut() (err error) {
	top := e.files.top
	if !git.IsTop(top) {
		return errors.New("the folder is in no git repository")
	}
	e.checkout.commit, err = git.At(top).MergeBase(e.revision)
	if e.typed && git.At(top).NeedsHistory(err) {
		return fmt.Errorf("%w; the clone is shallow, so fetch more of its history, as with git fetch --deepen=1 or fetch-depth: 2", err)
	}
	if err == nil {
		e.files.entries(".") // Only the answers that git has given are of use.
	}
	return err
}

// Name is the revision as the user gave it.
func (e *Earlier) Name() string { return e.revision }

// Complete tells whether git has given all that was asked of it so far. If not, as in a partial clone, nothing that
// was concluded from the commit holds, and for a revision that was typed there is an error.
func (e *Earlier) Complete() (bool, error) {
	err := cmp.Or(e.checkout.commit.Err(), e.checkout.err)
	return err == nil, e.explained(err)
}

// inCommit is a path from the top of the repository. Downloads, and what lies outside, are in no commit.
func (e *Earlier) inCommit(name string) (string, bool) {
	inner, inside := within(e.checkout.top, e.files.Path(name))
	_, isDownload := within(e.files.Path(dataDir()), e.files.Path(name))
	return inner, inside && !isDownload
}

func (e *Earlier) locate(name string) (fileSystem, string, error) {
	if inner, ok := e.inCommit(name); ok {
		return e.checkout, inner, nil
	}
	return e.files.locateOnDisk(name)
}

// read gives a file with the line endings and the BOM that it has now, so that those change no value.
func (e *Earlier) read(name string) ([]byte, error) {
	inner, committed := e.inCommit(name)
	now, wasRead := e.present.contents[e.files.Name(name)]
	if wasRead && (!committed || e.checkout.commit.Holds(inner, now) || e.checkout.takesFromDisk(inner)) {
		return now, nil
	}
	content, err := e.files.readRegular(name)
	if err != nil {
		return nil, err
	}
	if !wasRead {
		now, _ = e.present.read(name) // Without such a file now, there is nothing to match.
	}
	return savedLike(now, content), tfsyntax.CheckDepth(name, content)
}

var bom, crlf, lf = []byte("\ufeff"), []byte("\r\n"), []byte("\n")

func savedLike(model, content []byte) []byte {
	plain := func(text []byte) []byte { return bytes.ReplaceAll(bytes.TrimPrefix(text, bom), crlf, lf) }
	if content = plain(content); bytes.Equal(content, plain(model)) {
		return model
	}
	if bytes.Contains(model, crlf) {
		content = bytes.ReplaceAll(content, lf, crlf)
	}
	if bytes.HasPrefix(model, bom) {
		content = slices.Concat(bom, content)
	}
	return content
}

// Source is the commit's version of a file that is named as in a finding, or nil.
func (e *Earlier) Source(filename string) []byte {
	content, _ := e.files.ReadFile(e.files.pathOf(filename))
	return content
}

// Differs tells whether the commit has another version of anything that the check has read or looked for so far.
func (e *Earlier) Differs() bool {
	now := e.present
	now.findLoadedValues()
	now.moduleFiles(".")
	_, _ = now.ReadFile(lockFile) // It is compared below, be it there or not.
	if e.isNewFolder() || slices.ContainsFunc(now.listed, e.isNewDeployment) {
		return true
	}
	for name, content := range now.contents {
		if before, err := e.files.ReadFile(now.pathOf(name)); err != nil || !bytes.Equal(before, content) {
			return true
		}
	}
	for _, made := range now.searches {
		if !slices.Equal(made.repeat(e.files), made.found) {
			return true
		}
	}
	return false
}

func (e *Earlier) isNewFolder() bool {
	folder, _ := within(e.checkout.top, e.checkout.real)
	entries, _ := e.checkout.commit.ReadDir(folder)
	return !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return tfsyntax.IsModuleFile(entry.Name()) })
}

// isNewDeployment tells whether the commit lacks a deployment's file. One that git ignores is in no commit, and
// may be as old as any.
func (e *Earlier) isNewDeployment(file *ValuesFile) bool {
	inner, committed := e.inCommit(file.Path)
	_, err := e.checkout.commit.Stat(inner)
	return committed && err != nil && e.checkout.status(inner) != git.Ignored
}

// Of is a deployment as the commit had it. There is none where its folder or its file is new, or does not load.
func (e *Earlier) Of(d Deployment) (Deployment, bool) {
	old := e.folder()
	if old == nil || d.File != nil && e.isNewDeployment(d.File) {
		return Deployment{}, false
	}
	before := Deployment{Folder: old, OverDefaults: d.OverDefaults}
	if d.File != nil {
		before.File = old.valuesFile(d.File.Path)
	}
	return before, before.File == nil || !e.isBroken(before.File)
}

// isBroken tells whether the commit's version of a tfvars file is missing, or would be refused.
func (e *Earlier) isBroken(file *ValuesFile) bool {
	content, err := e.files.ReadFile(file.Path)
	return err != nil || !bytes.Equal(content, e.present.Source(e.files.Name(file.Path))) && file.faults().HasErrors()
}

func (e *Earlier) open() *Folder {
	if e.isNewFolder() {
		return nil
	}
	old := newFolder(e.files, e.present.Text.Parser(), map[string]*tfsyntax.Module{})
	old.earlier, old.value, old.workspace, old.loaded = e, e.value, e.present.workspace, e.loaded
	old.HasState, old.CallsTurnedOff, old.kind = e.present.HasState, e.present.CallsTurnedOff, e.present.kind
	if old.Text = old.load(".", ".", false); old.Text == nil {
		return nil
	}
	for _, file := range e.present.listed {
		old.listed = append(old.listed, old.valuesFile(file.Path))
	}
	loaded := slices.Clone(old.automatic())
	for _, file := range e.present.findLoadedValues() {
		if !slices.Contains(e.present.listed, file) {
			loaded = append(loaded, old.valuesFile(file.Path))
		}
	}
	if slices.ContainsFunc(loaded, e.isBroken) {
		return nil
	}
	return old
}

// admits tells whether the commit's version of a module parses, and hides what has since become sensitive in it.
func (e *Earlier) admits(text *tfsyntax.Module) bool {
	edited := map[string][]byte{}
	for _, file := range text.Files() {
		if !bytes.Equal(file.Source, e.present.Source(file.Name)) {
			edited[file.Name] = file.Source
		}
	}
	text.Later = e.present.modules[text.Dir]
	return !text.Parser().Module(text.Dir, edited).Broken()
}
