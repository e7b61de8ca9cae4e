package trail

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// tracer goes back from an argument, taking the one branch that the present inputs take.
type tracer struct {
	Trail
	culprit   string
	last      Stop  // It is the last place that was passed.
	argument  Stop  // It is the last argument of a resource or a call that the user can edit.
	ofRoot    *Stop // It is the first such argument in the root, on any branch that was traced.
	key       bool  // The trace is after an element's key, and not its value.
	computed  bool  // The trace is after an operand of the value.
	resource  hcl.Range
	variables []PassedVariable
	steps     int // It is the path's length at the last variable.
	budget    *int
	entries   *[]Entry // It is nil unless those are asked for.
}

func newTracer(e eval.Expr, argument hcl.Range, name string) *tracer {
	// A value that is computed from very many others has no one place, and is not worth the search.
	budget := 200
	t := &tracer{budget: &budget, resource: e.Scope.Owner().Syntax.Range()}
	t.pass(Stop{At: argument, Frame: e.Scope.Frame(), Name: name}, true)
	return t
}

// pass records a place on the way. isArgument is true for an argument of a resource or of a call.
func (t *tracer) pass(stop Stop, isArgument bool) {
	stop.OfOnePool = stop.OfOnePool || t.last.OfOnePool && stop.Frame == t.last.Frame && t.last.At.ContainsOffset(stop.At.Start.Byte)
	if stop.At.Filename == "" {
		// A place inside a data file stands at the argument that brings the file in.
		stop.At, stop.Frame, stop.Elsewhere, stop.DataFile = t.argument.At, t.argument.Frame, true, t.last.DataFile
		stop.OfOnePool, stop.Entry = stop.OfOnePool || t.last.OfOnePool && t.last.Elsewhere, t.last.Entry+"/"+stop.Entry
	} else {
		stop.Entry = ""
	}
	if stop.Name == "" {
		stop.Name = t.last.Name
	}
	stop.Verbatim, stop.InResource = !t.computed, t.resource.Overlaps(stop.At)
	t.Way, t.last = append(t.Way, stop.At), stop
	if isArgument && !stop.Frame.Text.Downloaded && (stop.Frame.Parent == nil || t.argument.Frame == nil || t.argument.Frame.Parent != nil) {
		if t.argument = stop; stop.Frame.Parent == nil && t.ofRoot == nil {
			t.ofRoot = &stop
		}
	}
}

func editable(stop Stop) bool { return stop.Frame != nil && !stop.Frame.Text.Downloaded }

// outranks tells whether this is a better place for a finding than another. It prefers the entry of one pool to a
// shared one, and the value itself to a switch that picks it.
func (s Stop) outranks(other *Stop) bool {
	return other == nil || s.OfOnePool && !other.OfOnePool || s.OfOnePool == other.OfOnePool && s.Verbatim && !other.Verbatim
}

// leftOut records that the place in hand lacks a value. The first such place is the one that would win.
func (t *tracer) leftOut(at Stop, name string) {
	if at.LeftOut, at.Name, at.Verbatim = true, name, !t.computed; editable(at) && at.outranks(t.Chosen) {
		t.Chosen = &at
	}
}

// end takes the place in hand for the one where the value is typed, if the user can edit it.
func (t *tracer) end() (_ may.Cursor, more bool) {
	if typed := t.last; editable(typed) {
		t.Typed = &typed
	}
	return may.Cursor{}, false
}

// aside traces another expression from the place in hand, and keeps the places on its way.
func (t *tracer) aside(c may.Cursor) *tracer {
	other := *t
	other.Trail, other.ofRoot = Trail{}, nil
	if *t.budget--; *t.budget > 0 {
		other.trace(c)
	}
	t.Way, t.Heads = append(t.Way, other.Way...), append(t.Heads, other.Heads...)
	t.ofRoot = cmp.Or(t.ofRoot, other.ofRoot)
	return &other
}

// absentFrom looks for the entry that lacks a part, in an option that is not taken.
func (t *tracer) absentFrom(c may.Cursor) {
	if other := t.aside(c); other.Chosen != nil {
		t.leftOut(*other.Chosen, other.Chosen.Name)
	}
}

func (t *tracer) trace(c may.Cursor) {
	meter := c.Scope.Enter()
	defer meter.Leave()
	for more := true; more; {
		meter.Spend(1)
		c.Syntax = c.Node()
		c, more = t.step(c)
	}
}

// step moves one place back, and tells whether the trace goes on.
func (t *tracer) step(c may.Cursor) (may.Cursor, bool) {
	if len(c.Path) > 0 && !c.Path[0].Known && !c.Path[0].Member && t.explores(c) && t.eachElement(c) {
		return c, false
	}
	if made, ok := c.PairPlacement(); ok {
		return c.To(made), true
	}
	switch node := c.Syntax.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		if c.Address != "" {
			return t.throughAddress(c)
		} else if bound := c.Scope.Bound(node.Traversal.RootName()); bound != nil {
			return t.throughBinding(c, bound)
		}
	case *hclsyntax.ConditionalExpr:
		return t.throughConditional(c, node)
	case *hclsyntax.ObjectConsExpr:
		if len(c.Path) > 0 {
			return t.intoObject(c, node)
		}
	case *hclsyntax.TupleConsExpr:
		if len(c.Path) > 0 {
			return t.intoTuple(c, node)
		}
	case *hclsyntax.ForExpr:
		if made, ok := c.Placement(); ok && t.key && len(c.Path) == 1 && node.KeyExpr != nil {
			t.key = false
			return c.To(c.Within(made.Scope.Expr(node.KeyExpr))), true
		}
	case *hclsyntax.FunctionCallExpr:
		if next, ok := t.throughCall(c, node); ok {
			return next, true
		}
	}
	if next, ok := c.Next(); ok {
		return next, true
	}
	t.throughComputation(c)
	return c, false
}

// throughComputation picks the operand that holds the culprit, or else one that is typed for this pool alone.
func (t *tracer) throughComputation(c may.Cursor) {
	if literal, _ := tfsyntax.LiteralValue(c.Syntax); literal.IsNull() && t.Chosen != nil {
		return
	}
	if len(c.Path) > 0 && t.culprit == "" {
		// Only a part of the result is the value, so what is typed here is not.
		t.last.Verbatim = false
	}
	t.end()
	if _, loop := c.Syntax.(*hclsyntax.ForExpr); loop {
		return
	}
	found := false
	var lastTyped *Stop
	t.computed = true
	for _, operand := range c.Children() {
		holds := t.culprit != "" && holdsText(operand.Evaluate(), t.culprit, len(c.Path) == 0)
		other := t.aside(may.From(operand))
		if !found && (holds || other.Typed != nil && other.Typed.OfOnePool && other.Typed.At != t.last.At) {
			t.Typed, t.Chosen, found = other.Typed, cmp.Or(t.Chosen, other.Chosen), holds || t.culprit == ""
		} else if t.Typed == nil && t.Chosen == nil && other.Chosen != nil && other.Chosen.LeftOut {
			// In a downloaded module, the entry that lacks an operand is the only place that can be edited.
			t.Chosen = other.Chosen
		}
		lastTyped = cmp.Or(other.Typed, lastTyped)
	}
	if t.Typed == nil && t.Chosen == nil && t.culprit == "" && len(c.Path) == 0 && c.Evaluate().Ordered() {
		// A downloaded module joins lists that its caller types, and the last is usually the pool's own.
		t.Typed = lastTyped
	}
	if t.Typed != nil && len(c.Path) > 0 && c.Path[0].Taken {
		// One string may list several pools, as in split(",", var.names), and each gets its own finding.
		typed := *t.Typed
		typed.Entry += c.Path[:1].String()
		t.Typed = &typed
	}
}

// holdsText tells whether a value has a piece of text. It looks into a list only where all of the list makes one
// value, as in join, since an item may otherwise be another pool's.
func holdsText(value eval.Value, piece string, inLists bool) bool {
	text, _ := value.Text()
	if texts, _ := value.Texts(); inLists && slices.ContainsFunc(texts, func(item string) bool { return strings.Contains(item, piece) }) {
		return true
	}
	return strings.Contains(text, piece)
}
