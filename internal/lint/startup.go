package lint

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// paceCollector puts off the first collection until the process holds 128 MB, which most runs never reach.
// After that it collects as usual, so that a large module or an editor's long session stays small.
func paceCollector() {
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(128 << 20)
	runtime.AddCleanup(new([32]byte), func(limit int64) {
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(limit)
	}, 600<<20)
}

// parseAhead parses the folder's pools and tfvars files while tflint is still connecting to the plugin, when a core is
// idle. It only fills the parser's cache, so a wrong guess at the folder or its text changes no result.
func parseAhead(parser *tfsyntax.Parser) {
	text := parser.Module(".", readAhead("*.tf"))
	if !text.Mentions("node_pool") && !text.Mentions(`_cluster"`) && !text.Mentions(`module "`) {
		return
	}
	text.ParseAhead("node_pool", `_cluster"`, "locals {", `module "`)
	for name, source := range readAhead("*.tfvars", "*/*.tfvars") {
		_, _ = parser.ParseValues(source, name)
	}
}

// readAhead reads the files that match some patterns, by tflint's names for them. It leaves each fault to the check.
func readAhead(patterns ...string) map[string][]byte {
	const largest = 1 << 20
	// tflint starts the plugin in the linted folder, and names files from where it was started itself.
	folder := "."
	if current, err := syscall.Getwd(); err == nil && os.Getenv("PWD") != "" {
		folder, _ = filepath.Rel(os.Getenv("PWD"), current)
	}
	here, sources := os.DirFS("."), map[string][]byte{}
	for _, pattern := range patterns {
		_ = doublestar.GlobWalk(here, pattern, func(name string, entry fs.DirEntry) error {
			if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.Size() < largest {
				if source, err := fs.ReadFile(here, name); err == nil && tfsyntax.CheckDepth(name, source) == nil {
					sources[filepath.Join(folder, name)] = source
				}
			}
			return nil
		}, doublestar.WithNoFollow())
	}
	return sources
}
