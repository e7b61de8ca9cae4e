package deployed

import (
	"io/fs"
	"os"
	"sync"
)

// cachedFiles is enough for the state and the plan of two folders.
const cachedFiles = 4

// Cache reads files, and remembers a few while they are unchanged. The language server
// checks the module again on every keystroke.
type Cache struct {
	// Types lists the types of resource that are kept. It must not change.
	Types []string

	mutex   sync.Mutex
	entries map[string]cached
}

type cached struct {
	info     fs.FileInfo
	snapshot *Snapshot
	err      error
}

// Load is [Read] for a file. Callers share the result, and must not change it.
func (c *Cache) Load(path string) (*Snapshot, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // Opening a pipe could wait for ever.
		return nil, NotAFile
	}
	if info.Size() > maxSize {
		return nil, TooLarge
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if entry, known := c.entries[path]; known && unchanged(entry.info, info) {
		return entry.snapshot, entry.err
	}
	if delete(c.entries, path); c.entries == nil || len(c.entries) == cachedFiles {
		c.entries = map[string]cached{}
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	snapshot, err := Read(content, c.Types)
	c.entries[path] = cached{info, snapshot, err}
	return snapshot, err
}

func unchanged(then, now fs.FileInfo) bool {
	return os.SameFile(then, now) && then.Size() == now.Size() && then.ModTime().Equal(now.ModTime())
}
