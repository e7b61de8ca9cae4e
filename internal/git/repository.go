// Package git reads the files of a commit through the plumbing of the git program. It fetches nothing, writes
// nothing and runs no filter.
package git

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	// MaxFileSize is the largest file whose content can be read. docs/limits.md states it for users.
	MaxFileSize = 16 << 20
	// maxCached is how many bytes of objects a repository keeps.
	maxCached = 64 << 20
	// sessionTime is how long an idle git is kept running, and how long one that has failed is left alone.
	sessionTime = 30 * time.Second
)

// Repository is a working tree's repository. It keeps one git running and remembers its answers, so that an edit in
// the language server starts no process. It is safe for concurrent use.
type Repository struct {
	top string

	mutex   sync.Mutex
	expiry  *time.Timer
	reader  *reader
	failure error

	objects     map[string]object
	cachedBytes int64
	bases       map[[2]string]string
	head        string
	statuses    map[string]Status // They are kept while HEAD stays the same.
}

var repositories sync.Map

// IsTop tells whether a working tree starts at a folder.
func IsTop(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// At is the repository whose working tree starts at an absolute path.
func At(top string) *Repository {
	known, _ := repositories.LoadOrStore(top, &Repository{top: top})
	return known.(*Repository)
}

// session runs some questions to git, one caller at a time.
func (r *Repository) session(ask func() error) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.failure != nil {
		return r.failure
	}
	if r.expiry == nil {
		r.expiry = time.AfterFunc(sessionTime, r.endSession)
		r.objects, r.cachedBytes, r.bases, r.statuses = map[string]object{}, 0, map[[2]string]string{}, map[string]Status{}
	}
	r.failure = ask()
	r.expiry.Reset(sessionTime)
	return r.failure
}

// endSession lets go of git, which on Windows keeps others from removing the files that it has open.
func (r *Repository) endSession() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.stopReader()
	r.expiry, r.failure, r.objects = nil, nil, nil
}

func (r *Repository) stopReader() {
	if r.reader != nil {
		r.reader.stop()
		r.reader = nil
	}
}

// object reads an object by its ID or by a revision. Only an ID is answered from memory.
func (r *Repository) object(name string) (found object, err error) {
	err = r.session(func() (err error) {
		if found = r.objects[name]; found.id != "" {
			return nil
		}
		if r.reader == nil {
			if r.reader, err = r.startReader(); err != nil {
				return err
			}
		}
		if found, err = r.reader.read(name, MaxFileSize); found.size > MaxFileSize {
			r.stopReader()
		}
		if r.cachedBytes += int64(len(found.content)); r.cachedBytes > maxCached {
			r.objects, r.cachedBytes = map[string]object{}, 0
		}
		r.objects[found.id] = found
		return err
	})
	return found, err
}

var (
	errNoCommit = errors.New("git knows no such commit")
	errNoBase   = errors.New("it has no merge base with HEAD")
	errMissing  = errors.New("the clone lacks some of its files, and the plugin fetches nothing")
)

// MergeBase is the newest commit that a revision and HEAD have in common.
func (r *Repository) MergeBase(revision string) (*Commit, error) {
	head, err := r.resolve("HEAD")
	if err != nil {
		return nil, err
	}
	other := head
	if revision != "HEAD" {
		if other, err = r.resolve(revision); err != nil {
			return nil, err
		}
	}
	base, err := r.baseOf(other, head)
	if err != nil {
		return nil, err
	}
	commit := &Commit{ID: base}
	commit.root = &node{commit: commit, repository: r, path: r.top, id: base, mode: commitMode}
	return commit, nil
}

func (r *Repository) resolve(revision string) (string, error) {
	if strings.ContainsAny(revision, "\r\n\x00") {
		return "", errNoCommit
	}
	found, err := r.object(revision + "^{commit}")
	if err == nil && found.id == "" {
		err = errNoCommit
	}
	return found.id, err
}

func (r *Repository) baseOf(other, head string) (base string, err error) {
	err = r.session(func() (err error) {
		if r.head != head {
			r.head, r.statuses = head, map[string]Status{}
		}
		pair := [2]string{other, head}
		if other == head {
			r.bases[pair] = head
		} else if r.bases[pair] == "" {
			r.bases[pair], err = r.run(r.top, "merge-base", other, head)
		}
		base = r.bases[pair]
		if exit := new(exec.ExitError); errors.As(err, &exit) && exit.ExitCode() == 1 {
			return errNoBase
		}
		return err
	})
	return base, err
}

// NeedsHistory tells whether an error of MergeBase may come from the clone being shallow.
func (r *Repository) NeedsHistory(err error) bool {
	if !errors.Is(err, errNoCommit) && !errors.Is(err, errNoBase) {
		return false
	}
	answer, _ := r.run(r.top, "rev-parse", "--is-shallow-repository")
	return answer == "true"
}
