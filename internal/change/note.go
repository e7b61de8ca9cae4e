package change

import (
	"slices"
	"strings"
)

// Note is a fact that no schema shows. It sets one of Effect, Same, Usual, ReplacesIfLeftOut and Formerly.
type Note struct {
	// Paths is a list of dotted paths without positions, with spaces between them. They start in the block that In leads to.
	In, Paths string
	// From is the first release of which the note is true, and Until the first of which it is not. Both are optional.
	From, Until string

	// Effect is the least that a difference does, here or anywhere inside a block.
	Effect Effect
	// When limits the effect to some edits. Unless spares some, and so leaves it the argument's usual class.
	When, Unless func(Edit) bool

	// Same tells that an edit changes nothing, or that it may not. A map is asked about key by key.
	Same func(Edit) bool

	// Usual gives what the cloud filled in for a computed argument or block that was not written.
	// Without such a note, that is unknown.
	Usual func(Edit) Value

	// ReplacesIfLeftOut tells that the provider does not keep a computed argument or block that is not written.
	ReplacesIfLeftOut func(Edit) bool

	// Formerly is the argument's earlier name in the same block.
	Formerly string

	from, until Release // These are From and Until as numbers.
}

// Under gives the notes for a block that has the arguments of which they speak.
func Under(block string, notes []Note) []Note {
	moved := slices.Clone(notes)
	for i, note := range notes {
		moved[i].In = block + "." + note.In
	}
	return moved
}

// Edit is one argument, key or type of block on both sides, as a note sees it.
type Edit struct {
	Path          Path
	Before, After Value
	// Deployed says that Before comes from a state or a plan.
	Deployed bool
	// Preset is, for a function that hides a difference, the argument with which the schema makes that function.
	Preset string
	around *blockPair
}

// Old is another argument before the edit, as given and without its default. The dotted path starts
// in the nearest enclosing block that has its first name, and leads through the first block of each type.
func (e Edit) Old(path string) Value {
	steps := strings.Split(path, ".")
	return e.around.having(steps[0]).before.At(steps...)
}

// New is Old for after the edit.
func (e Edit) New(path string) Value {
	steps := strings.Split(path, ".")
	return e.around.having(steps[0]).after.At(steps...)
}

func (n *Note) holdsAt(at Release) bool { return n.from <= at && at < n.until }

// raises tells whether the note's effect applies to an edit, or with nil to the argument as a class.
func (n *Note) raises(edit *Edit) bool {
	if edit == nil {
		return n.When == nil
	}
	return (n.When == nil || n.When(*edit)) && (n.Unless == nil || !n.Unless(*edit))
}
