package module

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"
)

// The limits keep time and memory bounded on any input. docs/limits.md states them for users.
const (
	maxBlockInstances  = 20_000
	maxModuleInstances = 300_000
	maxValueSize       = 500_000 // items, at any depth
	charactersPerItem  = 16
	maxSteps           = 2_000_000 // for one expression, with the locals that it needs
	maxModuleSteps     = 20_000_000
	maxDepth           = 5_000 // expressions inside one another, also through locals
)

// Refusal is the panic value with which a Module refuses its input.
type Refusal struct{ reason string }

func (r *Refusal) Error() string { return r.reason }

// meter counts the work for one question about one expression.
type meter struct {
	subject                              *Declaration
	depth, steps, moduleSteps, instances int
}

func (m *meter) refuse(limit int, unit string) {
	where := "the module"
	if m.subject != nil {
		where = fmt.Sprintf("%s at %s", m.subject.address, m.subject.syntax.DefRange())
	}
	panic(&Refusal{reason: fmt.Sprintf("%s is past the limit of %d %s", where, limit, unit)})
}

// enter starts a step inside an expression of a block, if that is known. leave ends it.
func (m *meter) enter(owner *Declaration) {
	if m.depth == 0 {
		m.steps = 0
		if owner != nil {
			m.subject = owner
		}
	}
	m.depth++
	if m.depth > maxDepth {
		m.refuse(maxDepth, "levels of nested expressions and locals")
	}
	m.spend(1)
}

func (m *meter) leave() { m.depth-- }

func (m *meter) spend(steps int) {
	if m.steps += steps; m.steps > maxSteps {
		m.refuse(maxSteps, "steps to evaluate one expression")
	}
	if m.moduleSteps += steps; m.moduleSteps > maxModuleSteps {
		m.refuse(maxModuleSteps, "steps to evaluate one module")
	}
}

func (m *meter) addInstances(owner *Declaration, count float64) {
	m.subject = owner
	if count > maxBlockInstances {
		m.refuse(maxBlockInstances, "instances of one block")
	}
	if m.instances += int(count); m.instances > maxModuleInstances {
		m.refuse(maxModuleInstances, "block instances in one module")
	}
}

func (m *meter) admit(size float64) {
	if size > maxValueSize {
		m.refuse(maxValueSize, "items in one value")
	}
}

// weigh refuses a value that is too large, and stops counting as soon as it is. Values share their
// parts, so one that takes little memory can still take years to walk.
func (m *meter) weigh(value cty.Value) {
	size := 0
	var add func(cty.Value)
	add = func(part cty.Value) {
		size += 1 + scalarSize(part)
		m.admit(float64(size))
		if (Value{part}).iterable() {
			for _, item := range part.Elements() {
				add(item)
			}
		}
	}
	add(value)
	m.spend(size)
}

// scalarSize is the room that a string takes, or a number once it is written out.
func scalarSize(value cty.Value) int {
	switch {
	case !value.IsKnown() || value.IsNull():
	case value.Type() == cty.String:
		return len(value.AsString()) / charactersPerItem
	case value.Type() == cty.Number:
		// Printing takes time by the square of the digits, so each bit counts as several items.
		if exponent := value.AsBigFloat().MantExp(nil); exponent > 1024 || exponent < -1024 {
			return 8 * max(exponent, -exponent)
		}
	}
	return 0
}
