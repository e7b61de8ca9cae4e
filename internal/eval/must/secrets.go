package must

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// plainAttributes are those that no provider marks as sensitive.
var plainAttributes = []string{"email", "id", "location", "name", "self_link"}

// NeverSensitive proves that no input can make the value itself sensitive, so that a for_each may
// go over it. An element of a written list or map may still be. It trusts the variables' declarations:
// a caller can pass a sensitive value to any variable, and the text cannot rule that out.
func NeverSensitive(e eval.Expr) Proof {
	return prove(e, "never sensitive", func() bool { return (&secrecy{seen: map[secrecyKey]bool{}}).plain(eval.Part{Expr: e}, false) })
}

// secrecy looks for a way in which Terraform could mark a value. Nearly every operation marks its
// result if any part of an operand is marked, so only the constructs that do not are listed.
type secrecy struct{ seen map[secrecyKey]bool }

type secrecyKey struct {
	node hclsyntax.Expression
	path string
	deep bool
}

// plain tells whether a part of a value is never marked; with deep, nor is anything inside that part.
func (s *secrecy) plain(p eval.Part, deep bool) bool {
	defer p.Scope.Enter().Leave()

	key := secrecyKey{p.Node(), p.Path.String(), deep}
	if s.seen[key] {
		return true
	}
	s.seen[key] = true
	itself := func(e eval.Expr) bool { return s.plain(eval.Part{Expr: e}, false) }
	inside := func(element eval.Expr) bool {
		return len(p.Path) == 0 && !deep || s.plain(eval.Part{Expr: element, Path: p.Path[min(1, len(p.Path)):]}, deep)
	}
	if next, ok := p.Unfold(); ok {
		switch next = settled(next); {
		case next.KeyOf != nil:
			return next.KeyOf.Kind == eval.CountIndex || itself(next.KeyOf.Collection)
		case next.Address != "":
			return s.plainAddress(next)
		}
		index, indexes := p.Node().(*hclsyntax.IndexExpr)
		return (!indexes || s.whole(p.Sub(index.Key))) && s.plain(next, deep)
	}
	switch node := p.Node().(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return s.whole(p.Scope.Bound(node.Traversal.RootName()).Collection)
	case *hclsyntax.TupleConsExpr:
		return !slices.ContainsFunc(p.Children(), func(item eval.Expr) bool { return !inside(item) })
	case *hclsyntax.ObjectConsExpr:
		return !slices.ContainsFunc(node.Items, func(item hclsyntax.ObjectConsItem) bool {
			name, literal := tfsyntax.LiteralText(tfsyntax.KeyNode(item.KeyExpr))
			other := literal && len(p.Path) > 0 && p.Path[0].Known && p.Path[0].Name != name
			return !s.whole(p.Sub(tfsyntax.KeyNode(item.KeyExpr))) || !other && !inside(p.Sub(item.ValueExpr))
		})
	case *hclsyntax.ForExpr:
		if value := p.Scope.Inside(node).Expr(node.ValExpr); !node.Group {
			keyAndFilter := slices.DeleteFunc(p.Children()[1:], func(part eval.Expr) bool { return part == value })
			return s.whole(keyAndFilter...) && itself(p.Sub(node.CollExpr)) && inside(value)
		}
	case *hclsyntax.FunctionCallExpr:
		if known := functions.Named(node.Name); !known.Pure() && !known.Has(functions.ReadsDisk) {
			return false
		}
		if args, ok := p.Call("length"); ok {
			return itself(args[0])
		}
	}
	return s.whole(p.Children()...)
}

// whole tells whether nothing in some values is ever marked.
func (s *secrecy) whole(values ...eval.Expr) bool {
	return !slices.ContainsFunc(values, func(e eval.Expr) bool { return !s.plain(eval.Part{Expr: e}, true) })
}

func (s *secrecy) plainAddress(p eval.Part) bool {
	switch kind, name, _ := strings.Cut(p.Address, "."); kind {
	case "var":
		return !p.Scope.Frame().Text.Variable(name).Secret
	case "path", "terraform":
		return true
	case "local", "module", "ephemeral":
		return false
	}
	return s.plainAttribute(p.Scope, p.Scope.Frame().Text.Lookup(p.Address), p.Path)
}

// plainAttribute tells whether an attribute of a resource or a data source is never marked. It accepts only an
// attribute of the object itself, since a map of secrets may have any key. Terraform also marks an attribute whose
// argument is marked.
func (s *secrecy) plainAttribute(from *eval.Scope, object *tfsyntax.Block, at eval.Path) bool {
	if object != nil && object.Repetition() != nil && len(at) > 0 {
		at = at[1:]
	}
	if len(at) != 1 || !slices.Contains(plainAttributes, at[0].Name) {
		return false
	}
	if object == nil || object.Argument(at[0].Name) == nil {
		return true
	}
	return s.whole(from.Of(object).AnyInstance().Expr(object.Argument(at[0].Name).Expr))
}
