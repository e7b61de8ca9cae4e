package trail

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
)

// intoDocument passes a call that decodes a text. Where a module reads a file that the root names, the
// argument with that name brings the values in, unless the file is a downloaded module's own.
func (t *tracer) intoDocument(c may.Cursor) {
	file, text := dataFile(c.Expr), c.Scope.Frame().Text
	downloaded := text.Downloaded && strings.HasPrefix(filepath.Clean(file), filepath.Clean(text.Dir)+string(filepath.Separator))
	if inRoot := t.argument.Frame != nil && t.argument.Frame.Parent == nil; !inRoot && !downloaded {
		if source := t.aside(may.From(c.Children()[0])); source.ofRoot != nil {
			t.argument = *source.ofRoot
		}
	}
	t.last.DataFile = file
	t.pass(Stop{}, false)
}

// throughCall takes the argument of a function that gives the value with the present inputs.
func (t *tracer) throughCall(c may.Cursor, call *hclsyntax.FunctionCallExpr) (may.Cursor, bool) {
	if content, ok := eval.Decoded(c.Expr); ok {
		t.intoDocument(c)
		return c.To(c.At(content)), true
	}
	if args, ok := c.Call("keys"); ok && len(c.Path) == 1 {
		return t.intoKeys(args[0], c.Path[0])
	}
	function := functions.Named(call.Name)
	merges := function.Flow == functions.Merges
	if !merges && function.Flow != functions.Indexes && function.Flow != functions.FallsBack {
		return c, false
	}
	options, _ := c.Ways()
	if len(options) < 2 {
		return c, false
	}
	for _, option := range options[:len(options)-1] {
		if taken := option.TakenBy(function, may.PresentInputs); taken.Yes() || taken.Unknown() && !merges {
			return option, true
		}
		// A map that lacks a whole pool is not on that pool's way, and leaves nothing out.
		if !merges || !c.Path[0].Taken {
			t.absentFrom(option)
		}
	}
	return options[len(options)-1], true
}

// intoKeys moves from an element of keys() to that key in the map.
func (t *tracer) intoKeys(of eval.Expr, element eval.Step) (may.Cursor, bool) {
	keys, _ := of.Evaluate().Keys()
	position, ok := element.Position(len(keys))
	if element.Member {
		position, ok = slices.BinarySearch(keys, element.Name)
	}
	if t.key = ok; !ok {
		return may.Cursor{}, false
	}
	return may.From(of, eval.Step{Name: keys[position], Known: true, Taken: true}), true
}

// dataFile is the name of the file whose content an expression reads, or "".
func dataFile(e eval.Expr) string {
	var name string
	e.Walk(func(inner eval.Expr) bool {
		if args, ok := may.Resolve(inner).Call("file", "templatefile"); ok && name == "" {
			name, _ = args[0].Evaluate().Text()
		}
		return name == ""
	})
	return name
}
