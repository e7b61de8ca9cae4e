package repository

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// loaded is what a tflint would load that is run on the commit, with the same flags.
func (e *Earlier) loaded(names ...string) map[string][]byte {
	loaded := map[string][]byte{}
	for _, name := range names {
		if file := e.present.valuesFiles[name]; file != nil && file.Loaded {
			if content, err := e.files.ReadFile(e.files.pathOf(name)); err == nil {
				loaded[name] = content
			}
		}
	}
	return loaded
}

// value is what that tflint would give a variable, in the same environment.
func (e *Earlier) value(variable string) cty.Value {
	old, now := e.folder(), e.present
	if declared := old.Text.Variable(variable); declared.Secret || declared.Block == nil {
		return cty.DynamicVal
	}
	atHand, explained := now.layersAtHand(variable)
	files := slices.Clone(old.automatic())
	for _, file := range slices.Concat(now.findLoadedValues(), given(atHand)) {
		files = append(files, old.valuesFile(file.Path))
	}
	fromEnvironment := atHand.winner(variable) == nil && isInEnvironment(variable)
	switch {
	case !explained && !fromEnvironment:
		return now.atHand(variable) // It is from --var, which overrides all else.
	case files.winner(variable) != nil:
		return old.valueIn(files, variable)
	case fromEnvironment:
		return now.atHand(variable)
	case isInEnvironment(variable) || e.mayBeRenamed(variable):
		return cty.DynamicVal
	}
	return old.valueIn(nil, variable)
}

// mayBeRenamed tells whether a variable is gone, while a new one is given a value. That value may have come from
// outside the commit under the old name, in place of the default.
func (e *Earlier) mayBeRenamed(variable string) bool {
	now := e.present
	return now.Text.Variable(variable).Block == nil && slices.ContainsFunc(now.Text.VariableNames(), func(name string) bool {
		return e.folder().Text.Variable(name).Block == nil && !now.atHand(name).RawEquals(now.valueIn(nil, name))
	})
}
