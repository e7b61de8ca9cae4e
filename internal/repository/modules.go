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

	"github.com/hashicorp/go-version"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

const dataDirVariable = "TF_DATA_DIR"

// dataDir is where Terraform keeps what it downloads for a folder.
func dataDir() string { return cmp.Or(os.Getenv(dataDirVariable), ".terraform") }

type callKey struct {
	from *tfsyntax.Module
	path string
}

// download is an entry of the manifest that terraform get writes.
type download struct{ Key, Source, Version, Dir string }

// SourceOf is the source of a module call, or "" where it is no literal.
func SourceOf(call *tfsyntax.Block) string {
	return strings.ReplaceAll(call.Literal("source"), `\`, "/")
}

// IsLocal tells whether a call's source is a path.
func IsLocal(source string) bool {
	return source == "." || source == ".." || strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

// Called is the module that a call loads, or nil. The names are those of the calls from the root on. Each module is
// loaded once, however many calls and deployments reach it.
func (f *Folder) Called(from *tfsyntax.Module, names []string) *tfsyntax.Module {
	return f.called.Get(callKey{from, strings.Join(names, ".")}, func() *tfsyntax.Module { return f.find(from, names) })
}

func (f *Folder) find(from *tfsyntax.Module, names []string) *tfsyntax.Module {
	call := from.Lookup("module." + names[len(names)-1])
	if call == nil || f.CallsTurnedOff() {
		return nil
	}
	if source := SourceOf(call); IsLocal(source) {
		dir := path.Join(from.Dir, source)
		// One download may serve many calls, which then name paths into it.
		return f.load(dir, dir, from.Downloaded || strings.Contains("/"+dir, "/"+path.Clean(filepath.ToSlash(dataDir()))+"/modules/"))
	}
	if f.earlier != nil {
		return f.earlier.download(call, names)
	}
	entry, ok := f.manifest()[strings.Join(names, ".")]
	if !ok || !entry.satisfies(call) {
		return nil
	}
	if IsLocal(entry.Source) { // OpenTofu lets a variable give the path.
		return f.load(path.Clean(entry.Dir), path.Clean(entry.Dir), from.Downloaded)
	}
	return f.load(entry.Source+" "+entry.Version, path.Clean(entry.Dir), true)
}

// satisfies tells whether the download is the one that a call asks for, and not one from before its source or
// version was edited.
func (d download) satisfies(call *tfsyntax.Block) bool {
	if source := SourceOf(call); source != "" && !sameSource(source, d.Source) {
		return false
	}
	wanted, badConstraint := version.NewConstraint(call.Literal("version"))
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

func (f *Folder) load(source, dir string, downloaded bool) *tfsyntax.Module {
	if text, ok := f.modules[source]; ok {
		return text
	}
	sources := map[string][]byte{}
	for _, name := range f.moduleFiles(dir) {
		content, err := f.ReadFile(name)
		if errors.Is(err, ErrOutside) {
			// tflint reads a local module wherever it lies, so its copy can be had without a look outside.
			if loaded, ok := f.loaded(f.Name(name))[f.Name(name)]; ok {
				content, err = loaded, nil
				f.keep(f.Name(name), loaded)
			}
		}
		if err != nil {
			return nil
		}
		sources[f.Name(name)] = content
	}
	if len(sources) == 0 {
		return nil
	}
	text := f.parser.Module(dir, sources)
	if f.earlier != nil && !f.earlier.admits(text) {
		return nil
	}
	text.Downloaded, f.modules[source] = downloaded, text
	return text
}

// probeCalls tells whether tflint runs with --call-module-type=none. A plugin is told no flags, so this asks
// whether tflint has loaded a file of a local module.
func (f *Folder) probeCalls() bool {
	for _, call := range f.Text.Blocks("module") {
		if source := SourceOf(call); IsLocal(source) {
			for _, name := range f.moduleFiles(path.Clean(source)) {
				return len(f.loaded(f.Name(name))) == 0
			}
		}
	}
	return false
}

// readManifest lists the downloads of the folder by the paths of their calls. A missing or broken manifest lists
// none.
func (f *Folder) readManifest() map[string]download {
	var manifest struct{ Modules []download }
	content, err := f.ReadFile(filepath.Join(absolute(f.Text.Dir, dataDir()), "modules", "modules.json"))
	if err != nil || json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &manifest) != nil {
		return nil
	}
	byKey := map[string]download{}
	for _, entry := range manifest.Modules {
		entry.Dir = filepath.ToSlash(absolute(f.Text.Dir, entry.Dir))
		byKey[entry.Key] = entry
	}
	return byKey
}
