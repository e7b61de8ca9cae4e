package eval

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// This file gives each expression its term, so that two computations can be compared as two numbers.

// likeness says when two computations get one term.
type likeness uint8

const (
	// onceConverted is for the present inputs, and passes over the conversions that a provider's schema undoes.
	onceConverted likeness = iota
	// exactlyNow is for the present inputs. An operand needs it: try() and == can tell a conversion.
	exactlyNow
	forAllInputs
)

func (r likeness) exact() likeness { return max(r, exactlyNow) }

// termOf describes a part of an expression's value. Whatever it does not list stays whole, with all
// its operands, so two terms can only be equal if nothing that matters was dropped.
func (r likeness) termOf(p Part) term {
	defer p.Scope.Enter().Leave()

	terms := p.Scope.terms()
	p = r.keyed(p)
	switch next, unfolds := p.Unfold(); {
	case next.Address != "":
		return r.termOfAddress(next)
	case next.KeyOf != nil:
		return terms.part(terms.keyOf(next.KeyOf, r), next.Path)
	case unfolds && next.Path[0].Of != nil:
		return r.termOfDefinition(r.keyed(next))
	case unfolds:
		return r.termOf(next)
	}
	if call, ok := p.Node().(*hclsyntax.FunctionCallExpr); ok && r == onceConverted {
		if flow := functions.Named(call.Name).Flow; flow == functions.Converts || call.Name == "lookup" {
			if sources := p.Arguments(call, flow); len(sources) == 1 {
				return r.termOf(sources[0])
			}
		}
	}
	return terms.part(r.termOfWhole(p.Expr), p.Path)
}

// keyed gives the first step its key, where the text leaves that open.
func (r likeness) keyed(p Part) Part {
	if len(p.Path) == 0 {
		return p
	}
	switch first := &p.Path[0]; {
	case first.Of != nil:
		bound := first.Of
		if *first = (Step{Taken: true}); !bound.Hypothetical() && r != forAllInputs {
			*first = bound.Step()
		}
		first.key = p.Scope.terms().keyOf(bound, r)
	case first.By != nil && !first.Known:
		key := *first.By
		if *first = AnyElement; r != forAllInputs || key.Constant() {
			*first = StepTo(key.Evaluate())
		}
		if !first.Known {
			first.key = r.termOf(Part{Expr: key})
		}
	}
	return p
}

// termOfDefinition is termOf for what a name stands for. That has been evaluated without an error
// before anything reads it, so a part of it is the same whatever stands beside that part, even in try().
func (r likeness) termOfDefinition(p Part) term {
	terms := p.Scope.terms()
	return terms.definitions.Get(definitionKey{r, p.Expr, terms.path(p.Path)}, func() term {
		inner, stepped := r.stepInto(p)
		if !stepped {
			return r.termOf(p)
		}
		defer p.Scope.Enter().Leave()
		return r.termOfDefinition(inner)
	})
}

// stepInto finds the expression that makes the part, where there is exactly one.
func (r likeness) stepInto(p Part) (Part, bool) {
	if len(p.Path) == 0 {
		return p, false
	}
	terms, first := p.Scope.terms(), p.Path[0]
	switch node := p.Node().(type) {
	case *hclsyntax.TupleConsExpr:
		if first.Taken && len(node.Exprs) == 1 {
			return p.Within(p.Sub(node.Exprs[0])), true
		}
	case *hclsyntax.ForExpr:
		if first.Taken && !node.Group {
			return p.Within(Expr{node.ValExpr, p.Scope.insideAt(node, terms.keyBehind(p.Expr, first.key))}), true
		}
	case *hclsyntax.ConditionalExpr:
		// The conditional may convert the element, even where only one branch has any.
		branches := p.Branches(node)
		return branches[0], len(branches) == 1 && r != forAllInputs
	case *hclsyntax.FunctionCallExpr:
		switch flow := functions.Named(node.Name).Flow; {
		case node.ExpandFinal || len(node.Args) == 0:
		case flow == functions.Picks && first.Taken && r != forAllInputs:
			return p.Within(p.Sub(node.Args[0]), Step{Taken: true, key: terms.keyBehind(p.Expr, first.key)}), true
		case flow == functions.Merges && first.Known:
			return p.mergedFrom(node)
		}
	}
	return p.Item()
}

// mergedFrom is the argument of a merge that gives the part, where the text of the later ones shows that.
func (p Part) mergedFrom(merge *hclsyntax.FunctionCallExpr) (Part, bool) {
	for _, arg := range slices.Backward(merge.Args[1:]) {
		object, written := tfsyntax.Unwrapped(arg).(*hclsyntax.ObjectConsExpr)
		if written && p.Scope.frame.Text.Index(object).Items[p.Path[0].Name] != nil {
			return p.At(p.Sub(arg)), true
		} else if !written || !p.Scope.frame.Text.Index(object).Complete {
			return p, false
		}
	}
	// A merge takes a null, in which a key is just as absent.
	return p.At(p.Sub(merge.Args[0])), true
}

func (r likeness) termOfAddress(p Part) term {
	terms := p.Scope.terms()
	definition, defined := p.Definition()
	if !defined && r != forAllInputs {
		if p.Address == workspace {
			return terms.part(terms.atom(workspace, true), p.Path)
		}
		if definition, defined = p.AcrossCall(); defined {
			declared, _ := p.Declared()
			defined = !declared.FillsIn()
		}
	}
	if defined {
		// A world may suppose that a named switch is on, and that says nothing of other literals.
		if found := r.termOfDefinition(definition); r == forAllInputs || !terms.literals[found] {
			return found
		}
	}
	return terms.part(terms.atom(strconv.Itoa(p.Scope.frame.id)+" "+p.Address, true), p.Path)
}

// termOfWhole describes an expression by its kind and all of its operands.
func (r likeness) termOfWhole(e Expr) term {
	terms, node := e.Scope.terms(), e.Node()
	if literal, ok := tfsyntax.LiteralValue(node); ok {
		return terms.literal(literal)
	}
	children := e.Children()
	if loop, ok := node.(*hclsyntax.ForExpr); ok {
		// The loop's own names vary only as its collection does, which is among the operands.
		children = e.loopChildren(loop, e.Scope.insideAt(loop, terms.atom(fmt.Sprintf("round %p %d", loop, e.Scope.frame.id), false)))
	}
	operands := make([]term, len(children))
	for i, child := range children {
		operands[i] = r.exact().termOf(Part{Expr: child})
	}
	switch node := node.(type) {
	case *hclsyntax.BinaryOpExpr:
		return terms.operation(node.Op, operands...)
	case *hclsyntax.UnaryOpExpr:
		return terms.operation(node.Op, operands...)
	case *hclsyntax.ForExpr:
		return terms.join(fmt.Sprint("for ", node.KeyExpr != nil, node.Group), operands...)
	case *hclsyntax.ScopeTraversalExpr:
		entry := e.Scope.Bound(node.Traversal.RootName()) // No other name is left whole.
		return terms.join("entry", terms.keyOf(entry, r), r.termOfDefinition(Part{Expr: entry.Collection}))
	case *hclsyntax.FunctionCallExpr:
		whole := terms.join(fmt.Sprint(node.Name, " ", node.ExpandFinal), operands...)
		if function := functions.Named(node.Name); function.Has(functions.Varies) || strings.Contains(node.Name, "::") {
			return terms.atom(fmt.Sprintf("call %p %p", node, e.Scope), true)
		} else if !function.Pure() {
			terms.varies[whole] = true
		}
		return whole
	case *hclsyntax.ConditionalExpr, *hclsyntax.TemplateExpr, *hclsyntax.TemplateJoinExpr, *hclsyntax.TupleConsExpr,
		*hclsyntax.ObjectConsExpr, *hclsyntax.SplatExpr, *hclsyntax.AnonSymbolExpr:
		return terms.join(fmt.Sprintf("%T", node), operands...)
	}
	return terms.atom(fmt.Sprintf("unlisted %p", node), true)
}
