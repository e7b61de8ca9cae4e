package module

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Input is something that a user sets: a variable or a part of one, the workspace, or a constant
// in a local value.
type Input struct {
	root string
	path path
	at   hcl.Range
}

func (i Input) String() string { return i.root + i.path.String() }

// Variable is the name of the variable that holds the input, or "".
func (i Input) Variable() string {
	if name, ok := strings.CutPrefix(i.root, "var."); ok {
		return name
	}
	return ""
}

// Range is where an expression names the input's variable.
func (i Input) Range() hcl.Range { return i.at }

// holds tells whether another input may be this one or a part of it.
func (i Input) holds(part Input) bool {
	return i.root == part.root && len(i.path) <= len(part.path) &&
		slices.EqualFunc(i.path, part.path[:len(i.path)], func(a, b step) bool { return !a.known || !b.known || a.name == b.name })
}

// Among tells whether a list has this input. Any element of a collection counts as each of them.
func (i Input) Among(others []Input) bool {
	return slices.ContainsFunc(others, func(other Input) bool { return i.holds(other) && other.holds(i) })
}

// input is the input at which a followed source ends, or the zero Input.
func (s source) input() Input {
	if s.root == workspace || strings.HasPrefix(s.root, "var.") {
		return Input{root: s.root, path: s.path, at: s.Range()}
	}
	if _, constant := literalValue(s.node); constant && s.local != nil {
		return *s.local
	}
	return Input{}
}

// Dependencies is everything that an expression's value is made from, through locals.
type Dependencies struct {
	Inputs    []Input
	Objects   []string // the addresses of resources, data sources and module calls
	Functions []string
	Repeated  bool // on each, count or a dynamic block's iterator
}

// Variables lists the inputs that a caller sets.
func (d Dependencies) Variables() []Input {
	return slices.DeleteFunc(slices.Clone(d.Inputs), func(input Input) bool { return input.Variable() == "" })
}

// Dependencies lists what the value may depend on, with any inputs.
func (e Expr) Dependencies() Dependencies { return e.dependencies(anyInputs) }

// Causes lists the variables behind the present value, the most direct one first. They cause
// nothing in a block that they leave without instances.
func (e Expr) Causes() []Input {
	if len(e.scope.world.forgotten) > 0 {
		return nil
	}
	return e.dependencies(presentInputs).Variables()
}

// Constant tells whether the value is known, and the same for every caller and every instance.
func (e Expr) Constant() bool {
	on := e.Dependencies()
	return e.Evaluate().Known() && !on.Repeated && len(on.Objects) == 0 &&
		!slices.ContainsFunc(on.Inputs, func(input Input) bool { return !strings.HasPrefix(input.root, "local.") })
}

func (e Expr) dependencies(reach reach) Dependencies {
	collector := dependencyWalk{walk: walk{reach: reach}}
	collector.add(source{Expr: e})
	return collector.found
}

type dependencyWalk struct {
	walk
	found Dependencies
}

func (w *dependencyWalk) addAll(exprs []Expr) {
	for _, e := range exprs {
		w.add(source{Expr: e})
	}
}

func (w *dependencyWalk) add(s source) {
	meter := s.scope.meter()
	meter.enter(s.scope.owner)
	defer meter.leave()

	s = s.follow()
	w.found.Repeated = w.found.Repeated || s.repeated
	keys := s.keys
	s.keys = nil
	if w.firstVisit(s) {
		w.addEnd(s)
	}
	w.addAll(keys)
}

func (w *dependencyWalk) addEnd(s source) {
	if input := s.input(); input.root != "" {
		w.found.Inputs = append(w.found.Inputs, input)
	} else if s.keyOf != nil {
		w.addKeys(s.keyOf)
	} else if s.root != "" {
		w.found.Objects = append(w.found.Objects, s.root)
	} else if choice, forks := s.fork(w.reach); forks {
		for _, option := range choice.options {
			w.add(option)
		}
		w.addAll(choice.selectors)
	} else {
		if call, ok := s.node.(*hclsyntax.FunctionCallExpr); ok {
			w.found.Functions = append(w.found.Functions, call.Name)
		}
		w.addAll(s.Operands())
	}
}

// addKeys adds what a collection's keys depend on, which is often less than its values do.
func (w *dependencyWalk) addKeys(bound *binding) {
	if bound.kind == countIndex {
		return
	}
	switch collection := bound.collection.Resolve(); node := collection.node.(type) {
	case *hclsyntax.ForExpr:
		if node.KeyExpr != nil {
			w.add(source{Expr: Expr{node.KeyExpr, collection.scope.inside(node)}})
			return
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range node.Items {
			w.add(source{Expr: collection.Sub(keyNode(item.KeyExpr))})
		}
		return
	}
	w.add(source{Expr: bound.collection})
}
