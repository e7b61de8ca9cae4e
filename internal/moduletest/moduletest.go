// Package moduletest reads a module for a unit test, with no tflint.
package moduletest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Values is the values of a root's variables by name. A variable that is not listed is unknown.
type Values map[string]cty.Value

// Input stands in for tflint's value of a variable or the workspace.
func (v Values) Input(address string) cty.Value {
	if value, ok := v[strings.TrimPrefix(address, "var.")]; ok {
		return value
	}
	return cty.DynamicVal
}

// Loaded stands in for a tflint that has loaded the called modules, and no tfvars file.
func (Values) Loaded(names ...string) map[string][]byte {
	loaded := map[string][]byte{}
	for _, name := range names {
		if tfsyntax.IsModuleFile(filepath.Base(name)) {
			loaded[name] = nil
		}
	}
	return loaded
}

// Text is the tree of a root module that is one file, and reads no others.
func Text(source string, values Values) *module.Tree {
	return tree(filepath.Join(os.TempDir(), "no such folder"), map[string][]byte{"main.tf": []byte(source)}, values)
}

// Files is the tree of the root module among some files, which may be its called modules and data too.
func Files(t testing.TB, files tflinttest.Files, values Values) *module.Tree {
	t.Helper()
	sources := map[string][]byte{}
	for name, content := range files {
		if !strings.Contains(name, "/") && tfsyntax.IsModuleFile(name) {
			sources[name] = []byte(content)
		}
	}
	return tree(files.TempDir(t), sources, values)
}

func tree(dir string, sources map[string][]byte, values Values) *module.Tree {
	parser := &tfsyntax.Parser{MapArguments: []string{"labels"}}
	return module.NewTree(repository.Open(parser.Module(".", sources), dir, values).Plain())
}
