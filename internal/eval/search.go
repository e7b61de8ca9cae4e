package eval

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// maxSearchDepth ends a chain of calls that links make endless. Evaluating it is then refused.
const maxSearchDepth = 64

// FramesWith lists the module instances of the whole deployment whose files pass a test, callers first. A call is
// expanded only if the text shows such a module below it, so the others are never evaluated.
func (f *Frame) FramesWith(holds func(*tfsyntax.Module) bool) (found []*Frame) {
	answers := map[*tfsyntax.Module]bool{nil: false}
	var leadsThere func(from *tfsyntax.Module, path []string, call *tfsyntax.Block) bool
	leadsThere = func(from *tfsyntax.Module, path []string, call *tfsyntax.Block) bool {
		path = append(slices.Clip(path), call.Name())
		text := f.Host().Called(from, path)
		if _, asked := answers[text]; !asked {
			// A module that is met again on its own way calls itself, and is entered so that this is refused.
			answers[text] = true
			answers[text] = len(path) > maxSearchDepth || holds(text) ||
				slices.ContainsFunc(text.Blocks("module"), func(inner *tfsyntax.Block) bool { return leadsThere(text, path, inner) })
		}
		return answers[text]
	}
	var visit func(frame *Frame)
	visit = func(frame *Frame) {
		if holds(frame.Text) {
			found = append(found, frame)
		}
		for _, call := range frame.Text.Blocks("module") {
			if leadsThere(frame.Text, frame.Path, call) {
				for _, called := range frame.Called(call) {
					visit(called)
				}
			}
		}
	}
	visit(f.deployment.root)
	return found
}
