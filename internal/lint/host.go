package lint

import (
	"os"
	"path/filepath"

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

// Input takes an undeclared or ill-typed variable for unknown.
func (h *host) Input(address string) cty.Value {
	value, err := evaluate(h.runner, address)
	if err != nil {
		return cty.DynamicVal
	}
	return value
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
