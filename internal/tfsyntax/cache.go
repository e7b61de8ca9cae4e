package tfsyntax

import (
	"bytes"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// maxCached is how much text the cache holds. Its syntax trees take some tens of times as much.
const maxCached = 4 << 20

// cache keeps the syntax trees of texts, so that an edit in the language server costs only the parse of
// the blocks that changed or moved. Nothing ever changes a tree, so checks can share them.
type cache struct {
	sync.Mutex
	entries map[place]versions
	size    int
}

// place is where a text starts. A tree holds its positions, so the same text elsewhere is another entry.
type place struct {
	filename string
	start    hcl.Pos
}

// versions is the two texts that were last parsed at a place, the more recent first. An edit is compared with a commit,
// and neither should push the other out.
type versions [2]*parsed

type parsed struct {
	text []byte
	body func() (*hclsyntax.Body, hcl.Diagnostics)
}

func (p *parsed) isOf(text []byte) bool { return p != nil && bytes.Equal(p.text, text) }

func (c *cache) parse(at place, text []byte) (*hclsyntax.Body, hcl.Diagnostics) {
	c.Lock()
	entry, other := c.entries[at][0], c.entries[at][1]
	if !entry.isOf(text) {
		entry, other = other, entry
	}
	if !entry.isOf(text) {
		if c.size += len(text); c.size > maxCached || c.entries == nil {
			c.entries, c.size = map[place]versions{}, len(text)
		}
		entry = &parsed{text, sync.OnceValues(func() (*hclsyntax.Body, hcl.Diagnostics) {
			file, diags := hclsyntax.ParseConfig(text, at.filename, at.start)
			return file.Body.(*hclsyntax.Body), diags
		})}
	}
	if len(text) <= maxCached {
		c.entries[at] = versions{entry, other}
	}
	c.Unlock()
	return entry.body()
}
