package repository

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// CallChanged tells whether the commit downloads another module for a call, which is then not on disk. The names are
// those of the calls from the root on.
func (e *Earlier) CallChanged(names []string) bool {
	if e.folder() == nil {
		return false
	}
	before, _ := e.folder().callAt(names)
	now, _ := e.present.callAt(names)
	return before != nil && now != nil && !IsLocal(SourceOf(before)) && originOf(before) != originOf(now)
}

// download is the module that a call of the commit would download. Only a present call that asks for the same has it.
func (e *Earlier) download(call *tfsyntax.Block, names []string) *tfsyntax.Module {
	now, from := e.present.callAt(names)
	switch {
	case now == nil: // The call may have been renamed or moved.
		return e.present.downloadOf(originOf(call), e.present.Text, nil, map[*tfsyntax.Module]bool{})
	case originOf(now) == originOf(call):
		return e.present.Called(from, names)
	}
	return nil
}

// origin is what a call asks for.
type origin struct{ source, version string }

func originOf(call *tfsyntax.Block) origin { return origin{SourceOf(call), call.Literal("version")} }

// callAt is the call that some names lead to, or nil, and the module that holds it.
func (f *Folder) callAt(names []string) (*tfsyntax.Block, *tfsyntax.Module) {
	from, last := f.Text, len(names)-1
	for i := range last {
		if from = f.Called(from, names[:i+1]); from == nil {
			return nil, nil
		}
	}
	return from.Lookup("module." + names[last]), from
}

// downloadOf finds the module that any call below another module loads from an origin, or nil.
func (f *Folder) downloadOf(wanted origin, from *tfsyntax.Module, names []string, seen map[*tfsyntax.Module]bool) *tfsyntax.Module {
	seen[from] = true
	for _, call := range from.Blocks("module") {
		inner := append(slices.Clip(names), call.Name())
		switch text := f.Called(from, inner); {
		case text != nil && wanted.source != "" && originOf(call) == wanted:
			return text
		case text != nil && !seen[text]:
			if found := f.downloadOf(wanted, text, inner, seen); found != nil {
				return found
			}
		}
	}
	return nil
}
