package repository

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/git"
)

// ErrOutside is the error for a path that leads out of the repository, be it through a link.
var ErrOutside = errors.New("it lies outside the repository")

// fileSystem is a folder on disk, or a checkout. Its paths have slashes, and lead from its top.
type fileSystem interface {
	Stat(name string) (fs.FileInfo, error)
	ReadDir(name string) ([]fs.DirEntry, error)
	ReadFile(name string) ([]byte, error)
}

// disk is where the linted folder and its repository lie.
type disk struct {
	name string // It is the linted folder as tflint names it.
	real string // It is the linted folder's absolute path, with no links in it.
	// top is the nearest folder that holds .git. Without one, it is where tflint was started.
	top    string
	survey func() survey
}

func newDisk(start, name string) *disk {
	d := &disk{name: name, real: resolved(absolute(start, name))}
	d.top, d.survey = findTop(resolved(start), d.real), sync.OnceValue(d.recentSurvey)
	return d
}

func findTop(start, folder string) string {
	for dir, below := folder, ""; dir != below; dir, below = filepath.Dir(dir), dir {
		if git.IsTop(dir) {
			return dir
		}
	}
	if _, inside := within(start, folder); inside {
		return start
	}
	return folder
}

func absolute(base, name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(base, name)
}

// resolved follows the links in as much of a path as exists.
func resolved(name string) string {
	target, err := filepath.EvalSymlinks(name)
	if parent := filepath.Dir(name); err != nil && parent != name {
		return filepath.Join(resolved(parent), filepath.Base(name))
	}
	return target
}

// within is the path from a folder to what lies in it, with slashes.
func within(dir, name string) (string, bool) {
	relative, err := filepath.Rel(dir, name)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// Path is where a path from the linted folder lies on disk.
func (d *disk) Path(name string) string { return absolute(d.real, name) }

// Name is how tflint names a file, given its path from the linted folder.
func (d *disk) Name(name string) string { return absolute(d.name, name) }

// pathOf is the reverse of Name.
func (d *disk) pathOf(name string) string {
	relative, _ := within(d.name, name)
	return cmp.Or(relative, name)
}

// WorkingDir is path.cwd.
func (d *disk) WorkingDir() string { return filepath.ToSlash(d.real) }

// locateOnDisk confines a path to the repository, and to the folder for downloads if the user has moved that.
func (d *disk) locateOnDisk(name string) (fileSystem, string, error) {
	target := resolved(d.Path(name))
	if inner, inside := within(d.top, target); inside {
		return os.DirFS(d.top).(fileSystem), inner, nil
	}
	if moved := os.Getenv(dataDirVariable); moved != "" {
		downloads := resolved(d.Path(moved))
		if inner, inside := within(downloads, target); inside {
			return os.DirFS(downloads).(fileSystem), inner, nil
		}
	}
	return nil, "", ErrOutside
}
