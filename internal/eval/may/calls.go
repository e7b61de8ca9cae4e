package may

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
)

// throughCall lists the parts of a call's arguments that the function may pass on.
func (c Cursor) throughCall(call *hclsyntax.FunctionCallExpr) []Cursor {
	if splat, ok := eval.JoinedInstances(c.Expr); ok {
		return c.toEach(c.At(splat, eval.AnyElement))
	}
	function := functions.Named(call.Name)
	c.converted = c.converted || function.Flow == functions.Converts || function.Flow == functions.Picks
	c.notNull = c.notNull || function.Has(functions.SkipsBlanks) && len(c.Path) == 0
	if function.Flow == functions.Picks && len(call.Args) > 1 {
		c = c.selectedBy(c.Children()[1:]...)
	}
	if made, ok := c.Placement(); ok {
		return c.toEach(made)
	}
	switch ways := c.toEach(c.Arguments(call, function.Flow)...); {
	case function.Flow == functions.Unwraps && len(ways) == 1:
		return []Cursor{ways[0].onlyElement()}
	case function.Flow == functions.Combines && len(ways) > 0:
		if column, ok := c.Path[1].Position(len(ways)); ok {
			return ways[column : column+1]
		}
		return nil
	default:
		return ways
	}
}

// onlyElement narrows a step to any element to the first, where the list is known to have one. Where it may have
// none, it notes that the result may be null.
func (c Cursor) onlyElement() Cursor {
	if list := c.Evaluate(); list.Ordered() && list.Iterable() && eval.Raw(list).LengthInt() == 1 {
		c.optional = false
		return c.To(c.Within(c.Expr, eval.StepNamed("0")))
	}
	_, filtered := Resolve(c.Expr).Syntax.(*hclsyntax.ForExpr)
	splat, ofSplat := c.Node().(*hclsyntax.SplatExpr)
	c.optional = c.optional || len(c.Path) == 1 && (filtered || ofSplat && OffersNull(c.Sub(splat.Source)))
	return c
}

// possibleArguments drops the arguments that a function is known to pass over, and those after one that it takes.
func possibleArguments(function functions.Function, options []Cursor, reach reach) []Cursor {
	var possible []Cursor
	for i, option := range options {
		taken := option.TakenBy(function, reach)
		// A map that lacks the key still decides that the fallback is taken.
		if !taken.No() || function.Flow == functions.Indexes || possible == nil && i == len(options)-1 {
			possible = append(possible, option)
		}
		if taken.Yes() {
			break
		}
	}
	return possible
}

// TakenBy tells whether a function that comes to this one of its arguments takes it.
func (c Cursor) TakenBy(function functions.Function, reach reach) eval.Answer {
	switch {
	case (function.Flow == functions.Merges || function.Flow == functions.Indexes) && len(c.Path) > 0:
		return hasKey(c.Expr, c.Path[0], reach)
	case function.Flow != functions.FallsBack || reach == anyInputs:
		return eval.Unknown
	}
	raw, diags := eval.Attempt(c.Expr)
	value, skipsBlanks := eval.ValueOf(raw), function.Has(functions.SkipsBlanks)
	switch {
	case diags.HasErrors(), skipsBlanks && (value.Or("").Is("").Yes() || function.Has(functions.GivesList) && value.Empty()):
		return eval.No
	case raw.IsWhollyKnown(), skipsBlanks && value.Known(), !skipsBlanks && partOfKnown(c.Expr), identifiesInstance(c.Expr):
		return eval.Yes
	}
	return eval.Unknown
}

// partOfKnown tells whether the expression takes a part of a known value, as var.subnet.id does of
// { id = azurerm_subnet.nodes.id }. That part may be unknown, but is sure to be there or not.
func partOfKnown(e eval.Expr) bool {
	reference, ok := e.Node().(*hclsyntax.ScopeTraversalExpr)
	if !ok || len(reference.Traversal) < 3 {
		return false
	}
	whole := &hclsyntax.ScopeTraversalExpr{Traversal: reference.Traversal[:len(reference.Traversal)-1], SrcRange: reference.SrcRange}
	return e.Sub(whole).Evaluate().Known()
}

// hasKey tells whether a map has a key. For any inputs it goes by the text alone, and for the present ones by the
// value too.
func hasKey(e eval.Expr, key eval.Step, reach reach) eval.Answer {
	if !key.Known {
		return eval.Unknown
	}
	written := e
	if _, named := e.Node().(*hclsyntax.ScopeTraversalExpr); named {
		if end := (Cursor{boundary: e.Scope.Frame()}).beside(e).Follow(); len(end.Path) == 0 {
			written = end.Expr
		}
	}
	if object, ok := written.Node().(*hclsyntax.ObjectConsExpr); ok {
		if index := e.Scope.Frame().Text.Index(object); index.Items[key.Name] != nil || index.Complete {
			return eval.Known(index.Items[key.Name] != nil)
		}
	}
	if reach == PresentInputs {
		if value := e.Evaluate(); value.Known() {
			return eval.Known(value.Has(key.Name))
		}
		if _, placed := From(Resolve(e), key).Placement(); placed {
			return eval.Yes
		}
	}
	return eval.Unknown
}
