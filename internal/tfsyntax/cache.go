package tfsyntax

import (
	"bytes"
	"slices"
	"sync"
)

// maxCached is how much text the cache holds. Its syntax trees take some tens of times as much.
const maxCached = 4 << 20

// cache keeps files with their syntax trees, so that an edit in the language server costs only the parse of the blocks
// that changed or moved. Nothing ever changes a tree, so checks can share them.
type cache struct {
	sync.Mutex
	// files has the two texts that each file last had, the more recent first. An edit is compared with a commit, and
	// neither should push the other out.
	files map[string][]*File
	size  int
}

func sizeOf(files []*File) (size int) {
	for _, file := range files {
		size += len(file.Source)
	}
	return size
}

func (c *cache) file(name string, source []byte) *File {
	c.Lock()
	defer c.Unlock()
	before := c.files[name]
	if at := slices.IndexFunc(before, func(file *File) bool { return bytes.Equal(file.Source, source) }); at >= 0 {
		before[0], before[at] = before[at], before[0]
		return before[0]
	}
	file := newFile(name, source)
	file.takeOver(before)
	now := append([]*File{file}, before[:min(len(before), 1)]...)
	if c.size += sizeOf(now) - sizeOf(before); c.size > maxCached || c.files == nil {
		c.files, c.size = map[string][]*File{}, sizeOf(now)
	}
	c.files[name] = now
	return file
}

// takeOver uses the pieces that other versions of the file have in the same place. A tree holds its positions, so the
// same text elsewhere has to be parsed again.
func (f *File) takeOver(others []*File) {
	for _, other := range others {
		for i, mine := range f.pieces {
			at, found := slices.BinarySearchFunc(other.pieces, mine.start.Byte, func(p *piece, start int) int { return p.start.Byte - start })
			if found && other.pieces[at].start == mine.start && bytes.Equal(other.pieces[at].text, mine.text) {
				f.pieces[i] = other.pieces[at]
			}
		}
	}
}
