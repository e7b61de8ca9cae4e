package lint

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/terraform-linters/tflint-plugin-sdk/terraform/addrs"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// host is tflint as one module instance sees it.
type host struct {
	runner tflint.Runner
	path   addrs.Module // empty in the root module
	module *module.Module

	root      *sharedRoot
	holdsRoot bool
	rootFile  string // any file of the root module
}

func connect(runner tflint.Runner, root *sharedRoot) (*host, error) {
	path, err := runner.GetModulePath()
	if err != nil {
		return nil, err
	}
	sources, err := fetchSources(runner)
	if err != nil {
		return nil, err
	}
	h := &host{runner: runner, path: path, root: root}
	h.module = module.New(sources, h)
	if path.IsRoot() {
		for h.rootFile = range sources {
			break
		}
	}
	return h, nil
}

// Inputs takes an undeclared or ill-typed variable for unknown. One such spoils a whole request,
// which is then halved.
func (h *host) Inputs(addresses []string) []cty.Value {
	values, err := evaluate(h.runner, "["+strings.Join(addresses, ", ")+"]")
	switch half := len(addresses) / 2; {
	case err == nil && values.IsKnown():
		return values.AsValueSlice()
	case half == 0:
		return []cty.Value{cty.DynamicVal}
	default:
		return append(h.Inputs(addresses[:half]), h.Inputs(addresses[half:])...)
	}
}

// LockFile reads from disk, as tflint does not serve it. The plugin's own working directory is the
// wrong one in the language server.
func (h *host) LockFile() []byte {
	h.Root()
	directory := filepath.Dir(h.rootFile)
	if !filepath.IsAbs(directory) {
		start, err := h.runner.GetOriginalwd()
		if err != nil {
			return nil
		}
		directory = filepath.Join(start, directory)
	}
	content, _ := os.ReadFile(filepath.Join(directory, ".terraform.lock.hcl")) // none, or none readable, locks nothing
	return content
}

func (h *host) Path() []string { return h.path }

func (h *host) Root() *module.Module {
	if h.path.IsRoot() {
		return nil
	}
	if !h.holdsRoot {
		h.root.acquire(h.runner)
		h.holdsRoot, h.rootFile = true, h.root.anyFile
	}
	return h.root.module
}

// disconnect ends the check of this module.
func (h *host) disconnect() {
	if h.holdsRoot {
		h.root.Unlock()
	}
}
