package edit

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Batch is the fixes of one round. Its zero value is empty.
type Batch struct {
	byFile map[string][]Edit // A claim of references is in no file, and so is under "".
}

// Add takes all edits of a fix, or none if one of them collides with an earlier fix.
func (b *Batch) Add(fix []Edit) bool {
	// Two findings may share edits, or have the very same fix, whose claims would collide with themselves.
	added := slices.DeleteFunc(slices.Clone(fix), func(edit Edit) bool { return slices.Contains(b.byFile[edit.span.file], edit) })
	if len(added) > 0 && slices.ContainsFunc(fix, b.refuses) {
		return false
	}
	if b.byFile == nil {
		b.byFile = map[string][]Edit{}
	}
	for _, edit := range added {
		b.byFile[edit.span.file] = append(b.byFile[edit.span.file], edit)
	}
	return true
}

func (b *Batch) refuses(edit Edit) bool {
	files := []string{edit.span.file, ""}
	if edit.kind == claimReferences {
		files = slices.Collect(maps.Keys(b.byFile))
	}
	return slices.ContainsFunc(files, func(file string) bool { return slices.ContainsFunc(b.byFile[file], edit.collides) })
}

func (e Edit) collides(other Edit) bool {
	switch {
	case e.kind == claimReferences:
		return other.refersTo(e.name)
	case other.kind == claimReferences:
		return e.refersTo(other.name)
	case !e.span.overlaps(other.span):
		return false
	case e.kind == claim || other.kind == claim:
		return true
	case e == other:
		return false
	case e.kind == replace || other.kind == replace:
		return true
	}
	return e.name == other.name && (e.kind == addArgument || e.kind == addBlock)
}

// refersTo tells whether the edit writes an address, other than as the start of a longer name.
func (e Edit) refersTo(address string) bool {
	return slices.ContainsFunc(strings.Split(e.text, address)[1:], func(rest string) bool {
		next, _ := utf8.DecodeRuneInString(rest)
		return !unicode.IsLetter(next) && !unicode.IsDigit(next) && next != '_' && next != '-'
	})
}

// Apply gives the new content of each file that the batch changes.
func (b *Batch) Apply(sourceOf func(filename string) []byte) map[string][]byte {
	changed := map[string][]byte{}
	for file, edits := range b.byFile {
		if file != "" {
			changed[file] = rewritten(sourceOf(file), slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return e.kind == claim }))
		}
	}
	return changed
}

// rewritten is a file's content with some edits. Additions to one block or list are laid out together.
func rewritten(source []byte, edits []Edit) []byte {
	var splices []splice
	for _, group := range groupBy(edits, func(e Edit) hclsyntax.Node { return e.into }) {
		switch into := group[0].into.(type) {
		case *hclsyntax.Block:
			splices = append(splices, additions(source, into, withLists(group))...)
		case hclsyntax.Expression:
			splices = append(splices, appended(source, into, textsOf(group))...)
		default:
			for _, edit := range group {
				splices = append(splices, splice{edit.span.start, edit.span.end, edit.text})
			}
		}
	}
	slices.SortStableFunc(splices, func(a, b splice) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
	var content []byte
	copied := 0
	for _, splice := range splices {
		// Two removals may both take the blank line between them.
		content = append(content, source[copied:max(copied, splice.start)]...)
		content = append(content, withLineEndings(splice.text, source)...)
		copied = max(copied, splice.end)
	}
	return append(content, source[copied:]...)
}

// withLists joins a block's new items for ignore_changes and its like, so that it gains at most one list of each
// name and one lifecycle block.
func withLists(edits []Edit) []Edit {
	var joined []Edit
	lifecycle := ""
	for _, named := range groupBy(edits, func(e Edit) string { return e.name }) {
		list := named[0]
		list.text = list.name + " = [" + strings.Join(textsOf(named), ", ") + "]"
		switch list.kind {
		case addMetaItem:
			joined = append(joined, list)
		case addLifecycleItem:
			lifecycle += list.text + "\n"
		default:
			joined = append(joined, named...)
		}
	}
	if lifecycle != "" {
		joined = append(joined, Edit{kind: addBlock, text: "lifecycle {\n" + lifecycle + "}"})
	}
	return joined
}

// groupBy gathers the edits that share a key, in the order in which the keys first come.
func groupBy[K comparable](edits []Edit, keyOf func(Edit) K) [][]Edit {
	var groups [][]Edit
	positions := map[K]int{}
	for _, edit := range edits {
		position, seen := positions[keyOf(edit)]
		if !seen {
			position, groups = len(groups), append(groups, nil)
			positions[keyOf(edit)] = position
		}
		groups[position] = append(groups[position], edit)
	}
	return groups
}

func textsOf(edits []Edit) []string {
	texts := make([]string, len(edits))
	for i, edit := range edits {
		texts[i] = edit.text
	}
	return texts
}
