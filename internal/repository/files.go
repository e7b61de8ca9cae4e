package repository

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/git"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// files reads the repository by paths from the linted folder, from the disk or from a commit.
type files struct {
	*disk
	// locate gives the file system that holds a path, and the path within it.
	locate func(name string) (fileSystem, string, error)
	read   func(name string) ([]byte, error)

	// contents is the files that were read, by tflint's names for them. With searches, it is all that a check rests on.
	contents map[string][]byte
	searches eval.Cache[searchKey, search]
}

// search is a look for files, which can be repeated in a commit.
type search struct {
	found  []string
	repeat func(*files) []string
}

type searchKey struct{ kind, path, pattern string }

func newFiles(place *disk) *files {
	f := &files{disk: place, locate: place.locateOnDisk, contents: map[string][]byte{}, searches: map[searchKey]search{}}
	f.read = f.readRegular
	return f
}

// searchOnce makes a search once, and records it.
func (f *files) searchOnce(key searchKey, look func(*files) []string) []string {
	return f.searches.Get(key, func() search { return search{look(f), look} }).found
}

// noteSought records that the check depends on whether a file is there.
func (f *files) noteSought(name string) {
	f.searchOnce(searchKey{kind: "file", path: name}, func(in *files) []string {
		if exists, _ := in.isFile(name); exists {
			return []string{name}
		}
		return nil
	})
}

// moduleFiles lists the .tf files of a folder.
func (f *files) moduleFiles(dir string) []string {
	return f.searchOnce(searchKey{kind: "module", path: dir}, func(in *files) []string { return in.filesIn(dir, tfsyntax.IsModuleFile) })
}

// Source is the content of a file that has been read, by tflint's name for it.
func (f *files) Source(name string) []byte { return f.contents[name] }

func (f *files) keep(name string, content []byte) {
	requireShallow(name, content)
	f.contents[name] = content
}

// requireShallow stops the check at a file that would exhaust a parser's stack.
func requireShallow(name string, content []byte) {
	if err := tfsyntax.CheckDepth(name, content); err != nil {
		eval.Refuse("%v", err)
	}
}

// ReadFile reads a regular file of the repository.
func (f *files) ReadFile(name string) ([]byte, error) {
	if content, ok := f.contents[f.Name(name)]; ok {
		return content, nil
	}
	content, err := f.read(name)
	if err != nil {
		f.noteSought(name)
		return nil, err
	}
	f.keep(f.Name(name), content)
	return content, nil
}

func (f *files) readRegular(name string) ([]byte, error) {
	system, inner, err := f.locate(name)
	if err != nil {
		return nil, err
	}
	switch info, err := system.Stat(inner); {
	case err != nil:
		return nil, cmp.Or(errors.Unwrap(err), err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > git.MaxFileSize:
		return nil, fmt.Errorf("it is past the limit of %d MiB", git.MaxFileSize>>20)
	}
	return system.ReadFile(inner)
}

// FileExists tells whether a regular file is there. Terraform refuses to say that of a folder.
func (f *files) FileExists(name string) (bool, error) {
	f.noteSought(name)
	return f.isFile(name)
}

func (f *files) isFile(name string) (bool, error) {
	system, inner, err := f.locate(name)
	if err != nil || strings.HasPrefix(name, "~") {
		return false, ErrOutside
	}
	info, err := system.Stat(inner)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err == nil && !info.Mode().IsRegular() {
		err = fs.ErrInvalid
	}
	return err == nil, err
}

// entries is what a folder holds. One that cannot be read holds nothing. Names are listed outside the repository
// too, since tflint loads a local module wherever it lies.
func (f *files) entries(dir string) []fs.DirEntry {
	system, inner, err := f.locate(dir)
	if err != nil {
		system, inner = os.DirFS(f.Path(dir)).(fileSystem), "."
	}
	entries, _ := system.ReadDir(inner)
	return entries
}

// filesIn lists the files of a folder whose names pass a test, by their paths from the linted folder.
func (f *files) filesIn(dir string, isWanted func(name string) bool) []string {
	var names []string
	for _, entry := range f.entries(dir) {
		if !entry.IsDir() && isWanted(entry.Name()) {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	return names
}

// FileSet lists the files under a folder that match a pattern, by their paths from there.
func (f *files) FileSet(dir, pattern string) ([]string, error) {
	names, err := f.glob(dir, pattern)
	f.searches[searchKey{"pattern", dir, pattern}] = search{slices.Clone(names), func(in *files) []string {
		found, _ := in.glob(dir, pattern) // An error shows as no match.
		return found
	}}
	return names, err
}

func (f *files) glob(dir, pattern string) ([]string, error) {
	if !doublestar.ValidatePattern(pattern) {
		return nil, doublestar.ErrBadPattern
	}
	base, rest := doublestar.SplitPattern(path.Clean(pattern))
	if !path.IsAbs(base) {
		base = path.Join(dir, base)
	}
	system, inner, err := f.locate(base)
	if err != nil {
		return nil, err
	}
	below := searched{system, inner}
	// ** does not go through links to folders, which could lead anywhere, or in a circle.
	matches, err := doublestar.Glob(below, rest, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	if err != nil {
		return nil, err
	}
	var names []string
	for _, match := range matches {
		// A pattern can still lead through a link that it names, as {link,other}/* does.
		if folder := path.Dir(match); folder != "." {
			if _, _, err := f.locate(path.Join(base, folder)); err != nil {
				return nil, err
			}
		}
		if info, err := below.Stat(match); err == nil && info.Mode().IsRegular() {
			name, err := filepath.Rel(f.Path(dir), f.Path(path.Join(base, match)))
			if err != nil {
				return nil, err
			}
			names = append(names, filepath.ToSlash(name))
		}
	}
	slices.Sort(names)
	return names, nil
}

// searched is a folder as the fs.FS in which a pattern is matched. It opens nothing, as that would wait for ever at a
// named pipe.
type searched struct {
	system fileSystem
	dir    string
}

func (searched) Open(string) (fs.File, error) { return nil, errors.ErrUnsupported }

func (s searched) Stat(name string) (fs.FileInfo, error) {
	if !fs.ValidPath(name) {
		return nil, fs.ErrInvalid
	}
	return s.system.Stat(path.Join(s.dir, name))
}

func (s searched) ReadDir(name string) ([]fs.DirEntry, error) {
	if !fs.ValidPath(name) {
		return nil, fs.ErrInvalid
	}
	return s.system.ReadDir(path.Join(s.dir, name))
}
