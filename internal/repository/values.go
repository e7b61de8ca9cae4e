package repository

import (
	"os"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// layers is some tfvars files, each of which overrides those before it.
type layers []*ValuesFile

// winner is the last file that sets a variable, or nil.
func (l layers) winner(variable string) *ValuesFile {
	for _, file := range slices.Backward(l) {
		if file.Assignment(variable) != nil {
			return file
		}
	}
	return nil
}

// writtenIn is where some files, laid over the defaults, give a variable its value. It is nil where they give none.
func (f *Folder) writtenIn(files layers, variable string) *hclsyntax.Attribute {
	if file := files.winner(variable); file != nil {
		return file.Assignment(variable)
	}
	return f.Text.Variable(variable).Default
}

// valueIn is the value that some files, laid over the defaults, give a variable.
func (f *Folder) valueIn(files layers, variable string) cty.Value {
	written := f.writtenIn(files, variable)
	if written == nil {
		return cty.DynamicVal
	}
	return f.accepted.Get(written, func() cty.Value { return f.Text.Variable(variable).Accept(tfsyntax.ConstantValue(written.Expr)) })
}

// atHand is the value that a variable has without a deployment's file.
func (f *Folder) atHand(variable string) cty.Value {
	return f.values.Get(variable, func() cty.Value { return f.withJSONValues(variable, f.value(variable)) })
}

// withJSONValues corrects tflint's value of a variable by terraform.tfvars.json. That file overrides the default,
// the environment and terraform.tfvars, and yields to all else.
func (f *Folder) withJSONValues(variable string, value cty.Value) cty.Value {
	at := slices.IndexFunc(f.automatic(), func(file *ValuesFile) bool { return file.Path == jsonValues })
	if at < 0 || f.automatic().winner(variable) != f.automatic()[at] || given(f.NearbyValues()).winner(variable) != nil {
		return value
	}
	below := f.automatic()[:at]
	if !value.IsKnown() || value.RawEquals(f.valueIn(below, variable)) || below.winner(variable) == nil && isInEnvironment(variable) {
		return f.valueIn(f.automatic(), variable)
	}
	return value
}

func isInEnvironment(variable string) bool {
	_, set := os.LookupEnv("TF_VAR_" + variable)
	return set
}

// given picks the files that tflint has from a --var-file.
func given(files []*ValuesFile) layers {
	return slices.DeleteFunc(slices.Clone(files), func(file *ValuesFile) bool { return !file.Loaded || isAutomatic(file.Path) })
}

// layersAtHand is the loaded files, in an order in which they give a variable its value at hand. tflint tells
// neither that order nor its flags, so a value that no order explains is taken to come from --var or TF_VAR_.
func (f *Folder) layersAtHand(variable string) (files layers, explained bool) {
	value := f.atHand(variable)
	for _, candidates := range []func() []*ValuesFile{f.nearby, f.allValues} {
		giving, others := f.splitByValue(given(candidates()), variable)
		files = slices.Concat(f.automatic(), others, giving)
		if !value.IsKnown() || f.valueIn(files, variable).RawEquals(value) {
			return files, true
		}
		if text, set := os.LookupEnv("TF_VAR_" + variable); set && f.Text.Variable(variable).Accept(cty.StringVal(text)).RawEquals(value) {
			break // This spares a walk over the repository.
		}
	}
	return files, false
}

// splitByValue parts the files that set a variable to its value at hand from the others.
func (f *Folder) splitByValue(files layers, variable string) (giving, others layers) {
	for _, file := range files {
		if file.Assignment(variable) != nil && f.valueIn(layers{file}, variable).RawEquals(f.atHand(variable)) {
			giving = append(giving, file)
		} else {
			others = append(others, file)
		}
	}
	return giving, others
}

// assignment is where a variable's value at hand is written. It is nil where that is in no file, or in either of two.
func (f *Folder) assignment(variable string) *hclsyntax.Attribute {
	return f.assignments.Get(variable, func() *hclsyntax.Attribute {
		files, explained := f.layersAtHand(variable)
		if giving, _ := f.splitByValue(given(files), variable); explained && len(giving) < 2 && f.atHand(variable).IsKnown() {
			return f.writtenIn(files, variable)
		} else if !explained {
			return f.terragruntAssignment(variable)
		}
		return nil
	})
}
