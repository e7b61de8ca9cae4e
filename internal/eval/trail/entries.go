package trail

import (
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Entry is a written map on a value's way.
type Entry struct {
	Object *hclsyntax.ObjectConsExpr
	Stop   Stop
	// Variables is those that the way led through, the nearest to the map last. Way is the places up to the map.
	Variables []PassedVariable
	Way       []hcl.Range
	// InVariable is true where the map is a part of the last variable's value, and not one that the value is picked from.
	InVariable bool
	// Key is the one that the way takes. Verbatim is true where the value there is the argument's own.
	Key      string
	Verbatim bool
}

// PassedVariable is a variable on a value's way.
type PassedVariable struct {
	*tfsyntax.Variable
	Name       string
	Downloaded bool
}

// Entries lists the written maps that an argument's value is taken from, or is missing from. For a block whose
// instances are unknown, it lists those of every element that an instance may be made from.
func Entries(e eval.Expr, argument hcl.Range, name string) []Entry {
	var entries []Entry
	t := newTracer(e, argument, name)
	t.entries = &entries
	t.trace(may.From(e))
	return entries
}

// explores tells whether the trace goes on where the element in hand may be any.
func (t *tracer) explores(c may.Cursor) bool { return t.entries != nil && c.Scope.Emptied() == nil }

// eachElement traces all that a step to any element may lead to, and tells whether it could list that.
func (t *tracer) eachElement(c may.Cursor) bool {
	var keys []string
	var options []may.Cursor
	switch node := c.Syntax.(type) {
	case *hclsyntax.ObjectConsExpr:
		keys = c.Scope.Frame().Text.Index(node).Keys
	case *hclsyntax.TupleConsExpr:
		for position := range node.Exprs {
			keys = append(keys, strconv.Itoa(position))
		}
	case *hclsyntax.FunctionCallExpr:
		options, _ = c.Ways()
	}
	for _, key := range keys {
		options = append(options, c.To(c.Within(c.Expr, eval.Step{Name: key, Known: true, Taken: true})))
	}
	for _, option := range options {
		t.aside(option)
	}
	return len(options) > 0
}
