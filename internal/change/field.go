package change

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

type kind string

const (
	stringKind    kind = "string"
	numberKind    kind = "number"
	boolKind      kind = "bool"
	listKind      kind = "list"
	setKind       kind = "set"
	mapKind       kind = "map"
	blockListKind kind = "block-list"
	blockSetKind  kind = "block-set"
	goneKind      kind = "gone"
)

var scalarTypes = map[kind]cty.Type{stringKind: cty.String, numberKind: cty.Number, boolKind: cty.Bool}

// field is an argument or a type of block, over all releases. A resource is the root of a tree of them.
type field struct {
	name     string
	parent   *field
	children []*field
	history  []facts // The releases rise.
	notes    []*Note
	// former and successor link the two names of a renamed argument.
	former, successor *field
}

// facts is what the schema says of a field from one release on.
type facts struct {
	since                                   Release
	kind                                    kind
	required, replaces, computed, sensitive bool
	preset                                  string // The default, or "" for none.
	suppress                                func(Edit) bool
}

func (f *facts) isBlock() bool { return f.kind == blockListKind || f.kind == blockSetKind }

func (f *facts) defaultValue() Value {
	if f.preset == "" {
		return Value{}
	}
	return Text(f.preset).as(f.kind)
}

// at gives the facts in a release, or nil if that release lacks the field.
func (f *field) at(at Release) *facts {
	for i := len(f.history) - 1; i >= 0; i-- {
		if facts := &f.history[i]; facts.since <= at {
			if facts.kind == goneKind {
				return nil
			}
			return facts
		}
	}
	return nil
}

func (f *field) child(name string) *field {
	// The schema is sorted, so the parser looks for the last one.
	for _, child := range slices.Backward(f.children) {
		if child.name == name {
			return child
		}
	}
	return nil
}

// find follows a path, with or without positions, up to the argument that holds its end. It may give nil.
func (f *field) find(path Path) *field {
	for _, step := range path.WithoutPositions() {
		if f == nil || len(f.children) == 0 {
			break
		}
		f = f.child(step)
	}
	return f
}

// effect is what an edit of the field does in a release that has it. With a nil edit it is the field's class.
func (f *field) effect(at Release, edit *Edit) Effect {
	if f.at(at).replaces {
		return Replaces
	}
	effect := InPlace
	for holder := f; holder != nil; holder = holder.parent {
		for _, note := range holder.notes {
			if note.Effect > effect && note.holdsAt(at) && note.raises(edit) {
				effect = note.Effect
			}
		}
	}
	return effect
}

// classify is effect, with the first later release in which the pool or cluster would survive the edit.
func (f *field) classify(at Release, edit *Edit) (effect Effect, inPlaceFrom Release) {
	if effect = f.effect(at, edit); effect < Rotates {
		return effect, 0
	}
	var turns []Release
	for _, facts := range f.history {
		turns = append(turns, facts.since)
	}
	for _, note := range f.notes {
		turns = append(turns, note.from, note.until)
	}
	slices.Sort(turns)
	for _, later := range turns {
		if later > at && later != never && f.at(later) != nil && f.effect(later, edit) < Rotates {
			return effect, later
		}
	}
	return effect, 0
}

// hides tells whether the provider's suppress function, or a note, says that an edit is no sure change.
func (f *field) hides(at Release, edit Edit) bool {
	if suppress := f.at(at).suppress; suppress != nil && suppress(edit) {
		return true
	}
	return slices.ContainsFunc(f.notes, func(note *Note) bool { return note.Same != nil && note.holdsAt(at) && note.Same(edit) })
}

func (f *field) replacesIfLeftOut(at Release, edit Edit) bool {
	return slices.ContainsFunc(f.notes, func(note *Note) bool {
		return note.ReplacesIfLeftOut != nil && note.holdsAt(at) && note.ReplacesIfLeftOut(edit)
	})
}

// usual is what the cloud fills in for the field, if a note tells.
func (f *field) usual(at Release, edit Edit) (Value, bool) {
	for _, note := range f.notes {
		if note.Usual != nil && note.holdsAt(at) {
			return note.Usual(edit), true
		}
	}
	return Unknown, false
}
