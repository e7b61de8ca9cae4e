package git

import (
	"bytes"
	"encoding/hex"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// The modes of a tree's entries, other than those of regular files.
const (
	treeMode   = "40000"
	linkMode   = "120000"
	commitMode = "160000" // A submodule has this one, and the root is given it too.
)

// node is an entry of a tree, as an fs.FileInfo.
type node struct {
	commit     *Commit
	repository *Repository
	parent     *node
	path       string // It is where a checkout has the entry.
	id, mode   string

	children map[string]*node // It is nil until they are listed.
}

func (n *node) object() object { return n.commit.load(n.repository, n.id) }

// list parses a folder's tree. Each of its entries is a mode, a space, a name, a zero and a binary ID.
func (n *node) list() map[string]*node {
	if n.children != nil {
		return n.children
	}
	n.children = map[string]*node{}
	repository, tree, idSize := n.repository, n.id, len(n.id)/2
	if n.mode == commitMode {
		if !IsTop(n.path) {
			return n.children // It is empty on disk too.
		}
		repository = At(n.path)
		header, _, _ := bytes.Cut(n.commit.load(repository, n.id).content, []byte("\n"))
		tree = strings.TrimPrefix(string(header), "tree ")
	}
	for rest := n.commit.load(repository, tree).content; ; rest = rest[idSize:] {
		var head []byte
		if head, rest, _ = bytes.Cut(rest, []byte{0}); len(rest) < idSize {
			return n.children
		}
		if mode, name, _ := strings.Cut(string(head), " "); filepath.IsLocal(name) && filepath.Base(name) == name && name != "." {
			n.children[name] = &node{n.commit, repository, n, filepath.Join(n.path, name), hex.EncodeToString(rest[:idSize]), mode, nil}
		}
	}
}

// find walks a path from a folder. It follows the links on the way within the commit, and counts them.
func (n *node) find(name string, links *int) (*node, error) {
	const mostLinks = 40
	for step := range strings.SplitSeq(name, "/") {
		switch {
		case !n.IsDir():
			return nil, fs.ErrNotExist
		case step == "..":
			n = n.parent
		case step != "" && step != ".":
			n = n.list()[step]
		}
		if n == nil {
			return nil, fs.ErrNotExist
		}
		if n.mode == linkMode {
			target := string(n.object().content)
			if *links++; *links > mostLinks || path.IsAbs(target) {
				return nil, ErrBadLink
			}
			if n, _ = n.parent.find(target, links); n == nil {
				return nil, ErrBadLink
			}
		}
	}
	return n, nil
}

func (n *node) Name() string       { return filepath.Base(n.path) }
func (n *node) Size() int64        { return n.object().size }
func (n *node) IsDir() bool        { return n.Mode().IsDir() }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) Sys() any           { return nil }

func (n *node) Mode() fs.FileMode {
	switch n.mode {
	case treeMode, commitMode:
		return fs.ModeDir
	case linkMode:
		return fs.ModeSymlink
	}
	return 0
}
