package repository

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

const dataDirVariable = "TF_DATA_DIR"

// dataDir is where Terraform keeps what it downloads for a folder.
func dataDir() string { return cmp.Or(os.Getenv(dataDirVariable), ".terraform") }

// modules loads called modules, each once, however many calls and deployments reach it.
type modules struct {
	files    *files
	parser   *tfsyntax.Parser
	byCall   map[callKey]*tfsyntax.Module
	bySource map[string]*tfsyntax.Module // A local module's source is its folder.

	// earlier is set where the modules are those of a commit.
	earlier *Earlier

	loaded   func(names ...string) map[string][]byte
	manifest func() map[string]download
	// CallsTurnedOff tells whether tflint runs with --call-module-type=none, as far as that shows.
	CallsTurnedOff func() bool
}

type callKey struct {
	from *tfsyntax.Module
	path string
}

// download is an entry of the manifest that terraform get writes.
type download struct{ Key, Source, Version, Dir string }

func newModules(read *files, parser *tfsyntax.Parser, tflint TFLint) *modules {
	m := &modules{files: read, parser: parser, bySource: map[string]*tfsyntax.Module{}, loaded: tflint.Loaded}
	m.CallsTurnedOff = sync.OnceValue(m.probeCalls)
	return m.seenFrom(".")
}

// seenFrom shares the loaded modules, and finds downloads by the manifest of another folder.
func (m *modules) seenFrom(dir string) *modules {
	other := *m
	other.byCall = map[callKey]*tfsyntax.Module{}
	other.manifest = sync.OnceValue(func() map[string]download { return m.readManifest(dir) })
	return &other
}

// SourceOf is the source of a module call, or "" where it is no literal.
func SourceOf(call *tfsyntax.Block) string {
	if call.Argument("source") == nil {
		return ""
	}
	source, _ := tfsyntax.LiteralText(call.Argument("source").Expr)
	return strings.ReplaceAll(source, `\`, "/")
}

// IsLocal tells whether a call's source is a path.
func IsLocal(source string) bool {
	return source == "." || source == ".." || strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

// Called is the module that a call loads, or nil. The names are those of the calls from the root on.
func (m *modules) Called(from *tfsyntax.Module, names []string) *tfsyntax.Module {
	key := callKey{from, strings.Join(names, ".")}
	text, ok := m.byCall[key]
	if !ok {
		text = m.find(from, from.Lookup("module."+names[len(names)-1]), names)
		m.byCall[key] = text
	}
	return text
}

func (m *modules) find(from *tfsyntax.Module, call *tfsyntax.Block, names []string) *tfsyntax.Module {
	source := SourceOf(call)
	if m.CallsTurnedOff() {
		return nil
	}
	if IsLocal(source) {
		dir := path.Join(from.Dir, source)
		// One download may serve many calls, which then name paths into it.
		return m.load(dir, dir, from.Downloaded || strings.Contains("/"+dir, "/"+path.Clean(filepath.ToSlash(dataDir()))+"/modules/"))
	}
	if m.earlier != nil {
		return m.earlier.download(call, names)
	}
	entry, ok := m.manifest()[strings.Join(names, ".")]
	if !ok || !entry.satisfies(call) {
		return nil
	}
	if IsLocal(entry.Source) { // OpenTofu lets a variable give the path.
		return m.load(path.Clean(entry.Dir), path.Clean(entry.Dir), from.Downloaded)
	}
	return m.load(entry.Source+" "+entry.Version, path.Clean(entry.Dir), true)
}

// satisfies tells whether the download is the one that a call asks for, and not one from before its source or
// version was edited.
func (d download) satisfies(call *tfsyntax.Block) bool {
	if source := SourceOf(call); source != "" && !sameSource(source, d.Source) {
		return false
	}
	wanted, badConstraint := version.NewConstraint(originOf(call).version)
	found, badVersion := version.NewVersion(d.Version)
	return badConstraint != nil || badVersion != nil || wanted.Check(found)
}

// sameSource compares a source with the form in which Terraform records it. That may have another
// scheme and host, a ".git" more, and the query in another order, so only the end of the path counts.
func sameSource(written, recorded string) bool {
	const mostCompared = 2 // These are a registry module's name and provider, or a repository and its folder.
	split := func(source string) ([]string, string) {
		address, query, _ := strings.Cut(source, "?")
		_, afterHost, _ := strings.Cut(strings.ToLower(address), "/")
		parameters, _ := url.ParseQuery(query)
		segments := strings.FieldsFunc(strings.ReplaceAll(afterHost, ".git", ""), func(r rune) bool { return r == '/' })
		return slices.DeleteFunc(segments, func(segment string) bool { return segment == "." }), parameters.Get("ref")
	}
	writtenPath, writtenRef := split(written)
	recordedPath, recordedRef := split(recorded)
	compared := min(len(writtenPath), len(recordedPath), mostCompared)
	return writtenRef == recordedRef && slices.Equal(writtenPath[len(writtenPath)-compared:], recordedPath[len(recordedPath)-compared:])
}

func (m *modules) load(source, dir string, downloaded bool) *tfsyntax.Module {
	if text, ok := m.bySource[source]; ok {
		return text
	}
	sources := map[string][]byte{}
	for _, name := range m.files.moduleFiles(dir) {
		content, err := m.files.ReadFile(name)
		if errors.Is(err, ErrOutside) {
			// tflint reads a local module wherever it lies, so its copy can be had without a look outside.
			if loaded, ok := m.loaded(m.files.Name(name))[m.files.Name(name)]; ok {
				content, err = loaded, nil
				m.files.keep(m.files.Name(name), loaded)
			}
		}
		if err != nil {
			return nil
		}
		sources[m.files.Name(name)] = content
	}
	if len(sources) == 0 {
		return nil
	}
	text := m.parser.Module(dir, sources)
	if m.earlier != nil && !m.earlier.admits(text) {
		return nil
	}
	text.Downloaded, m.bySource[source] = downloaded, text
	return text
}

// probeCalls tells whether tflint runs with --call-module-type=none. A plugin is told no flags, so this asks
// whether tflint has loaded a file of a local module.
func (m *modules) probeCalls() bool {
	for _, call := range m.bySource["."].Blocks("module") {
		if source := SourceOf(call); IsLocal(source) {
			for _, name := range m.files.moduleFiles(path.Clean(source)) {
				return len(m.loaded(m.files.Name(name))) == 0
			}
		}
	}
	return false
}

// readManifest lists the downloads of a folder by the paths of their calls. A missing or broken manifest lists
// none.
func (m *modules) readManifest(dir string) map[string]download {
	var manifest struct{ Modules []download }
	content, err := m.files.ReadFile(filepath.Join(absolute(dir, dataDir()), "modules", "modules.json"))
	if err != nil || json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &manifest) != nil {
		return nil
	}
	byKey := map[string]download{}
	for _, entry := range manifest.Modules {
		entry.Dir = filepath.ToSlash(absolute(dir, entry.Dir))
		byKey[entry.Key] = entry
	}
	return byKey
}
