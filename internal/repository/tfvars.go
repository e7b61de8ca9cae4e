package repository

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// ValuesFile is a tfvars file.
type ValuesFile struct {
	// Path leads to the file from the linted folder, with slashes.
	Path string
	// Loaded is true where the values at hand include the file: Terraform loads it by its name, or tflint was given it.
	Loaded bool

	assignments func() (hclsyntax.Attributes, hcl.Diagnostics)
}

// Assignment is where the file sets a variable, or nil. A file that does not parse sets nothing.
func (v *ValuesFile) Assignment(variable string) *hclsyntax.Attribute {
	if assignments, diags := v.assignments(); !diags.HasErrors() {
		return assignments[variable]
	}
	return nil
}

// faults is why Terraform would refuse the file: its syntax, or a value that is no constant.
func (v *ValuesFile) faults() hcl.Diagnostics {
	assignments, diags := v.assignments()
	if diags.HasErrors() {
		return diags
	}
	for _, name := range slices.Sorted(maps.Keys(assignments)) {
		_, ofValue := assignments[name].Expr.Value(nil)
		diags = diags.Extend(ofValue)
	}
	return diags
}

// Terraform loads these two files by itself, in this order. tflint loads only the first.
const (
	plainValues = "terraform.tfvars"
	jsonValues  = "terraform.tfvars.json"
)

func isAutoValues(name string) bool {
	return path.Dir(name) == "." && (strings.HasSuffix(name, ".auto.tfvars") || strings.HasSuffix(name, ".auto.tfvars.json"))
}

// isAutomatic tells whether Terraform loads a file with no --var-file.
func isAutomatic(name string) bool {
	return name == plainValues || name == jsonValues || isAutoValues(name)
}

func (f *Folder) valuesFile(relative string) *ValuesFile { return f.valuesFilesAt(relative)[0] }

// valuesFilesAt reads some tfvars files on demand. It prefers tflint's copies, which in an editor have the unsaved text.
func (f *Folder) valuesFilesAt(paths ...string) []*ValuesFile {
	// The second is tflint's name for the absolute path in a --var-file.
	namesOf := func(relative string) []string {
		return []string{f.Name(relative), filepath.Join(f.name, f.Path(relative))}
	}
	var wanted []string
	for _, relative := range paths {
		if f.valuesFiles[f.Name(relative)] == nil {
			wanted = append(wanted, namesOf(relative)...)
		}
	}
	loaded := f.loaded(wanted...)
	var found []*ValuesFile
	for _, relative := range paths {
		name := f.Name(relative)
		if f.valuesFiles[name] == nil {
			f.valuesFiles[name] = f.newValuesFile(relative)
			for _, known := range slices.Backward(namesOf(relative)) {
				if content, ok := loaded[known]; ok {
					f.keep(name, content)
					f.valuesFiles[name].Loaded = true
				}
			}
		}
		found = append(found, f.valuesFiles[name])
	}
	return found
}

func (f *Folder) newValuesFile(relative string) *ValuesFile {
	return &ValuesFile{
		Path: relative, Loaded: isAutomatic(relative),
		assignments: sync.OnceValues(func() (hclsyntax.Attributes, hcl.Diagnostics) {
			content, err := f.ReadFile(relative)
			if err != nil {
				return nil, hcl.Diagnostics{{Severity: hcl.DiagError, Summary: err.Error()}}
			}
			return f.parser.ParseValues(content, f.Name(relative))
		}),
	}
}

// findAutomaticValues lists the files that Terraform loads by itself. A later one overrides an earlier one.
func (f *Folder) findAutomaticValues() layers {
	names := f.searchOnce(searchKey{kind: "values"}, func(in *files) []string {
		return append(in.filesIn(".", func(name string) bool { return name == plainValues || name == jsonValues }), in.filesIn(".", isAutoValues)...)
	})
	return f.valuesFilesAt(names...)
}

// findLoadedValues reads the files that the values at hand include, and lists those from a --var-file. It looks
// beyond the nearby ones only if a value that was needed came from elsewhere.
func (f *Folder) findLoadedValues() layers {
	for _, file := range f.automatic() {
		_, _ = f.ReadFile(file.Path) // One that cannot be read sets nothing.
	}
	f.NearbyValues()
	for variable := range f.values {
		f.assignment(variable)
	}
	return given(slices.SortedFunc(maps.Values(f.valuesFiles), func(a, b *ValuesFile) int { return strings.Compare(a.Path, b.Path) }))
}

// NearbyValues lists the tfvars files in the folder, and in its subfolders that are no modules.
func (f *Folder) NearbyValues() []*ValuesFile { return f.nearby() }

func (f *Folder) findNearbyValues() []*ValuesFile { return f.valuesFilesAt(f.valuesBelow(".", 0)...) }

func (f *Folder) valuesBelow(dir string, depth int) (found []string) {
	const deepest = 4
	entries := f.entries(dir)
	if depth > 0 && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() && tfsyntax.IsModuleFile(entry.Name()) }) {
		return nil
	}
	for _, entry := range entries {
		if name := path.Join(dir, entry.Name()); !entry.IsDir() && tfsyntax.IsValuesFile(name) {
			found = append(found, name)
		} else if entry.IsDir() && depth < deepest && !skipped(entry.Name()) {
			found = append(found, f.valuesBelow(name, depth+1)...)
		}
	}
	return found
}

// findAllValues lists the tfvars files of the whole repository, any of which a --var-file may name.
func (f *Folder) findAllValues() []*ValuesFile {
	var found []string
	for _, name := range f.survey().valuesFiles {
		relative, _ := within(f.real, name)
		found = append(found, relative)
	}
	return f.valuesFilesAt(found...)
}
