// Package repository reads what lies around the linted folder: called modules, tfvars files, data
// files and the lock file. It reads nothing from outside the repository.
package repository

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/versions"
)

// TFLint is what only tflint knows of the linted folder.
type TFLint interface {
	// Input is the value of a var.NAME or of terraform.workspace, with every sensitive part unknown.
	Input(address string) cty.Value
	// Loaded is the content of those of some files that tflint has loaded, by tflint's names for them.
	Loaded(names ...string) map[string][]byte
}

// Folder is a folder that is judged as a root. It serves one check on one goroutine.
type Folder struct {
	Text *tfsyntax.Module
	// HasState is set by whoever is given a state or a plan for the folder, which shows it to be a root.
	HasState bool

	// CallsTurnedOff tells whether tflint runs with --call-module-type=none, as far as that shows.
	CallsTurnedOff func() bool

	*files
	earlier *Earlier // It is set where the folder is that of a commit.

	// These are what tflint says, or would say if it were run in this folder.
	value     func(variable string) cty.Value
	workspace func() cty.Value
	loaded    func(names ...string) map[string][]byte

	parser  *tfsyntax.Parser
	modules map[string]*tfsyntax.Module // They go by their source, which for a local one is its folder.
	called  eval.Cache[callKey, *tfsyntax.Module]

	valuesFiles map[string]*ValuesFile // They go by tflint's names for them.
	listed      []*ValuesFile          // These are the matches of the deployments option.
	automatic   func() layers
	nearby      func() []*ValuesFile
	allValues   func() []*ValuesFile

	values      eval.Cache[string, cty.Value] // These are the values at hand that were needed.
	accepted    eval.Cache[*hclsyntax.Attribute, cty.Value]
	assignments eval.Cache[string, *hclsyntax.Attribute]

	buffer bytes.Buffer // It serves the search for callers.

	kind       func() Kind
	manifest   func() map[string]download
	lock       func() versions.Lock
	tofuFiles  func() map[string][]byte
	terragrunt func() *tfsyntax.Terragrunt
}

// Open reads the linted folder, whose files have tflint's names for them. start is where tflint was started.
func Open(text *tfsyntax.Module, start string, tflint TFLint) *Folder {
	// Without a file to go by, the folder is the one that tflint has started the plugin in.
	name := "."
	if len(text.Files()) > 0 {
		name = filepath.Dir(text.Files()[0].Name)
	} else if current, err := os.Getwd(); err == nil {
		name, _ = filepath.Rel(start, current)
	}
	f := newFolder(newFiles(newDisk(start, name)), text.Parser(), map[string]*tfsyntax.Module{".": text})
	f.Text, f.CallsTurnedOff, f.loaded = text, sync.OnceValue(f.probeCalls), tflint.Loaded
	f.value = func(variable string) cty.Value { return tflint.Input("var." + variable) }
	f.workspace = func() cty.Value { return tflint.Input("terraform.workspace") }
	for _, file := range text.Files() {
		f.keep(file.Name, file.Source)
	}
	return f
}

func newFolder(read *files, parser *tfsyntax.Parser, modules map[string]*tfsyntax.Module) *Folder {
	f := &Folder{files: read, parser: parser, modules: modules, valuesFiles: map[string]*ValuesFile{}}
	f.automatic, f.nearby, f.allValues = sync.OnceValue(f.findAutomaticValues), sync.OnceValue(f.findNearbyValues), sync.OnceValue(f.findAllValues)
	f.kind, f.lock, f.tofuFiles = sync.OnceValue(f.findKind), sync.OnceValue(f.readLock), sync.OnceValue(f.readTofuFiles)
	f.manifest, f.terragrunt = sync.OnceValue(f.readManifest), sync.OnceValue(f.readTerragrunt)
	return f
}

// Alone is a called module as tflint would see it in its own folder, with its defaults for values.
func (f *Folder) Alone(text *tfsyntax.Module) *Folder {
	alone := newFolder(f.files, f.parser, f.modules)
	alone.Text, alone.CallsTurnedOff, alone.loaded = text, f.CallsTurnedOff, f.loaded
	alone.value = func(variable string) cty.Value { return text.Variable(variable).DefaultValue() }
	alone.workspace = func() cty.Value { return cty.StringVal("default") }
	alone.kind = func() Kind { return Reusable }
	alone.automatic = func() layers { return nil }
	alone.nearby = func() []*ValuesFile { return nil }
	alone.allValues = alone.nearby
	return alone
}

// Kind says whether a folder is deployed itself, or through callers.
type Kind uint8

// The kinds. An unclear folder is treated as reusable wherever a fix depends on the difference.
const (
	Unclear Kind = iota
	Root
	Reusable
)

// Kind is reusable if another folder of the repository calls this one. Otherwise it is a root if it has
// a provider, backend or cloud block, a tfvars file, a terragrunt.hcl or a state.
func (f *Folder) Kind() Kind { return f.kind() }

func (f *Folder) findKind() Kind {
	switch {
	case f.isCalled():
		return Reusable
	case f.HasState || f.Terragrunt() != nil || len(f.listed) > 0 || len(f.Text.Blocks("provider")) > 0 || f.hasBackend() || len(f.NearbyValues()) > 0,
		slices.ContainsFunc(f.entries("."), isLocalState):
		return Root
	}
	return Unclear
}

func isLocalState(entry fs.DirEntry) bool {
	return entry.Name() == "terraform.tfstate" || entry.Name() == "terraform.tfstate.d"
}

func (f *Folder) hasBackend() bool {
	return slices.ContainsFunc(f.Text.Blocks("terraform"), func(settings *tfsyntax.Block) bool {
		return tfsyntax.FirstBlock(settings.Syntax.Body, "backend") != nil || tfsyntax.FirstBlock(settings.Syntax.Body, "cloud") != nil
	})
}

const lockFile = ".terraform.lock.hcl"

// Lock is the folder's lock file. Callers never read that of a reusable module, so there it is empty.
func (f *Folder) Lock() versions.Lock { return f.lock() }

func (f *Folder) readLock() versions.Lock {
	content, err := f.ReadFile(path.Join(f.Text.Dir, lockFile))
	if err != nil || f.Kind() == Reusable {
		return nil
	}
	return versions.ParseLock(content)
}

// HasOtherValuesInOpenTofu tells whether a .tofu file takes the place of a file with locals, variables, resources or
// provider versions, or overrides some.
// What is proved from the .tf files may then be false under OpenTofu.
func (f *Folder) HasOtherValuesInOpenTofu() bool {
	for name, content := range f.TofuFiles() {
		twin := f.Text.File(f.Name(strings.Replace(name, ".tofu", ".tf", 1)))
		if (twin != nil || strings.Contains(name, "override.tofu")) && declaresValues.Match(content) {
			return true
		}
	}
	return false
}

var declaresValues = regexp.MustCompile(`\b(locals"?\s*[{:]|(variable|resource)[\s"]|required_providers)`)

// TofuFiles is the content of the folder's .tofu files, which tflint does not load, by their names in it.
// Callers share the map, and must not change it.
func (f *Folder) TofuFiles() map[string][]byte { return f.tofuFiles() }

func (f *Folder) readTofuFiles() map[string][]byte {
	found := map[string][]byte{}
	for _, name := range f.filesIn(f.Text.Dir, func(name string) bool { return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tofu") }) {
		if content, err := f.ReadFile(name); err == nil {
			found[path.Base(name)] = content
		}
	}
	return found
}
