package may

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// Cursor is a position in tracing a value back, with what was passed on the way.
type Cursor struct {
	eval.Part

	Selectors []eval.Expr // These are the keys, filters and bounds that chose an element.
	named     *eval.Input // It is the last local, or the last variable of a called module.
	repeated  bool        // The way led through each, count or an iterator.
	converted bool        // Something may have changed the value's type, or filled in a default.
	optional  bool        // Something gives null for no element.
	omissible bool        // A called module lets its caller leave this part out.
	notNull   bool        // Something lets no null through.

	boundary *eval.Frame     // The trace does not leave this module through its variables.
	watch    func(eval.Expr) // It is told of every expression.
}

// From starts a trace of what some steps lead to in a value.
func From(e eval.Expr, path ...eval.Step) Cursor { return Cursor{Part: eval.Part{Expr: e, Path: path}} }

// beside starts another trace on the same terms.
func (c Cursor) beside(e eval.Expr, path ...eval.Step) Cursor {
	return Cursor{Part: eval.Part{Expr: e, Path: path}, boundary: c.boundary, watch: c.watch}
}

// To moves to a part. Where the text leaves its first step open, that takes the element that the present inputs pick.
func (c Cursor) To(part eval.Part) Cursor {
	c.Part = part
	var first eval.Step
	if part.KeyOf != nil {
		c.Path = nil
	} else if len(c.Path) > 0 {
		first = c.Path[0]
	}
	if bound := cmp.Or(part.KeyOf, first.Of); bound != nil {
		c.repeated = c.repeated || bound.Kind == eval.CountIndex || bound.Kind == eval.EachEntry
	}
	if first.Of != nil {
		c.Path[0] = first.Of.Step()
	} else if first.By != nil {
		c.Path[0] = keyNow(*first.By)
		return c.selectedBy(*first.By)
	}
	return c
}

func keyNow(key eval.Expr) eval.Step { return eval.StepTo(key.Evaluate()) }

func (c Cursor) toEach(parts ...eval.Part) []Cursor {
	moved := make([]Cursor, len(parts))
	for i, part := range parts {
		moved[i] = c.To(part)
	}
	return moved
}

func (c Cursor) selectedBy(selectors ...eval.Expr) Cursor {
	c.Selectors = append(slices.Clip(c.Selectors), selectors...)
	return c
}

// Follow goes through locals, module calls, iterators, indexes and conversions, as far as there is one way.
func (c Cursor) Follow() Cursor {
	meter := c.Scope.Enter()
	defer meter.Leave()
	for more := true; more && c.KeyOf == nil; c, more = c.Next() {
		if c.Syntax = c.Node(); c.watch != nil && c.Address == "" {
			c.watch(c.Expr)
		}
		meter.Spend(1 + len(c.Path))
	}
	return c
}

// Next moves one place back, where there is only one way.
func (c Cursor) Next() (Cursor, bool) {
	if c.Address != "" {
		return c.throughAddress()
	}
	if next, ok := c.Unfold(); ok {
		return c.To(next), true
	}
	ways, _ := c.Ways()
	if len(ways) != 1 {
		return c, false
	}
	// A grouping loop and merge(maps...) gather the elements of many collections, and the way may be into any of those.
	loop, isLoop := c.Syntax.(*hclsyntax.ForExpr)
	call, isCall := c.Syntax.(*hclsyntax.FunctionCallExpr)
	if isLoop && loop.Group || isCall && call.ExpandFinal && !ways[0].Path[0].Taken {
		return c, false
	}
	return ways[0], true
}

// throughAddress moves to what a local, a variable or a call's output stands for. Any other address ends the walk.
func (c Cursor) throughAddress() (Cursor, bool) {
	frame := c.Scope.Frame()
	kind, name, _ := strings.Cut(c.Address, ".")
	next, ok := c.Definition()
	if !ok && (kind != "var" || frame != c.boundary) {
		next, ok = c.AcrossCall()
	}
	if !ok {
		return c, false
	}
	if kind != "module" {
		c.named = &eval.Input{Frame: frame, Root: c.Address, Path: c.Path}
	}
	if part, isVariable := c.Declared(); isVariable {
		whole := frame.Text.Variable(name)
		c.converted = c.converted || whole.Type != cty.DynamicPseudoType || whole.FillsIn()
		c.notNull, c.omissible = c.notNull || part.NeverNull, c.omissible || part.NullByDefault && len(c.Path) > 0
	}
	return c.To(next), true
}

// Ways lists the branches, the arguments or the elements that the part may be passed on from, the preferred one first.
// listed is false where the expression makes the part itself.
func (c Cursor) Ways() (ways []Cursor, listed bool) {
	switch node := c.Syntax.(type) {
	case *hclsyntax.ConditionalExpr:
		return c.toEach(c.Branches(node)...), true
	case *hclsyntax.FunctionCallExpr:
		ways = c.throughCall(node)
		return ways, len(ways) > 0
	case *hclsyntax.ForExpr:
		ways = c.throughLoop(node)
		return ways, len(ways) > 0
	}
	if len(c.Path) == 0 {
		return nil, false
	}
	if item, ok := c.Item(); ok {
		return c.toEach(item), true
	}
	if made, ok := c.Placement(); ok {
		return c.toEach(made), true
	}
	elements, listed := c.Elements(keyNow)
	return c.toEach(elements...), listed
}

// throughLoop moves to the loop's value. In a grouping loop, that takes two steps.
func (c Cursor) throughLoop(loop *hclsyntax.ForExpr) []Cursor {
	if loop.Group && len(c.Path) > 1 {
		return c.toEach(c.Within(c.Expr).Within(c.Scope.Inside(loop).Expr(loop.ValExpr)))
	} else if loop.Group || len(c.Path) == 0 {
		return nil
	}
	inside := c.roundOf(loop)
	// Which element a key picks depends on the loop's filter, but an element that a loop takes is its own.
	if loop.CondExpr != nil && !c.Path[0].Taken {
		c = c.selectedBy(inside.Expr(loop.CondExpr))
	}
	return c.toEach(c.Within(inside.Expr(loop.ValExpr)))
}

// roundOf is the scope in which a loop makes the one element behind a known key, or else any.
func (c Cursor) roundOf(loop *hclsyntax.ForExpr) *eval.Scope {
	if made, ok := c.Placement(); ok {
		return made.Scope
	} else if c.Path[0].Known && (keepsKeys(loop) || c.keepsPositionsOfAttribute(loop)) {
		// The instances of a resource are no known value, but each is still found under its own key.
		return c.Scope.Iteration(loop, cty.StringVal(c.Path[0].Name), cty.DynamicVal)
	}
	return c.Scope.Inside(loop)
}

// keepsKeys tells whether a loop makes a map with the keys of its collection, as in { for k, v in x : k => v.id }.
func keepsKeys(loop *hclsyntax.ForExpr) bool {
	return loop.KeyExpr != nil && loop.KeyVar != "" && hcl.ExprAsKeyword(loop.KeyExpr) == loop.KeyVar
}

// keepsPositionsOfAttribute tells whether a loop makes a list with one element for each of an object's attribute,
// as in [for s in network.subnet : s.id].
func (c Cursor) keepsPositionsOfAttribute(loop *hclsyntax.ForExpr) bool {
	if loop.KeyExpr != nil || loop.KeyVar != "" || loop.CondExpr != nil || c.Path[0].Member {
		return false
	}
	collection := c.Sub(loop.CollExpr)
	_, isAttribute := Cursor{boundary: c.boundary}.beside(collection).Follow().reference(collection)
	return isAttribute
}
