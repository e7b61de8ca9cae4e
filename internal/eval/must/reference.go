package must

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Unconditional proves that the expression refers to this attribute of this block of its own
// module, whatever the inputs.
func Unconditional(r eval.Reference) Proof {
	return Proof{always(r, "unconditional", false, func(source) bool { return true })}
}

// always tells whether for all inputs the value is the attribute, by the same steps, at a place that
// passes a test. It can allow the null or "" that stands for a target which does not exist. The
// question names the test, since its answer is kept for the block's other instances.
func always(r eval.Reference, question string, orBlank bool, test func(source) bool) bool {
	return r.Scope.Frame() == r.From.Scope.Frame() && prove(r.From, question+" "+r.Target.Address+" "+r.Attribute, func() bool {
		steps := ""
		return everySource(r.From, func(s source) bool {
			if s.made() && s.Literal() {
				return orBlank && s.Evaluate().Or("").Is("").Yes()
			}
			steps = cmp.Or(steps, s.Path.String())
			return s.Address == r.Target.Address && !s.parsed && s.Path.String() == steps &&
				len(s.Path) > 0 && len(s.Path) <= 2 && s.Path[len(s.Path)-1].Name == r.Attribute && test(s)
		}) && steps != ""
	}).holds
}

// Sibling is text, valid in the referring block, for another attribute of the same instance.
func Sibling(r eval.Reference, attribute string) (string, Proof) {
	whole, at := r.From.Node().Range(), r.AttributeAt
	if _, canCopy := r.From.SourceText(); !canCopy {
		return "", Proof{}
	}
	if !whole.Overlaps(at) {
		instance, same := StaticInstance(r)
		return instance + "." + attribute, same
	}
	// Only one place is rewritten, so every input has to lead through it.
	if !always(r, "read at "+at.String(), true, func(s source) bool { return s.lastStep() == at }) || examines(r.From, at) {
		return "", Proof{}
	}
	text := string(whole.SliceBytes(r.From.Scope.Frame().Text.File(whole.Filename).Source))
	before, after := text[:at.Start.Byte-whole.Start.Byte], text[at.End.Byte-whole.Start.Byte:]
	// After the older splat, .*, an index picks from the result and not from each element.
	return before + "." + attribute + after, Proof{!strings.Contains(before, ".*") || !strings.Contains(attribute, "[")}
}

// examines tells whether the value read at a place may decide which element the expression gives, as
// in sort() or a loop's filter. Another attribute in that place could pick another instance.
func examines(e eval.Expr, place hcl.Range) bool {
	found := false
	e.Walk(func(inner eval.Expr) bool {
		if loop, ok := inner.Node().(*hclsyntax.ForExpr); ok {
			found = found || loop.CollExpr.Range().Overlaps(place)
		} else if _, ok := inner.Call("sort", "distinct", "toset"); ok {
			found = found || inner.Range().Overlaps(place)
		}
		return !found
	})
	return found
}

// StaticInstance is the instance's address as replace_triggered_by takes it: with no key, a literal
// key, count.index or each.key.
func StaticInstance(r eval.Reference) (string, Proof) {
	hasKey := func(s source) bool { return s.Path[0].Known && s.Path[0].Name == r.Index.Name }
	switch {
	case !Unconditional(r).Holds():
		return "", Proof{}
	case r.Index == nil || r.Target.Repetition() == nil:
		return r.Target.Address, Proof{true}
	case r.Index.At().Filename != "" && always(r, "with the key "+r.Index.Name, false, hasKey):
		key := cty.StringVal(r.Index.Name)
		if index, err := strconv.Atoi(r.Index.Name); err == nil && r.Target.Repetition().Name == "count" {
			key = cty.NumberIntVal(int64(index))
		}
		suffix, _ := tfsyntax.KeySuffix(key)
		return r.Target.Address + suffix, Proof{true}
	}
	text, _ := r.From.SourceText()
	for _, key := range []string{"count.index", "each.key"} {
		if instance := r.Target.Address + "[" + key + "]"; text == instance+"."+r.Attribute {
			return instance, Proof{true}
		}
	}
	return "", Proof{}
}
