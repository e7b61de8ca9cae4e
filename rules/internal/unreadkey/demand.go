package unreadkey

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// demand is a part of a value that is needed: all of it, or only its shape. A step of its path takes an element by
// name, By a computed key, By a loop or a call that has a selection, or else every element.
type demand struct {
	eval.Part
	shapeOnly bool
	// ofEntry is true where the value that the path leads into is a variable, or one of several elements.
	ofEntry bool
}

// everyItem takes the elements of a list, and nothing from a map.
var everyItem = eval.Step{Name: "item"}

// shapeOf is the demand for the keys alone of what some steps lead to.
func shapeOf(e eval.Expr, path ...eval.Step) demand {
	return demand{Part: eval.Part{Expr: e, Path: path}, shapeOnly: true}
}

// presenceOf is the demand of a test for null or for failure, which reads no key.
func presenceOf(e eval.Expr) demand { return shapeOf(e, everyItem) }

func (d demand) to(source eval.Part) demand {
	d.Part, d.ofEntry = source, d.ofEntry && (len(d.Path) > 0 || len(source.Path) == 0)
	return d
}

// at moves to another expression, which holds the one in hand at the end of some steps.
func (d demand) at(e eval.Expr, before ...eval.Step) demand { return d.to(d.At(e, before...)) }

// first is the path's first step. A demand for the whole value takes every element.
func (d demand) first() eval.Step {
	if len(d.Path) == 0 {
		return eval.AnyElement
	}
	return d.Path[0]
}

// inElement is what is needed of each element. Nothing is, where only the shape of the whole is needed.
func (d demand) inElement() (demand, bool) {
	if len(d.Path) == 0 {
		return d, !d.shapeOnly
	}
	d.ofEntry, d.Path = d.ofEntry || !d.onlyOfMap(), d.Path[1:]
	return d, true
}

// onlyOfMap and onlyOfList tell whether a demand is on one kind of value, and so takes nothing from the
// other. Such demands come from flatten and splats, which allow for each depth that a value may have.
func (d demand) onlyOfMap() bool {
	return d.first().Known && strings.Trim(d.first().Name, "0123456789") != ""
}

func (d demand) onlyOfList() bool { return d.first() == everyItem }

type demandKey struct {
	node               hclsyntax.Expression
	frame              *eval.Frame
	path               string
	shapeOnly, ofEntry bool
}

func (d demand) key() demandKey {
	text := make([]byte, 0, 128) // This much fits on the stack.
	for _, step := range d.Path {
		switch {
		case step.Known:
			text = strconv.AppendQuote(text, step.Name)
		case step.By != nil:
			text = fmt.Appendf(text, "[%p %p]", step.By.Syntax, step.By.Scope.Frame())
		default:
			text = append(text, "*"+step.Name...)
		}
	}
	return demandKey{d.Syntax, d.Scope.Frame(), string(text), d.shapeOnly, d.ofEntry}
}
