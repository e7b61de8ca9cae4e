package may

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// OffersNull tells whether the text itself provides for null with the present inputs: a null branch or
// fallback, a null default, or an optional() without a default. A placeholder counts as one.
func OffersNull(e eval.Expr) bool {
	return slices.ContainsFunc(origins(e, PresentInputs), Cursor.offersNull)
}

func (c Cursor) offersNull() bool {
	off := c.Scope.Emptied() != nil
	if c.notNull && !off {
		return false
	}
	if declared, ok := c.Declared(); ok {
		actual := c.Scope.Frame().Scope(nil).Given(strings.TrimPrefix(c.Address, "var."))
		return off && c.Path.Finds(actual, eval.IsPlaceholder) || !c.notNull && (declared.NullByDefault || c.optional || c.omissible || c.Path.Finds(actual, cty.Value.IsNull))
	}
	literal, _ := tfsyntax.LiteralValue(c.Syntax)
	if off && c.named != nil && eval.IsPlaceholder(literal) {
		return true
	}
	return !c.notNull && (c.optional || c.ofAbsentInstance() || literal.IsNull() && len(c.Path) == 0 || c.omissible && c.Address == "" && len(c.Path) > 0)
}

// ofAbsentInstance tells whether this is one(resource[*].attribute) of a resource that may not exist.
func (c Cursor) ofAbsentInstance() bool {
	if c.Address == "" || len(c.Path) == 0 || c.Path[0] != eval.AnyElement || len(c.Selectors) > 0 {
		return false
	}
	target := c.Scope.Frame().Text.Lookup(c.Address)
	if target == nil || target.Repetition() == nil {
		return false
	}
	count, known := eval.InstanceCount(c.Scope.Global().Expr(target.Repetition().Expr).Evaluate())
	return !known || count == 0
}
