package repository

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/git"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// checkout is the repository's files as they would be with a commit checked out: those of the commit, and beside
// them the ones that git leaves alone. So a tfvars file that git does not track is the same on both sides.
type checkout struct {
	*disk
	commit *git.Commit
	err    error
}

// isLeftAlone tells whether git would leave a file that only one side has as it is on disk. A .tf file that is not
// yet added is new all the same, since blocks may have been moved into it.
func isLeftAlone(name string, inCommit bool, status git.Status) bool {
	if inCommit {
		return status == git.LeftOut
	}
	mayHoldMovedBlocks := tfsyntax.IsModuleFile(name) && !tfsyntax.IsOverrideFile(name)
	return status == git.Ignored || status == git.Untracked && !mayHoldMovedBlocks
}

func (c *checkout) onDisk(name string) string { return absolute(c.top, name) }

func (c *checkout) statuses(dir string, names ...string) map[string]git.Status {
	folder := resolved(c.onDisk(dir))
	if _, inside := within(c.top, folder); !inside || len(names) == 0 {
		return nil
	}
	found, err := git.At(c.top).Statuses(folder, names)
	c.err = cmp.Or(c.err, err)
	return found
}

func (c *checkout) status(name string) git.Status {
	return c.statuses(path.Dir(name), path.Base(name))[path.Base(name)]
}

// takesFromDisk tells whether a path, from the top of the repository, is as the disk has it.
func (c *checkout) takesFromDisk(name string) bool {
	_, commitErr := c.commit.Stat(name)
	info, diskErr := os.Lstat(c.onDisk(name))
	inCommit, onDisk := !errors.Is(commitErr, fs.ErrNotExist), diskErr == nil
	return inCommit != onDisk && (onDisk && info.IsDir() || isLeftAlone(path.Base(name), inCommit, c.status(name)))
}

// locate gives the side that has a file, and its path there.
func (c *checkout) locate(name string) (fileSystem, string, error) {
	if c.takesFromDisk(name) {
		return c.locateOnDisk(c.onDisk(name))
	}
	return c.commit, name, nil
}

func (c *checkout) Stat(name string) (fs.FileInfo, error) {
	side, inner, err := c.locate(name)
	if err != nil {
		return nil, err
	}
	return side.Stat(inner)
}

func (c *checkout) ReadFile(name string) ([]byte, error) {
	side, inner, err := c.locate(name)
	if err != nil {
		return nil, err
	}
	return side.ReadFile(inner)
}

// ReadDir asks git once about all files that only one side has. A folder that cannot be read holds nothing.
func (c *checkout) ReadDir(dir string) ([]fs.DirEntry, error) {
	committed, err := c.commit.ReadDir(dir)
	if errors.Is(err, git.ErrBadLink) {
		return nil, err
	}
	saved, _ := os.ReadDir(c.onDisk(dir))
	entries, inCommit, onDisk := map[string]fs.DirEntry{}, map[string]bool{}, map[string]bool{}
	for _, entry := range saved {
		entries[entry.Name()], onDisk[entry.Name()] = entry, true
	}
	for _, entry := range committed {
		entries[entry.Name()], inCommit[entry.Name()] = entry, true
	}
	names := slices.Sorted(maps.Keys(entries))
	isSettled := func(name string) bool {
		return inCommit[name] && onDisk[name] || entries[name].IsDir() || name == ".git"
	}
	statuses := c.statuses(dir, slices.DeleteFunc(slices.Clone(names), isSettled)...)
	var listed []fs.DirEntry
	for _, name := range names {
		if isSettled(name) || isLeftAlone(name, inCommit[name], statuses[name]) == onDisk[name] {
			listed = append(listed, entries[name])
		}
	}
	return listed, nil
}
