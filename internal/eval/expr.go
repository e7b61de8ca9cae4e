package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Expr is an expression, with the scope that gives its names their meaning.
type Expr struct {
	Syntax hclsyntax.Expression
	Scope  *Scope
}

// Node is the expression's syntax tree, without parentheses or a "${...}" wrapper.
func (e Expr) Node() hclsyntax.Expression { return tfsyntax.Unwrapped(e.Syntax) }

// Range is where the expression is written.
func (e Expr) Range() hcl.Range { return e.Syntax.Range() }

// Sub is a part of the expression that no for expression inside it encloses.
func (e Expr) Sub(node hclsyntax.Expression) Expr { return Expr{node, e.Scope} }

func (e Expr) in(w *world) Expr { return Expr{e.Syntax, e.Scope.in(w)} }

// Literal tells whether the expression is a plain number, bool, null or string.
func (e Expr) Literal() bool {
	_, ok := tfsyntax.LiteralValue(e.Syntax)
	return ok
}

// Call is the arguments of a call to one of some functions.
func (e Expr) Call(names ...string) ([]Expr, bool) {
	if call, ok := e.Node().(*hclsyntax.FunctionCallExpr); ok && !call.ExpandFinal && len(call.Args) > 0 && slices.Contains(names, call.Name) {
		return e.Children(), true
	}
	return nil, false
}

// ListItems is the items of a list that the expression writes out.
func (e Expr) ListItems() []Expr {
	if _, written := e.Node().(*hclsyntax.TupleConsExpr); written {
		return e.Children()
	}
	return nil
}

// UsesInstance tells whether the text names each, count or an iterator, and so cannot be copied
// out of its block.
func (e Expr) UsesInstance() bool {
	return slices.ContainsFunc(e.Syntax.Variables(), func(name hcl.Traversal) bool { return e.Scope.Bound(name.RootName()) != nil })
}

// SourceText is the expression's text, for a fix to copy. JSON and heredocs cannot be copied.
func (e Expr) SourceText() (string, bool) {
	at := e.Node().Range()
	file := e.Scope.frame.Text.File(at.Filename)
	if file == nil || file.JSON {
		return "", false
	}
	if _, wrapped := e.Syntax.(*hclsyntax.ParenthesesExpr); wrapped {
		at = e.Range()
	}
	text := string(at.SliceBytes(file.Source))
	return text, !strings.Contains(text, "<<")
}

// ParenthesizedText is SourceText, in parentheses where an operator beside it would otherwise bind wrongly.
func (e Expr) ParenthesizedText() (string, bool) {
	text, ok := e.SourceText()
	if _, enclosed := e.Syntax.(*hclsyntax.ParenthesesExpr); !enclosed {
		switch e.Node().(type) {
		case *hclsyntax.ConditionalExpr, *hclsyntax.BinaryOpExpr:
			text = "(" + text + ")"
		}
	}
	return text, ok
}

// Children lists the expressions directly inside this one. Those of a for expression are its
// collection, then its key, value and filter for any one element.
func (e Expr) Children() []Expr {
	if loop, ok := e.Node().(*hclsyntax.ForExpr); ok {
		return e.loopChildren(loop, e.Scope.Inside(loop))
	}
	nodes := tfsyntax.Children(e.Node())
	children := make([]Expr, len(nodes))
	for i, node := range nodes {
		children[i] = e.Sub(node)
	}
	return children
}

func (e Expr) loopChildren(loop *hclsyntax.ForExpr, inside *Scope) []Expr {
	children := []Expr{e.Sub(loop.CollExpr)}
	for _, node := range []hclsyntax.Expression{loop.KeyExpr, loop.ValExpr, loop.CondExpr} {
		if node != nil {
			children = append(children, Expr{node, inside})
		}
	}
	return children
}

// Walk calls a function on the expression and, while that returns true, on those inside it.
func (e Expr) Walk(each func(Expr) bool) {
	if each(e) {
		for _, child := range e.Children() {
			child.Walk(each)
		}
	}
}

// Names tells whether the expression is a reference that starts with an address, such as
// count.index or a resource's, and no for expression or dynamic block has taken that name.
func (e Expr) Names(address string) bool {
	reference, ok := e.Node().(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return false
	}
	named, _ := tfsyntax.AddressOf(reference.Traversal)
	return named == address && !e.Shadows(reference.Traversal.RootName())
}

// Shadows tells whether a for expression or a dynamic block around the expression binds a name.
func (e Expr) Shadows(name string) bool {
	for s := e.Scope; s.outer != nil; s = s.outer {
		ofInstance := s.outer.outer == nil && (s.binding.Kind == CountIndex || s.binding.Kind == EachEntry && name == "each")
		if s.binding.name == name && !ofInstance {
			return true
		}
	}
	return false
}

// AnyElement stands for any one element of a collection.
func (e Expr) AnyElement() Expr {
	const name = "an element" // This is no identifier, so it shadows nothing.
	reference := &hclsyntax.ScopeTraversalExpr{Traversal: hcl.Traversal{hcl.TraverseRoot{Name: name}}, SrcRange: e.Range()}
	return Expr{reference, e.Scope.withAny(name, LoopElement, e, noTerm)}
}

// NullTest reads x != null and x == null. The branch is the one in which x is not null, as [Part.Branches] counts them.
func NullTest(e Expr) (subject Expr, branch int, ok bool) {
	comparison, ok := e.Node().(*hclsyntax.BinaryOpExpr)
	if !ok {
		return e, 0, false
	}
	other, _ := tfsyntax.LiteralValue(comparison.RHS)
	branch = slices.Index([]*hclsyntax.Operation{hclsyntax.OpNotEqual, hclsyntax.OpEqual}, comparison.Op)
	return e.Sub(comparison.LHS), branch, branch >= 0 && other.IsNull()
}

// JoinedInstances is the splat in join("", resource[*].id), by which Terraform 0.11 reads a resource that has a
// count of 0 or 1.
func JoinedInstances(e Expr) (Expr, bool) {
	args, joins := e.Call("join")
	if !joins || len(args) != 2 {
		return e, false
	}
	_, ofSplat := args[1].Node().(*hclsyntax.SplatExpr)
	separator, literal := tfsyntax.LiteralText(args[0].Syntax)
	return args[1], ofSplat && literal && separator == ""
}
