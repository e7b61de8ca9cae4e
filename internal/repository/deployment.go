package repository

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Deployment is a folder with one set of values: those at hand, and over them those of a tfvars
// file, each variable whole.
type Deployment struct {
	*Folder
	// File is nil where the deployment has no file of its own.
	File *ValuesFile
	// OverDefaults is true for a deployment that nobody asked to have judged. In place of the values at hand it has
	// those that Terraform finds by itself: the defaults, terraform.tfvars and the *.auto.tfvars files.
	OverDefaults bool
}

// Plain is the folder with the values that tflint has.
func (f *Folder) Plain() Deployment { return Deployment{Folder: f} }

// Deployments is one for each file that matches a pattern, or the plain one where none does.
func (f *Folder) Deployments(patterns []string) ([]Deployment, error) {
	var names []string
	for _, pattern := range patterns {
		matches, err := f.FileSet(".", pattern)
		if err != nil {
			return nil, fmt.Errorf("the pattern %q in deployments cannot be used: %w", pattern, err)
		}
		names = append(names, slices.DeleteFunc(matches, func(name string) bool { return inHiddenFolder(name, pattern) })...)
	}
	slices.Sort(names)
	f.listed = nil
	for _, file := range f.valuesFilesAt(slices.Compact(names)...) {
		if diags := file.faults(); diags.HasErrors() {
			// The detail of a diagnostic may quote the file, which may hold secrets.
			where := f.Name(file.Path)
			if diags[0].Subject != nil {
				where = fmt.Sprintf("%s:%d", where, diags[0].Subject.Start.Line)
			}
			return nil, fmt.Errorf("%s, which deployments matches, cannot be read as a tfvars file: %s", where, diags[0].Summary)
		}
		f.listed = append(f.listed, file)
	}
	return f.judged(), nil
}

func (f *Folder) judged() []Deployment {
	if len(f.listed) == 0 {
		return []Deployment{f.Plain()}
	}
	var all []Deployment
	for _, file := range f.listed {
		all = append(all, Deployment{Folder: f, File: file})
	}
	return all
}

// InView lists the deployments that a fix has to suit: the judged ones; then the defaults, unless a judged one has
// them; then one for each other nearby tfvars file. Nobody asked for those, so a file that Terraform would refuse is
// passed over.
func (f *Folder) InView() []Deployment {
	all := f.judged()
	if defaults := (Deployment{Folder: f, OverDefaults: true}); !slices.ContainsFunc(all, func(judged Deployment) bool { return judged.hasValuesOf(defaults) }) {
		all = append(all, defaults)
	}
	for _, file := range f.NearbyValues() {
		if !file.Loaded && !slices.Contains(f.listed, file) && !file.faults().HasErrors() {
			all = append(all, Deployment{Folder: f, File: file, OverDefaults: true})
		}
	}
	return all
}

// hasValuesOf tells whether the deployment has each value that is known in another.
func (d Deployment) hasValuesOf(other Deployment) bool {
	return !slices.ContainsFunc(d.Text.VariableNames(), func(variable string) bool {
		value := other.Input("var." + variable)
		return value.IsKnown() && !value.RawEquals(d.Input("var."+variable))
	})
}

// HasValuesOfTFLint tells whether the deployment's file changes none of the values that tflint has. With
// mayFillIn, it may still give a value to a variable that has none.
func (d Deployment) HasValuesOfTFLint(mayFillIn bool) bool {
	return d.File == nil || d.hasValuesOf(d.Plain()) && (mayFillIn || d.Plain().hasValuesOf(d))
}

// inHiddenFolder tells whether a wildcard has led into a folder such as .terraform, where the examples of
// downloaded modules have tfvars files too.
func inHiddenFolder(name, pattern string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(folder string) bool {
		return folder != "." && folder != ".." && skipped(folder) && !strings.Contains(pattern, folder)
	})
}

// ownLayers is the files that give a variable its value, where that is not the value at hand.
func (d Deployment) ownLayers(variable string) (layers, bool) {
	isAnotherDeployment := func(file *ValuesFile) bool { return slices.Contains(given(d.listed), file) }
	switch {
	case d.File != nil && d.File.Assignment(variable) != nil:
		return layers{d.File}, true
	case d.OverDefaults:
		return d.automatic(), true
	case d.File != nil && given(d.listed).winner(variable) != nil:
		// One deployment's file was also given as --var-file. It lends nothing to the others.
		files, explained := d.layersAtHand(variable)
		return slices.DeleteFunc(files, isAnotherDeployment), explained
	}
	return nil, false
}

// Input is the value of a var.NAME or of terraform.workspace.
func (d Deployment) Input(address string) cty.Value {
	variable, isVariable := strings.CutPrefix(address, "var.")
	if !isVariable {
		return d.workspace()
	}
	if files, own := d.ownLayers(variable); own {
		return d.valueIn(files, variable)
	}
	return d.atHand(variable)
}

// Assignment is where a variable's value is written, or nil where that cannot be told.
func (d Deployment) Assignment(variable string) *hclsyntax.Attribute {
	if files, own := d.ownLayers(variable); own {
		return d.writtenIn(files, variable)
	}
	return d.assignment(variable)
}

// AwaitsCaller tells whether the folder is applied only through callers, so that its values are not the deployed ones.
func (d Deployment) AwaitsCaller() bool {
	return d.File == nil && !d.HasState && (d.Kind() == Reusable || d.Kind() == Unclear && d.looksPublished())
}

// looksPublished tells a module whose callers are in other repositories: it has examples, or it has outputs or a README
// and cannot be applied for lack of a value.
func (d Deployment) looksPublished() bool {
	has := func(name string) bool {
		return slices.ContainsFunc(d.entries("."), func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), name) })
	}
	lacksValue := func(block *tfsyntax.Block) bool {
		variable := d.Text.Variable(block.Name())
		// A secret reads as unknown even where it is given.
		return variable.Default == nil && !variable.Secret && !d.Input("var."+block.Name()).IsKnown()
	}
	addressesCallers := has("README.md") || len(d.Text.Blocks("output")) > 0
	return has("examples") || addressesCallers && slices.ContainsFunc(d.Text.Blocks("variable"), lacksValue)
}

// Unapplied lists the nearby tfvars files that set a variable, where neither tflint nor deployments has
// read any file that does. The value at hand is then probably none that is deployed.
func (d Deployment) Unapplied(variable string) []*ValuesFile {
	if d.File != nil {
		return nil
	}
	setting := slices.DeleteFunc(slices.Clone(d.NearbyValues()), func(file *ValuesFile) bool { return file.Assignment(variable) == nil })
	if slices.ContainsFunc(setting, func(file *ValuesFile) bool { return file.Loaded }) {
		return nil
	}
	return setting
}
