package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Part is what a path leads to in an expression's value. Every walk back from an expression goes from part to part:
// local.p.size becomes p's definition, with the path [size] still to apply.
//
// The methods say how a value passes through each construct. They go by the text, and so hold for all inputs. Where
// they put a step first that the text leaves open, a walk may narrow it as far as its question allows.
type Part struct {
	Expr
	Path Path
	// Address is set once the walk has come to a name such as var.x, from which the path then starts.
	Address string
	// KeyOf is set once the walk has come to count.index, each.key or the like.
	KeyOf *Binding
}

// At is the same part in another expression, which holds the one in hand at the end of some steps.
func (p Part) At(next Expr, before ...Step) Part {
	if len(before) > 0 {
		p.Path = slices.Concat(before, p.Path)
	}
	return Part{Expr: next, Path: p.Path}
}

// Within is the same part in an element of the expression, or at the end of some steps from there. It uses up the
// path's first step.
func (p Part) Within(element Expr, before ...Step) Part {
	return Part{Path: p.Path[1:]}.At(element, before...)
}

// Unfold moves an attribute or an index from the expression into the path. It takes a name that stands for an
// element to its collection, and any other to an Address or a KeyOf. It leaves an iterator that is used whole.
func (p Part) Unfold() (Part, bool) {
	switch node := p.Node().(type) {
	case *hclsyntax.RelativeTraversalExpr:
		return Part{Expr: p.Sub(node.Source), Path: PathOf(node.Traversal, p.Path...)}, true
	case *hclsyntax.IndexExpr:
		return p.At(p.Sub(node.Collection), WrittenKey(p.Sub(node.Key))), true
	case *hclsyntax.ScopeTraversalExpr:
		if bound := p.Scope.Bound(node.Traversal.RootName()); bound != nil {
			return p.through(bound, node.Traversal)
		}
		address, rest := tfsyntax.AddressOf(node.Traversal)
		return Part{Expr: p.Expr, Path: PathOf(rest, p.Path...), Address: address}, true
	}
	return p, false
}

func (p Part) through(bound *Binding, traversal hcl.Traversal) (Part, bool) {
	if bound.Kind == CountIndex || bound.Kind == EachEntry {
		traversal = traversal[1:]
	}
	// The first step is now the name of the element or of its key: a loop's own, or "value", "key" or "index".
	switch steps := PathOf(traversal, p.Path...); {
	case len(steps) == 0 || !steps[0].Known:
		return p, false
	case bound.Kind == LoopElement || bound.Kind == EachEntry && steps[0].Name == "value":
		steps[0] = Step{Of: bound}
		return Part{Expr: bound.Collection, Path: steps}, true
	default:
		return Part{Expr: p.Expr, Path: steps[1:], KeyOf: bound}, true
	}
}

// Definition goes from the Address of a local to its expression.
func (p Part) Definition() (Part, bool) {
	if name, ok := strings.CutPrefix(p.Address, "local."); ok && p.Scope.frame.Text.Local(name) != nil {
		return p.At(Expr{p.Scope.frame.Text.Local(name).Expr, p.Scope.global}), true
	}
	return p, false
}

// AcrossCall goes from the Address of a variable to the caller's argument, and from that of a call to the output that
// the path names. Unlike the other methods, it holds only for the present callers and inputs.
func (p Part) AcrossCall() (Part, bool) {
	switch kind, name, _ := strings.Cut(p.Address, "."); kind {
	case "var":
		argument, passed := p.Scope.Argument(name)
		return p.At(argument), passed && !p.Scope.Forgets(p.Address)
	case "module":
		if call := p.Scope.frame.Text.Lookup(p.Address); call != nil {
			return p.inOutput(call)
		}
	}
	return p, false
}

func (p Part) inOutput(call *tfsyntax.Block) (Part, bool) {
	instance, steps := AnyElement, p.Path
	if call.Repetition() != nil && len(steps) > 0 {
		instance, steps = steps[0], steps[1:]
	}
	if len(steps) == 0 || !steps[0].Known {
		return p, false
	}
	instances := p.Scope.frame.instancesOf(call)
	called := instances.byKey[instance.Name]
	if len(instances.frames) == 1 && (!instance.Known || len(instances.byKey) == 0) {
		called = instances.frames[0]
	}
	if called == nil {
		return p, false
	}
	output, ok := p.Scope.into(called).output(steps[0].Name)
	return Part{Expr: output, Path: steps[1:]}, ok
}

// Declared is what a variable's declaration promises of the part. It fails for any other Address.
func (p Part) Declared() (declared tfsyntax.Constraint, ok bool) {
	name, ok := strings.CutPrefix(p.Address, "var.")
	if !ok {
		return declared, false
	}
	declared = p.Scope.frame.Text.Variable(name).Constraint
	for _, step := range p.Path {
		declared = declared.Part(step.Name)
	}
	return declared, true
}

// Item is the part in the one item of a written list or map that the path's first step takes, if the text shows that.
func (p Part) Item() (Part, bool) {
	switch node := p.Node().(type) {
	case *hclsyntax.TupleConsExpr:
		if position, ok := p.Path[0].Position(len(node.Exprs)); ok {
			return p.Within(p.Sub(node.Exprs[position])), true
		}
	case *hclsyntax.ObjectConsExpr:
		if index := p.Scope.frame.Text.Index(node); p.Path[0].Known && index.Complete && index.Items[p.Path[0].Name] != nil {
			return p.Within(p.Sub(index.Items[p.Path[0].Name].ValueExpr)), true
		}
	}
	return p, false
}

// Elements lists the part in each element that the path's first step may take, where the expression makes a
// collection of them. keyOf reads the computed keys of a written map. A splat is taken to go over a list.
func (p Part) Elements(keyOf func(Expr) Step) (elements []Part, listed bool) {
	if item, ok := p.Item(); ok {
		return []Part{item}, true
	}
	switch wanted := p.Path[0]; node := p.Node().(type) {
	case *hclsyntax.TupleConsExpr:
		for _, item := range node.Exprs {
			elements = append(elements, p.Within(p.Sub(item)))
		}
		return elements, true
	case *hclsyntax.ObjectConsExpr:
		if wanted.Known && p.Scope.frame.Text.Index(node).Complete {
			return nil, true
		}
		for _, item := range node.Items {
			if !wanted.Known || wanted.mayBe(keyOf(p.Sub(tfsyntax.KeyNode(item.KeyExpr)))) {
				elements = append(elements, p.Within(p.Sub(item.ValueExpr)))
			}
		}
		return elements, true
	case *hclsyntax.ForExpr:
		if !node.Group {
			return []Part{p.Within(Expr{node.ValExpr, p.Scope.Inside(node)})}, true
		}
	case *hclsyntax.SplatExpr:
		if each, plain := tfsyntax.SplatSteps(node); plain {
			return []Part{p.Within(p.Sub(node.Source), append(Path{wanted}, PathOf(each)...)...)}, true
		}
	}
	return nil, false
}

// Branches lists the part in each branch of a conditional, the true one first. An element that a loop takes exists,
// and so is not from a branch that is written empty.
func (p Part) Branches(node *hclsyntax.ConditionalExpr) []Part {
	branches := []Part{p.At(p.Sub(node.TrueResult)), p.At(p.Sub(node.FalseResult))}
	switch taken := len(p.Path) > 0 && p.Path[0].Taken; {
	case taken && tfsyntax.WrittenEmpty(node.FalseResult):
		return branches[:1]
	case taken && tfsyntax.WrittenEmpty(node.TrueResult):
		return branches[1:]
	}
	return branches
}

// Arguments lists the parts of a call's arguments that a function with some flow may pass on, the one that it prefers
// first. There is none where the call makes the part itself.
func (p Part) Arguments(call *hclsyntax.FunctionCallExpr, flow functions.Flow) (sources []Part) {
	args := call.Args
	add := func(args []hclsyntax.Expression, rest Path, before ...Step) {
		for _, arg := range args {
			sources = append(sources, Part{Path: rest}.At(p.Sub(arg), before...))
		}
	}
	switch {
	case call.ExpandFinal && flow == functions.Merges && len(args) == 1 && len(p.Path) > 0:
		add(args, p.Path, AnyElement)
	case call.ExpandFinal || len(args) == 0:
	case flow == functions.Converts || flow == functions.FallsBack:
		add(args, p.Path)
	case flow == functions.Unwraps:
		add(args, p.Path, AnyElement)
	case flow == functions.Indexes && (len(args) == 2 || len(args) == 3):
		add(args[:1], p.Path, WrittenKey(p.Sub(args[1])))
		add(args[2:], p.Path)
	case len(p.Path) == 0:
	case flow == functions.Merges:
		add(args, p.Path)
		slices.Reverse(sources)
	case flow == functions.Picks:
		add(args[:1], p.Path[1:], p.Path[0].rekeyed())
	case flow == functions.Joins:
		add(args, p.Path[1:], p.Path[0].rekeyed())
	case flow == functions.Zips && len(args) == 2:
		add(args[1:], p.Path[1:], p.Path[0].rekeyed())
	case flow == functions.Flattens:
		add(args[:1], p.Path[1:], p.Path[0].rekeyed())
		add(args[:1], p.Path[1:], AnyElement, p.Path[0].rekeyed())
	case flow == functions.Combines && len(p.Path) > 1:
		add(args, p.Path[2:], p.Path[1].rekeyed())
	}
	return sources
}
