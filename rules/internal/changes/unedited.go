package changes

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// unedited finds the instances that no edit since the commit reaches. Most are such, and working out all their
// arguments twice would take as long as the rest of a check. It answers no wherever it cannot tell.
type unedited map[question]bool

// question is about one name, or one part of a block, in two versions of a module instance.
type question struct {
	then, now *eval.Frame
	about     string
}

func (u unedited) once(then, now *eval.Scope, about string, answer func() bool) bool {
	key := question{then.Frame(), now.Frame(), about}
	same, asked := u[key]
	if !asked {
		u[key] = false // This ends a cycle.
		same = answer()
		u[key] = same
	}
	return same
}

// instance is true where the block is unedited, or where only other entries of its for_each were edited.
func (u unedited) instance(earlier, present *module.Block) bool {
	if earlier == nil || !earlier.Certain() || !present.Certain() || !eval.Raw(earlier.Key()).RawEquals(eval.Raw(present.Key())) {
		return false
	}
	then, now := earlier.Scope(), present.Scope()
	return u.body(then, now) && (u.forEach(then, now) || u.reference(then, now, eachValue))
}

var eachValue = hcl.Traversal{hcl.TraverseRoot{Name: "each"}, hcl.TraverseAttr{Name: "value"}}

// body compares the blocks that two scopes are in, apart from what their for_each reads.
func (u unedited) body(then, now *eval.Scope) bool {
	old, block := then.Owner(), now.Owner()
	return u.once(then, now, old.Address+" as "+block.Address, func() bool {
		// A block that an override file changes has no one text, and a download has one syntax tree for both sides.
		if old.Syntax != block.Syntax && (!old.Editable || !block.Editable) || !sameText(then, now, old.Syntax.Range(), block.Syntax.Range()) {
			return false
		}
		forEach := block.Argument("for_each")
		return !slices.ContainsFunc(block.References(), func(reference hcl.Traversal) bool {
			inForEach := forEach != nil && forEach.SrcRange.Overlaps(reference.SourceRange())
			return !inForEach && !isOfInstance(reference) && !u.reference(then, now, reference)
		})
	})
}

// forEach compares what the for_each of two blocks with one text reads.
func (u unedited) forEach(then, now *eval.Scope) bool {
	return u.once(then, now, "for_each of "+now.Owner().Address, func() bool {
		return u.references(then, now, tfsyntax.ReferencesOf(now.Owner().Argument("for_each")))
	})
}

func isOfInstance(reference hcl.Traversal) bool {
	return reference.RootName() == "each" || reference.RootName() == "count"
}

func (u unedited) references(then, now *eval.Scope, all []hcl.Traversal) bool {
	return !slices.ContainsFunc(all, func(reference hcl.Traversal) bool { return !u.reference(then, now, reference) })
}

func (u unedited) reference(then, now *eval.Scope, reference hcl.Traversal) bool {
	address, rest := tfsyntax.AddressOf(reference)
	named := &hclsyntax.ScopeTraversalExpr{Traversal: reference[:len(reference)-len(rest)]}
	if isOfInstance(reference) {
		return isKnownAndEqual(then, now, named)
	}
	return u.once(then, now, address, func() bool {
		switch kind, name, _ := strings.Cut(address, "."); kind {
		case "local":
			old, local := then.Frame().Text.Local(name), now.Frame().Text.Local(name)
			return old != nil && local != nil && u.expression(then.Global().Expr(old.Expr), now.Global().Expr(local.Expr)) || isKnownAndEqual(then, now, named)
		case "var":
			return isKnownAndEqual(then, now, named) || isEqual(then, now, named) && u.argument(then, now, name)
		case "path", "terraform":
			return isKnownAndEqual(then, now, named)
		case "module":
			return false
		}
		old, block := then.Frame().Text.Lookup(address), now.Frame().Text.Lookup(address)
		if old == nil || block == nil {
			return old == block // It is the iterator of a dynamic block.
		}
		return u.body(then.Of(old), now.Of(block)) && u.forEach(then.Of(old), now.Of(block))
	})
}

func isEqual(then, now *eval.Scope, node hclsyntax.Expression) bool {
	before, after := eval.Raw(then.Expr(node).Evaluate()), eval.Raw(now.Expr(node).Evaluate())
	return before.RawEquals(after) || !before.IsKnown() && !after.IsKnown()
}

// isKnownAndEqual is false for an unknown part, which may be a reference that now leads elsewhere.
func isKnownAndEqual(then, now *eval.Scope, node hclsyntax.Expression) bool {
	return eval.Raw(now.Expr(node).Evaluate()).IsWhollyKnown() && isEqual(then, now, node)
}

// argument compares what the callers pass for a variable. That of a root holds no reference.
func (u unedited) argument(then, now *eval.Scope, variable string) bool {
	if then.Frame().Parent == nil || now.Frame().Parent == nil {
		return then.Frame().Parent == now.Frame().Parent
	}
	before, wasPassed := then.Argument(variable)
	after, isPassed := now.Argument(variable)
	return wasPassed == isPassed && (!isPassed || u.expression(before, after))
}

func (u unedited) expression(before, after eval.Expr) bool {
	return sameText(before.Scope, after.Scope, before.Syntax.Range(), after.Syntax.Range()) && u.references(before.Scope, after.Scope, after.Syntax.Variables())
}

var readsFile = regexp.MustCompile(`file(exists|set)?\s*\(`)

// sameText is false for a text that reads a file, which may have been edited.
func sameText(then, now *eval.Scope, before, after hcl.Range) bool {
	old, file := then.Frame().Text.File(before.Filename), now.Frame().Text.File(after.Filename)
	if old == nil || file == nil || file.JSON {
		return false
	}
	text := after.SliceBytes(file.Source)
	return bytes.Equal(before.SliceBytes(old.Source), text) && (!bytes.Contains(text, []byte("file")) || !readsFile.Match(text))
}
