package eval

import (
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Step takes an attribute or an element from a value.
type Step struct {
	Name  string // It is the attribute, the key or the position.
	Known bool   // It is false for any element.
	Taken bool   // It is true where a loop takes the element, which therefore exists.
	key   term   // It names the element's key in a term, where that is more than the Name.

	// A member of a set has no position, and is told from the others by its value.
	Member bool
	Value  *cty.Value

	// The text may leave the element to an expression, such as a computed key, or to a name that stands for it.
	By *Expr
	Of *Binding

	written hcl.Traverser // It is nil where the step was computed.
}

// Path leads from a value to a part of it.
type Path []Step

// AnyElement is a step whose key is not known.
var AnyElement = Step{}

// StepNamed is the step to an attribute, a key or a position.
func StepNamed(name string) Step { return Step{Name: name, Known: true} }

// StepTo is the step to the element with a key, or to any if that is unknown.
func StepTo(key Value) Step {
	name, known := key.Text()
	return Step{Name: name, Known: known}
}

// WrittenKey is the step to the element with a key, as far as the text shows that.
func WrittenKey(key Expr) Step {
	name, literal := tfsyntax.LiteralText(key.Syntax)
	return Step{Name: name, Known: literal, By: &key}
}

// PathOf is the steps that a reference writes, and then some others.
func PathOf(traversal hcl.Traversal, then ...Step) Path {
	steps := make(Path, len(traversal), len(traversal)+len(then))
	for i, part := range traversal {
		name, known := tfsyntax.StepName(part)
		steps[i] = Step{Name: name, Known: known, written: part}
	}
	return append(steps, then...)
}

// At is where the step is written, or the zero Range.
func (s Step) At() hcl.Range {
	if s.written == nil {
		return hcl.Range{}
	}
	return s.written.SourceRange()
}

// Position is the step as an index into a list of some length.
func (s Step) Position(length int) (int, bool) {
	position, err := strconv.Atoi(s.Name)
	return position, err == nil && !s.Member && position >= 0 && position < length
}

func (p Path) String() string {
	text := make([]byte, 0, 128) // This much fits on the stack.
	for _, step := range p {
		if step.Known {
			text = append(strconv.AppendQuote(append(text, '['), step.Name), ']')
		} else {
			text = append(text, "[*]"...)
		}
	}
	return string(text)
}

// mayBe tells whether two steps may take the same element.
func (s Step) mayBe(other Step) bool { return !s.Known || !other.Known || s.Name == other.Name }

// rekeyed is the step to the same element under another key. A member of a set is still told by its value.
func (s Step) rekeyed() Step { return Step{Taken: s.Taken, Member: s.Member, Value: s.Value} }

// Finds tells whether a value has a part at the path that passes a test.
func (p Path) Finds(value cty.Value, test func(cty.Value) bool) bool {
	if len(p) == 0 {
		return test(value)
	}
	if p[0].Known && !p[0].Member {
		part, diags := hcl.Index(value, cty.StringVal(p[0].Name), nil)
		return !diags.HasErrors() && p[1:].Finds(part, test)
	}
	if (Value{value}).Iterable() {
		for _, element := range value.Elements() {
			if p[1:].Finds(element, test) {
				return true
			}
		}
	}
	return false
}
