package change

import (
	"slices"
	"strconv"
)

// blocks compares all blocks of one type.
func (d differ) blocks(field *field, edit Edit) []Difference {
	if field.hides(d.to, edit) {
		return nil
	}
	var kept, addedOrRemoved []Difference
	for _, pair := range d.pairUp(field, edit) {
		if pair.before.Null() || pair.after.Null() {
			addedOrRemoved = append(addedOrRemoved, d.block(pair)...)
		} else {
			kept = append(kept, d.block(pair)...)
		}
	}
	if len(edit.Before.Items()) == len(edit.After.Items()) {
		return append(kept, addedOrRemoved...)
	}
	// Where the number of blocks alone costs the pool, the arguments in them are no further cause.
	count := d.difference(field, edit)
	if count.Effect >= Rotates && !slices.ContainsFunc(addedOrRemoved, func(inner Difference) bool { return inner.Effect > count.Effect }) {
		return append([]Difference{count}, kept...)
	}
	if len(addedOrRemoved) == 0 {
		// A block that sets nothing gives the cloud no reason to touch a node.
		count.Effect = InPlace
		return append(kept, count)
	}
	return append(kept, addedOrRemoved...)
}

// pairUp matches the blocks of a list by position. It leaves out those of a set that have an equal on the
// other side, and takes the rest as removed and added.
func (d differ) pairUp(field *field, edit Edit) []*blockPair {
	before, after := edit.Before.Items(), edit.After.Items()
	var pairs []*blockPair
	if field.at(d.to).kind == blockListKind {
		for i := range max(len(before), len(after)) {
			pairs = append(pairs, nested(field, edit, i, itemAt(before, i), itemAt(after, i)))
		}
		return pairs
	}
	equal := func(a, b Value) bool { return len(d.block(nested(field, edit, 0, a, b))) == 0 }
	for i, old := range before {
		if !slices.ContainsFunc(after, func(block Value) bool { return equal(old, block) }) {
			pairs = append(pairs, nested(field, edit, i, old, Value{}))
		}
	}
	for i, block := range after {
		if !slices.ContainsFunc(before, func(old Value) bool { return equal(old, block) }) {
			pairs = append(pairs, nested(field, edit, i, Value{}, block))
		}
	}
	return pairs
}

// cloudMadeBlock compares a block that is now written with the one that the cloud may have made in its place.
func (d differ) cloudMadeBlock(field *field, edit Edit) []Difference {
	if edit.After.Unset() || field.hides(d.to, edit) {
		return nil
	}
	pair := nested(field, edit, 0, Value{}, edit.After.Items()[0])
	pair.origin = cloudMade
	return d.block(pair)
}

func nested(field *field, edit Edit, position int, before, after Value) *blockPair {
	pair := &blockPair{field: field, path: append(slices.Clip(edit.Path), strconv.Itoa(position)), before: before, after: after, parent: edit.around}
	if before.Null() {
		pair.origin = added
	}
	return pair
}

func itemAt(items []Value, position int) Value {
	if position < len(items) {
		return items[position]
	}
	return Value{}
}
