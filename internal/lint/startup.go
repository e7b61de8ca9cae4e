package lint

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"syscall"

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

// parseAhead parses the folder's pools while tflint is still connecting to the plugin, when a core is
// idle. It only fills the parser's cache, so a wrong guess at the folder or its text changes no result.
func parseAhead(parser *tfsyntax.Parser) {
	// tflint starts the plugin in the linted folder, and names files from where it was started itself.
	folder := "."
	if current, err := syscall.Getwd(); err == nil && os.Getenv("PWD") != "" {
		folder, _ = filepath.Rel(os.Getenv("PWD"), current)
	}
	sources := map[string][]byte{}
	entries, _ := os.ReadDir(".") // A folder that cannot be read is tflint's to report.
	for _, entry := range entries {
		if entry.Type().IsRegular() && tfsyntax.IsModuleFile(entry.Name()) {
			if source, err := os.ReadFile(entry.Name()); err == nil && (bytes.Contains(source, []byte("node_pool")) || bytes.Contains(source, []byte(`_cluster"`))) {
				sources[filepath.Join(folder, entry.Name())] = source
			}
		}
	}
	parser.ParseAhead(sources, "node_pool", `_cluster"`, "locals")
}
