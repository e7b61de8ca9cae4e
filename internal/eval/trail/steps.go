package trail

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

func (t *tracer) throughAddress(c may.Cursor) (may.Cursor, bool) {
	frame := c.Scope.Frame()
	kind, name, _ := strings.Cut(c.Address, ".")
	if kind == "var" {
		return t.throughVariable(c, name)
	}
	next, ok := c.Next()
	if !ok {
		return t.end()
	}
	stop := Stop{At: next.Range(), Frame: next.Scope.Frame()}
	if kind == "local" {
		stop.At, stop.Name = frame.Text.Local(name).SrcRange, name
	} else if end := next.Follow(); end.Address != "" && end.Input().Root == "" {
		// An output that only hands on a resource's attribute is no place for a fix.
		return t.end()
	}
	t.pass(stop, false)
	return next, true
}

func (t *tracer) throughBinding(c may.Cursor, bound *eval.Binding) (may.Cursor, bool) {
	next, ok := c.Next()
	if !ok || bound.Kind == eval.CountIndex || bound.Hypothetical() && (next.KeyOf != nil || !t.explores(c)) {
		return t.end()
	}
	if bound.OfBlock() {
		t.pass(Stop{At: c.Scope.Owner().Repetition().SrcRange, Frame: c.Scope.Frame()}, true)
	}
	if next.KeyOf != nil {
		t.key = true
		return may.From(bound.Collection, bound.Step()), true
	}
	return next, true
}

func (t *tracer) throughVariable(c may.Cursor, name string) (may.Cursor, bool) {
	frame := c.Scope.Frame()
	declared := frame.Text.Variable(name)
	if declared.Secret || c.Scope.Forgets("var."+name) {
		return t.end()
	}
	if declared.Block != nil {
		t.Way = append(t.Way, declared.Block.Syntax.DefRange())
	}
	t.variables = append(slices.Clip(t.variables), PassedVariable{declared, name, frame.Text.Downloaded})
	if part, _ := c.Declared(); t.ReplacesNull == nil && !t.computed && part.NeverNull {
		t.ReplacesNull = &t.variables[len(t.variables)-1]
	}
	if t.steps = len(c.Path); frame.Parent == nil {
		if assignment := frame.Host().Assignment(name); assignment != nil {
			t.pass(Stop{At: assignment.SrcRange, Frame: frame, Name: name}, false)
			return c.To(c.At(c.Scope.Global().Expr(assignment.Expr))), true
		}
		t.last.DataFile = ""
		t.pass(Stop{Name: name}, false)
		return c.To(c.At(c.Scope.WrittenOut(c.Address))), true
	}
	call := Stop{At: frame.Call.Syntax.DefRange(), Frame: frame.Parent, OfOnePool: true}
	if argument, passed := c.Scope.Argument(name); passed {
		t.pass(Stop{At: frame.Call.Argument(name).SrcRange, Frame: frame.Parent, Name: name, OfOnePool: true}, true)
		return c.To(c.At(argument)), true
	}
	if declared.Default != nil {
		t.Way = append(t.Way, declared.Default.SrcRange)
	}
	// A part of the variable's default is not what one types under the variable's name.
	t.computed = t.computed || len(c.Path) > 0 && t.culprit == ""
	if t.leftOut(call, name); t.Chosen == nil {
		t.end()
	}
	return c, false
}

func (t *tracer) throughConditional(c may.Cursor, node *hclsyntax.ConditionalExpr) (may.Cursor, bool) {
	condition := c.Sub(node.Condition)
	outcome := condition.Evaluate().True()
	culprit, computed := t.culprit, t.computed
	t.culprit, t.computed = "", true
	test := t.aside(may.From(condition))
	t.culprit, t.computed = culprit, computed
	// In a downloaded module the branches cannot be edited, so any switch that can is worth keeping.
	chooser := cmp.Or(test.Typed, test.Chosen)
	if chooser != nil && chooser.At != t.last.At && (chooser.OfOnePool || c.Scope.Frame().Text.Downloaded) &&
		(t.Chosen == nil || chooser.OfOnePool && !t.Chosen.OfOnePool && !t.Chosen.LeftOut) {
		t.Chosen = chooser
	}
	switch {
	case outcome.Yes():
		return c.To(c.At(c.Sub(node.TrueResult))), true
	case outcome.No():
		return c.To(c.At(c.Sub(node.FalseResult))), true
	}
	return t.end()
}

func (t *tracer) intoObject(c may.Cursor, object *hclsyntax.ObjectConsExpr) (may.Cursor, bool) {
	wanted := c.Path[0]
	here := t.last
	if t.entries != nil {
		*t.entries = append(*t.entries, Entry{
			Object: object, Stop: here, Variables: t.variables, Way: append(slices.Clip(t.Way), here.At, t.argument.At),
			InVariable: len(t.variables) > 0 && len(c.Path) <= t.steps, Key: wanted.Name, Verbatim: !t.computed && len(c.Path) == 1,
		})
	}
	elements, _ := c.Ways()
	if len(elements) == 0 && (here.OfOnePool || here.Frame.Parent == nil) {
		t.leftOut(here, wanted.Name)
		return c, false
	} else if len(elements) != 1 {
		return t.end()
	}
	stop := Stop{Frame: c.Scope.Frame(), OfOnePool: wanted.Taken || len(c.Path) > 1 && wanted.At().Filename == "", Entry: wanted.Name}
	if !wanted.Taken && (!t.key || len(c.Path) > 1) {
		stop.Name = wanted.Name
	}
	item := c.Scope.Frame().Text.Index(object).Items[wanted.Name]
	if item == nil || item.ValueExpr != elements[0].Syntax {
		item = &object.Items[slices.IndexFunc(object.Items, func(item hclsyntax.ObjectConsItem) bool { return item.ValueExpr == elements[0].Syntax })]
	}
	stop.At = hcl.RangeBetween(item.KeyExpr.Range(), item.ValueExpr.Range())
	if stop.IsKey = t.key && len(c.Path) == 1; stop.OfOnePool && stop.At.Filename != "" {
		t.Heads = append(t.Heads, stop.At)
	}
	if t.pass(stop, false); stop.IsKey {
		t.key = false
		return c.To(c.Within(c.Sub(tfsyntax.KeyNode(item.KeyExpr)))), true
	}
	return elements[0], true
}

func (t *tracer) intoTuple(c may.Cursor, tuple *hclsyntax.TupleConsExpr) (may.Cursor, bool) {
	wanted := c.Path[0]
	elements, _ := c.Ways()
	if wanted.Value != nil && len(elements) > 1 {
		elements = slices.DeleteFunc(elements, func(item may.Cursor) bool { return !agrees(item.Evaluate(), eval.ValueOf(*wanted.Value)) })
		elements = elements[:min(len(elements), 1)]
	}
	if len(elements) != 1 {
		return t.end()
	}
	// A written list of one, as in for_each = [var.settings], only switches a block on.
	inEntry := len(c.Path) > 1 && len(tuple.Exprs) > 1 || wanted.Taken || len(c.Selectors) > 0
	position := slices.Index(tuple.Exprs, elements[0].Syntax)
	_, forwards := elements[0].Node().(*hclsyntax.ScopeTraversalExpr)
	t.pass(Stop{At: elements[0].Range(), Frame: c.Scope.Frame(), OfOnePool: inEntry && !forwards, Entry: strconv.Itoa(position)}, false)
	if t.key = t.key && len(c.Path) > 1; t.last.OfOnePool && !t.last.Elsewhere {
		t.Heads = append(t.Heads, t.last.At)
	}
	return elements[0], true
}

// agrees tells whether a written entry may be the one that a variable's type has made into a member of a set.
func agrees(written, member eval.Value) bool {
	keys, _ := written.Keys()
	return !slices.ContainsFunc(keys, func(key string) bool {
		text, plain := written.At(key).Text()
		return plain && member.Has(key) && member.At(key).Is(text).No()
	})
}
