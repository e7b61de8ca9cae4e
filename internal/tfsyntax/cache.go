package tfsyntax

import (
	"bytes"
	"sync"
)

// maxCached is how much text the cache holds. Its syntax trees take some tens of times as much.
const maxCached = 4 << 20

// cache keeps files with their syntax trees, so that an edit in the language server costs only the parse of the blocks
// that changed or moved. Nothing ever changes a tree, so checks can share them.
type cache struct {
	sync.Mutex
	files map[string]versions
	size  int
}

// versions is the two texts that a file last had, the more recent first. An edit is compared with a commit, and
// neither should push the other out.
type versions [2]*File

func (v versions) size() (size int) {
	for _, file := range v {
		if file != nil {
			size += len(file.Source)
		}
	}
	return size
}

func (c *cache) file(name string, source []byte) *File {
	c.Lock()
	defer c.Unlock()
	before := c.files[name]
	now := before
	switch isSame := func(file *File) bool { return file != nil && bytes.Equal(file.Source, source) }; {
	case isSame(before[0]):
	case isSame(before[1]):
		now = versions{before[1], before[0]}
	default:
		now = versions{newFile(name, source), before[0]}
		now[0].takeOver(before[0])
		now[0].takeOver(before[1])
	}
	if c.size += now.size() - before.size(); c.size > maxCached || c.files == nil {
		c.files, c.size = map[string]versions{}, now.size()
	}
	c.files[name] = now
	return now[0]
}

// takeOver uses the pieces that another version of the file has in the same place. A tree holds its positions, so the
// same text elsewhere has to be parsed again.
func (f *File) takeOver(other *File) {
	if other == nil {
		return
	}
	byStart := map[int]*piece{}
	for _, old := range other.pieces {
		byStart[old.start.Byte] = old
	}
	for i, piece := range f.pieces {
		if old := byStart[piece.start.Byte]; old != nil && old.start == piece.start && bytes.Equal(old.text, piece.text) {
			f.pieces[i] = old
		}
	}
}
