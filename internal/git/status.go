package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Status is what git makes of a path in the working tree, as the tag that git ls-files -t gives it.
type Status string

// The statuses that matter. Any other is that of a tracked file.
const (
	// Ignored is a file that a .gitignore matches, or one that is neither on disk nor in the index.
	Ignored   Status = "!"
	Untracked Status = "?"
	// LeftOut is a tracked file that a sparse checkout does not have on disk.
	LeftOut Status = "S"
)

// Statuses gives the status of some files of one folder, which may be in a submodule.
func (r *Repository) Statuses(dir string, names []string) (map[string]Status, error) {
	const mostArguments = 200 // A command line on Windows is short.
	found := map[string]Status{}
	return found, r.session(func() error {
		var unknown []string
		for _, name := range names {
			if file := filepath.Join(dir, name); r.statuses[file] == "" {
				unknown = append(unknown, file)
			}
		}
		for files := range slices.Chunk(unknown, mostArguments) {
			if err := r.list(existing(dir), files); err != nil {
				return err
			}
		}
		for _, name := range names {
			found[name] = r.statuses[filepath.Join(dir, name)]
		}
		return nil
	})
}

// existing is the nearest folder, from one upwards, that is on disk.
func existing(dir string) string {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return existing(filepath.Dir(dir))
	}
	return dir
}

func (r *Repository) list(dir string, files []string) error {
	output, err := r.run(dir, append([]string{"ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", "--"}, files...)...)
	for _, file := range files {
		r.statuses[file] = Ignored
	}
	for line := range strings.SplitSeq(output, "\x00") {
		if tag, name, listed := strings.Cut(line, " "); listed {
			r.statuses[filepath.Join(dir, name)] = Status(tag)
		}
	}
	return err
}
