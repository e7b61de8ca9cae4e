package git

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
)

// ErrBadLink is the error for a link that leads to nothing in the commit. What lies outside is never looked at.
var ErrBadLink = errors.New("a link leads out of the commit")

// Commit is the files of a commit, and those of its submodules that are checked out. It serves one goroutine.
type Commit struct {
	ID string

	root *node
	err  error
}

// Err is why some part of the commit that was asked for could not be read.
func (c *Commit) Err() error { return c.err }

func (c *Commit) load(from *Repository, id string) object {
	found, err := from.object(id)
	if err == nil && found.id == "" {
		err = errMissing
	}
	c.err = cmp.Or(c.err, err)
	return found
}

// Stat describes a file or a folder, given its path from the top. No content is asked for until its size is.
func (c *Commit) Stat(name string) (fs.FileInfo, error) { return c.root.find(name, new(int)) }

// ReadDir lists a folder, in no order.
func (c *Commit) ReadDir(name string) (entries []fs.DirEntry, err error) {
	dir, err := c.root.find(name+"/", new(int))
	if err != nil {
		return nil, err
	}
	for _, child := range dir.list() {
		entries = append(entries, fs.FileInfoToDirEntry(child))
	}
	return entries, nil
}

// ReadFile is the content of a file. Callers share it, and so must not change it.
func (c *Commit) ReadFile(name string) ([]byte, error) {
	found, err := c.root.find(name, new(int))
	if err != nil {
		return nil, err
	}
	if content := found.object().content; content != nil && !found.IsDir() {
		return content, nil
	}
	return nil, errors.New("it has no content that can be read")
}

// Holds tells whether a file of the commit has exactly some content. It goes by the file's ID, and so reads nothing.
func (c *Commit) Holds(name string, content []byte) bool {
	found, err := c.root.find(name, new(int))
	if err != nil {
		return false
	}
	hash := sha1.New()
	if len(found.id) == 2*sha256.Size {
		hash = sha256.New()
	}
	hash.Write(fmt.Appendf(nil, "blob %d\x00", len(content)))
	hash.Write(content)
	return hex.EncodeToString(hash.Sum(nil)) == found.id
}
