package may

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Input is the input at which a trace ends, or the zero Input.
func (c Cursor) Input() eval.Input {
	if c.Address == "terraform.workspace" || strings.HasPrefix(c.Address, "var.") {
		return eval.Input{Frame: c.Scope.Frame(), Root: c.Address, Path: c.Path}
	}
	if c.named != nil && c.Literal() {
		return *c.named
	}
	return eval.Input{}
}

// Dependencies is everything that an expression's value is made from, through locals and module calls.
type Dependencies struct {
	Inputs    []eval.Input
	Objects   []string // These are the addresses of resources, data sources and unseen modules, each in its own module.
	Functions []string
	Repeated  bool // The value depends on each, count or a dynamic block's iterator.
}

// Variables lists the inputs that a caller sets.
func (d Dependencies) Variables() []eval.Input {
	return slices.DeleteFunc(slices.Clone(d.Inputs), func(input eval.Input) bool { return input.Variable() == "" })
}

// DependenciesOf lists what this instance's value may depend on, in any branch. It follows the elements
// that the present inputs pick, and lists what picks them.
func DependenciesOf(e eval.Expr) Dependencies { return dependenciesOf(From(e), anyInputs) }

func dependenciesOf(start Cursor, reach reach) Dependencies {
	collector := dependencyWalk{walk: walk{reach: reach}}
	collector.add(start)
	return collector.found
}

type dependencyWalk struct {
	walk
	found Dependencies
}

func (w *dependencyWalk) addAll(from Cursor, exprs ...eval.Expr) {
	for _, e := range exprs {
		w.add(from.beside(e))
	}
}

func (w *dependencyWalk) add(c Cursor) {
	defer c.Scope.Enter().Leave()

	// Many ways lead to one selector, and following it again on each would take exponential time.
	c.Syntax = c.Node()
	if !w.firstVisit(c) {
		return
	}
	end := c.Follow()
	w.found.Repeated = w.found.Repeated || end.repeated
	selectors := end.Selectors
	end.Selectors = nil
	if end.Syntax == c.Syntax || w.firstVisit(end) || end.Address != "" || end.Literal() {
		w.addEnd(end)
	}
	w.addAll(c, selectors...)
}

// addEnd records what a trace has ended at, and goes on into its parts where that is a fork or a computation.
func (w *dependencyWalk) addEnd(c Cursor) {
	if input := c.Input(); input.Root != "" {
		w.found.Inputs = append(w.found.Inputs, input)
	} else if c.KeyOf != nil {
		w.addKeys(c)
	} else if c.Address != "" {
		if !strings.HasPrefix(c.Address, "path.") {
			w.found.Objects = append(w.found.Objects, c.Address)
		}
	} else if options, forks := c.fork(w.reach); forks {
		for _, option := range options {
			w.add(option)
		}
		if conditional, ok := c.Syntax.(*hclsyntax.ConditionalExpr); ok {
			w.addAll(c, c.Sub(conditional.Condition))
		}
	} else {
		if call, ok := c.Syntax.(*hclsyntax.FunctionCallExpr); ok {
			w.found.Functions = append(w.found.Functions, call.Name)
		}
		w.addAll(c, c.Children()...)
	}
}

// addKeys adds what a collection's keys depend on, which is often less than its values do.
func (w *dependencyWalk) addKeys(c Cursor) {
	if c.KeyOf.Kind == eval.CountIndex {
		return
	}
	element, collection := c.KeyOf.Step(), c.beside(c.KeyOf.Collection).Follow()
	if len(collection.Path) > 0 {
		collection = c.beside(c.KeyOf.Collection)
	}
	switch node := collection.Syntax.(type) {
	case *hclsyntax.ForExpr:
		if node.KeyExpr != nil {
			w.addAll(c, c.beside(collection.Expr, element).roundOf(node).Expr(node.KeyExpr))
			return
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range collection.Scope.Frame().Text.Index(node).Computed {
			w.addAll(c, collection.Sub(tfsyntax.KeyNode(item.KeyExpr)))
		}
		return
	}
	if !element.Known {
		w.addAll(c, c.KeyOf.Collection)
		return
	}
	// One element is enough to show what a known key comes from, and a thousand would be slow.
	w.add(c.beside(c.KeyOf.Collection, element))
}

// Causes lists the variables behind the present value.
func Causes(e eval.Expr) []eval.Input {
	return dependenciesOf(From(e), PresentInputs).Variables()
}

// RuledOut tells whether a count or for_each in a called module is empty because of what its callers pass or
// leave out, so that no input of the linted folder would give it an instance.
func RuledOut(repetition eval.Expr) bool {
	if repetition.Scope.Frame().Parent == nil || !repetition.Evaluate().Empty() {
		return false
	}
	on := dependenciesOf(From(repetition), PresentInputs)
	return !slices.ContainsFunc(on.Inputs, func(input eval.Input) bool { return input.IsWorkspace() || input.OfRoot() && input.Variable() != "" })
}

// Behind lists each expression that the present value may depend on, the nearest first.
func Behind(e eval.Expr) (passed []eval.Expr) {
	dependenciesOf(Cursor{watch: func(e eval.Expr) { passed = append(passed, e) }}.beside(e), PresentInputs)
	return passed
}

// Tracer answers what the evaluator needs to know of a hypothetical instance.
var Tracer = eval.Tracer{
	Resolve: Resolve, Behind: Behind, InEveryElement: inEveryElement,
	Inputs: func(e eval.Expr, boundary *eval.Frame) []eval.Input {
		return dependenciesOf(Cursor{boundary: boundary}.beside(e), anyInputs).Inputs
	},
}
