package module

import (
	"bytes"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/sync/errgroup"
)

type file struct {
	name       string
	source     []byte
	json       bool
	override   bool
	parsed     bool
	blocks     hclsyntax.Blocks
	prefetched bool // the values of its variables
}

// editable is false where an edit could not be written, or might be void.
func (f *file) editable() bool { return !f.json && !f.override }

func (f *file) parse() error {
	f.parsed = true
	if f.json {
		var err error
		f.blocks, err = parseJSON(f.source, f.name)
		return err
	}
	parsed, diags := hclsyntax.ParseConfig(f.source, f.name, hcl.InitialPos)
	if diags.HasErrors() {
		return diags
	}
	f.blocks = parsed.Body.(*hclsyntax.Body).Blocks
	return nil
}

type files struct {
	sorted []*file
	byName map[string]*file
}

func newFiles(sources map[string][]byte) files {
	all := files{byName: make(map[string]*file, len(sources))}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		base, isJSON := strings.CutSuffix(filepath.Base(name), ".json")
		next := &file{
			name:     name,
			source:   sources[name],
			json:     isJSON,
			override: base == "override.tf" || strings.HasSuffix(base, "_override.tf"),
		}
		all.sorted = append(all.sorted, next)
		all.byName[name] = next
	}
	return all
}

// holding parses, in parallel, the files that may hold a keyword. Parsing is most of a run's time,
// and most files of a real module have nothing to do with node pools.
func (f files) holding(keyword string) []*file {
	var found []*file
	var parsers errgroup.Group
	parsers.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range f.sorted {
		// JSON can escape any letter, and an override need not repeat the keyword.
		if file.editable() && !bytes.Contains(file.source, []byte(keyword)) {
			continue
		}
		found = append(found, file)
		if !file.parsed {
			parsers.Go(file.parse)
		}
	}
	if err := parsers.Wait(); err != nil {
		panic(&Refusal{reason: err.Error()})
	}
	return found
}
