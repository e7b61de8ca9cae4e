package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

// Table holds the effects of edits to one resource type. It is safe for concurrent use.
type Table struct {
	oldest Release
	root   *field
}

// Suppressors imitates the provider's functions that hide a difference, by their names in the schema.
type Suppressors map[string]func(Edit) bool

// NewTable reads a schema and the notes on it. A release before the oldest is taken for that one. It panics at a
// malformed schema, or at a note or a suppressor that does not fit it.
func NewTable(oldest, schema string, suppressors Suppressors, notes ...[]Note) *Table {
	table := &Table{oldest: parseRelease(oldest), root: parseSchema(schema, suppressors)}
	for _, note := range slices.Concat(notes...) {
		if note.from, note.until = parseRelease(cmp.Or(note.From, oldest)), never; note.Until != "" {
			note.until = parseRelease(note.Until)
		}
		table.root.attach(&note)
	}
	return table
}

func (t *Table) release(v *version.Version) Release { return max(t.oldest, releaseOf(v)) }

// EffectAt gives the class of the argument or block at a path: what a change does whatever the two values are.
// A block's class is that of adding or removing one. A path that the release lacks updates in place.
func (t *Table) EffectAt(path Path, v *version.Version) (effect Effect, inPlaceFrom Release) {
	at, found := t.release(v), t.root.find(path)
	if found == nil || found.at(at) == nil {
		return InPlace, 0
	}
	return found.classify(at, nil)
}

// Computed tells whether the argument or block at a path keeps its deployed value when it is not written.
func (t *Table) Computed(path Path, v *version.Version) bool {
	at, found := t.release(v), t.root.find(path)
	return found != nil && found.at(at) != nil && found.at(at).computed
}

func parseSchema(schema string, suppressors Suppressors) *field {
	root := &field{}
	for line := range strings.Lines(schema) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		described := root
		for name := range strings.SplitSeq(words[0], ".") {
			if described.child(name) == nil {
				described.children = append(described.children, &field{name: name, parent: described})
			}
			described = described.child(name)
		}
		described.history = append(described.history, parseFacts(words[1:], suppressors))
	}
	return root
}

func parseFacts(words []string, suppressors Suppressors) facts {
	parsed := facts{since: parseRelease(words[0]), kind: kind(words[1])}
	for _, word := range words[2:] {
		switch trait, value, _ := strings.Cut(word, "="); trait {
		case "required":
			parsed.required = true
		case "replaces":
			parsed.replaces = true
		case "computed":
			parsed.computed = true
		case "sensitive":
			parsed.sensitive = true
		case "default":
			parsed.preset = value
		case "suppress":
			name, argument, _ := strings.Cut(value, ":")
			suppressor, known := suppressors[name]
			if !known {
				panic("the effects table lacks the suppressor " + name)
			}
			parsed.suppress = func(edit Edit) bool {
				edit.Preset = argument
				return suppressor(edit)
			}
		default:
			panic("the effects table has the unknown trait " + word)
		}
	}
	return parsed
}

func (f *field) attach(note *Note) {
	for path := range strings.FieldsSeq(note.Paths) {
		steps := strings.Fields(strings.ReplaceAll(note.In+"."+path, ".", " "))
		noted := f.find(steps)
		if noted == nil || noted.name != steps[len(steps)-1] {
			panic("the effects table has a note on the unknown path " + path)
		}
		noted.notes = append(noted.notes, note)
		if note.Formerly != "" {
			noted.former = noted.parent.child(note.Formerly)
			noted.former.successor = noted
		}
	}
}
