package lint

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// paceCollector puts off the first collection until the process holds 128 MB, which most runs never reach.
// After that it collects as usual, so that a large module stays small.
func paceCollector() {
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(128 << 20)
	runtime.AddCleanup(new([32]byte), func(limit int64) {
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(limit)
	}, 600<<20)
}

// repaceCollector lets a small heap grow to 64 MB between collections. Else the language server would spend one on
// every other keystroke.
func repaceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	if metrics.Read(live); live[0].Value.Uint64() > 0 {
		debug.SetGCPercent(max(100, int(100*(64<<20)/live[0].Value.Uint64())-100))
	}
}

// workAhead does what a check is likely to need while tflint is still connecting to the plugin, when a core is idle. It
// only fills caches, so a wrong guess at the folder or its text changes no result.
func workAhead(parser *tfsyntax.Parser) {
	// tflint starts the plugin in the linted folder, and names files from where it was started itself.
	folder := "."
	current, err := syscall.Getwd()
	if err != nil {
		return
	} else if start := os.Getenv("PWD"); start != "" {
		folder, _ = filepath.Rel(start, current)
	}
	text := parser.Module(".", readAhead(folder, "*.tf"))
	hasPools := text.Mentions("node_pool") || text.Mentions(`_cluster"`)
	if hasPools || text.Mentions(`module "`) {
		text.ParseAhead("node_pool", `_cluster"`, "locals {", `module "`)
	}
	if hasPools {
		repository.SurveyAhead(current)
		for name, source := range readAhead(folder, "*.tfvars", "*/*.tfvars") {
			_, _ = parser.ParseValues(source, name)
		}
	}
}

// readAhead reads the folder's files that match some patterns, by tflint's names for them. It leaves each fault to the check.
func readAhead(folder string, patterns ...string) map[string][]byte {
	room := int64(2 << 20) // More might not stay in the parser's cache.
	here, sources := os.DirFS("."), map[string][]byte{}
	for _, pattern := range patterns {
		_ = doublestar.GlobWalk(here, pattern, func(name string, entry fs.DirEntry) error {
			if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.Size() < room {
				room -= info.Size()
				if source, err := fs.ReadFile(here, name); err == nil && tfsyntax.CheckDepth(name, source) == nil {
					sources[filepath.Join(folder, name)] = source
				}
			}
			return nil
		}, doublestar.WithNoFollow())
	}
	return sources
}
