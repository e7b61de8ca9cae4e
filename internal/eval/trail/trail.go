// Package trail finds where a value is typed. It takes the one way by which the present inputs bring the value to
// an argument, and notes each place on it, so that a finding can be reported where its fix belongs.
package trail

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Stop is a place on a value's way at which someone has typed something.
type Stop struct {
	At    hcl.Range
	Frame *eval.Frame
	// Name is what the reader types there: an entry's key, an argument, a variable or a local.
	Name string
	// Verbatim is true where the value at the stop is the argument's, and not one that it is computed from.
	// IsKey is true where that value is an entry's key.
	Verbatim, IsKey bool
	// InResource is true within the block that the trail starts from.
	InResource bool
	// OfOnePool is true in an entry of a list or a map that is repeated over, and in a module call.
	OfOnePool bool
	// LeftOut is true where the stop is an entry or a call that lacks the value.
	LeftOut bool
	// Elsewhere is true where the value is not in any file that the stop could be in, and the stop is the
	// argument that brings it in. DataFile is then its file, if it has one, and Entry tells it from others.
	Elsewhere bool
	DataFile  string
	Entry     string
}

// Trail is the one way by which the present inputs bring a value to an argument.
type Trail struct {
	// Way is every place on it, so that a tflint-ignore at any of them counts.
	Way []hcl.Range
	// Typed is where the value is written, unless that is in a downloaded module.
	Typed *Stop
	// Chosen is the nearest place that leaves the value to a default, or that picks it by a condition.
	Chosen *Stop
	// Heads is the first lines of the entries that the value is taken from.
	Heads []hcl.Range
	// ReplacesNull is the first variable on the way that puts a default in place of a null, or nil.
	ReplacesNull *PassedVariable
}

// Of traces the value of a written argument. A culprit narrows that to the key of a map, the item
// of a list or the piece of a string that holds it.
func Of(e eval.Expr, written *hclsyntax.Attribute, culprit string) Trail {
	t := newTracer(e, written.SrcRange, written.Name)
	t.culprit = culprit
	start := may.From(e)
	if value := e.Evaluate(); culprit != "" && !value.IsString() {
		items, _ := value.Items()
		if at := slices.IndexFunc(items, func(item eval.Value) bool { text, _ := item.Text(); return strings.HasPrefix(text, culprit) }); at >= 0 {
			text, _ := items[at].Text()
			start.Path = eval.Path{{Name: text, Known: true, Member: true}}
			if value.Ordered() {
				start.Path = eval.Path{eval.StepNamed(strconv.Itoa(at))}
			}
		} else if value.Has(culprit) || !value.Known() && len(may.OutlineOf(e)) == 2 && may.OutlineOf(e)[0]+may.OutlineOf(e)[1] == "" {
			start.Path, t.key = eval.Path{eval.StepNamed(culprit)}, true
		}
	}
	t.trace(start)
	return t.Trail
}

// Crossings lists the arguments of module calls that the value depends on, conditions included.
func Crossings(e eval.Expr) []hcl.Range {
	var crossed []hcl.Range
	if e.Scope.Frame().Parent == nil {
		return nil
	}
	for _, c := range may.Behind(e) {
		if reference, ok := c.Syntax.(*hclsyntax.ScopeTraversalExpr); ok && c.Scope.Frame().Call != nil && len(reference.Traversal) > 1 {
			name, _ := tfsyntax.StepName(reference.Traversal[1])
			if argument := c.Scope.Frame().Call.Argument(name); argument != nil && reference.Traversal.RootName() == "var" {
				crossed = append(crossed, argument.SrcRange)
			}
		}
	}
	return crossed
}
