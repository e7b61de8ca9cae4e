package change

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// Diff lists what the provider is sure to see as a change between two sides, with updates in place.
// The release after the edit decides the effects.
func (t *Table) Diff(before, after Side) []Difference {
	d := differ{from: t.release(before.Release), to: t.release(after.Release), deployed: before.Deployed}
	if d.from == d.to && before.Deployed == after.Deployed && eval.Raw(before.Values).RawEquals(eval.Raw(after.Values)) {
		return nil
	}
	resource := &blockPair{field: t.root, before: Value{before.Values}, after: Value{after.Values}}
	// A module need not state its releases, but the names that it drops can show an upgrade too.
	d.entersTable = releaseOf(before.Release) < t.oldest && releaseOf(after.Release) >= t.oldest ||
		!before.Deployed && dropsUnknownName(resource.field, resource.before, resource.after)
	return d.block(resource)
}

// terraformsOwn is the arguments and blocks that a resource has beside those of its schema.
var terraformsOwn = []string{"connection", "count", "depends_on", "for_each", "lifecycle", "provider", "provisioner", "timeouts"}

// dropsUnknownName tells whether an edit removes an argument or a block that no release in the table has.
func dropsUnknownName(block *field, before, after Value) bool {
	names, _ := before.Keys()
	return slices.ContainsFunc(names, func(name string) bool {
		known := block.child(name)
		if known == nil {
			return !after.Has(name) && !slices.Contains(terraformsOwn, name)
		}
		return len(known.children) > 0 && dropsUnknownName(known, itemAt(before.At(name).Items(), 0), itemAt(after.At(name).Items(), 0))
	})
}

// differ follows the diff of the providers' plugin SDK.
type differ struct {
	from, to Release
	deployed bool // The side before comes from a state or a plan.
	// entersTable says that the edit upgrades from a release before the table, whose names, defaults and spellings are unknown.
	entersTable bool
}

// origin says where the block before an edit comes from.
type origin uint8

const (
	given     origin = iota // The side has it.
	cloudMade               // It is computed and was not written, so the cloud may have made it.
	added                   // It did not exist.
)

// blockPair is one block on both sides. The resource is the outermost. A side that lacks it is null.
type blockPair struct {
	field         *field
	path          Path
	before, after Value
	origin        origin
	parent        *blockPair
}

// having finds the nearest block, from this one outwards, whose schema has a name. Else it gives the resource.
func (p *blockPair) having(name string) *blockPair {
	for p.parent != nil && p.field.child(name) == nil {
		p = p.parent
	}
	return p
}

func (d differ) block(pair *blockPair) []Difference {
	var differences []Difference
	for _, field := range pair.field.children {
		// While a release has both names of an argument, they are compared as one.
		if field.at(d.to) != nil && (field.successor == nil || field.successor.at(d.to) == nil) {
			differences = append(differences, d.field(pair, field)...)
		}
	}
	return differences
}

func (d differ) field(pair *blockPair, field *field) []Difference {
	facts := field.at(d.to)
	oldName, before := written(pair.before, field, d.from)
	newName, after := written(pair.after, field, d.to)
	if oldName == nil || !before.Known() || !after.Known() || d.deployed && pair.origin == given && !pair.before.Has(oldName.name) {
		return nil
	}
	if d.entersTable && (before.Unset() || after.Null() || before.Text() != "" && strings.EqualFold(before.Text(), after.Text())) {
		return nil
	}
	old := oldName.at(d.from)
	edit := Edit{Path: append(slices.Clip(pair.path), newName.name), Before: before, After: after, Deployed: d.deployed, around: pair}
	if facts.computed && leavesToCloud(after, facts) {
		if field.replacesIfLeftOut(d.to, edit) {
			return []Difference{{Path: edit.Path, Before: before.Value, After: after.Value, Effect: Replaces}}
		}
		return nil
	}
	byUpgrade := after.Null() && (before.Null() || d.deployed) && (old.preset != facts.preset || old.computed != facts.computed)
	if after.Null() {
		edit.After = facts.defaultValue()
	}

	switch {
	case pair.origin == added:
	case d.deployed:
		// A refresh may fill in the default where the state has nothing.
		if facts.preset != "" && before.Text() == "" && edit.After.Text() == facts.defaultValue().Text() {
			return nil
		}
	case old.computed && (leavesToCloud(before, old) || before.Unset() && old.kind != boolKind), old.required && pair.origin == cloudMade:
		usual, isNoted := field.usual(d.from, edit)
		if !isNoted && facts.isBlock() {
			return d.cloudMadeBlock(field, edit)
		}
		edit.Before = usual.as(facts.kind)
	case before.Null():
		edit.Before = old.defaultValue()
	}

	differences := d.compare(field, edit)
	for i := range differences {
		differences[i].ByUpgrade = differences[i].ByUpgrade || byUpgrade
	}
	return differences
}

// written reads an argument under whichever of its names a release has and a block uses.
// The name is nil if the release has neither.
func written(block Value, argument *field, at Release) (name *field, value Value) {
	for _, candidate := range []*field{argument, argument.former, argument.successor} {
		if candidate == nil || candidate.at(at) == nil {
			continue
		}
		found := block.At(candidate.name).as(candidate.at(at).kind)
		if name == nil || value.Null() && block.Has(candidate.name) || value.Unset() && !found.Unset() {
			name, value = candidate, found
		}
	}
	return name, value
}

// leavesToCloud tells whether a computed argument counts as not written. An empty list or map is written.
func leavesToCloud(value Value, facts *facts) bool {
	return value.Null() || value.Unset() && (facts.kind == stringKind || facts.isBlock())
}

func (d differ) compare(field *field, edit Edit) []Difference {
	if !edit.Before.Known() || edit.Before.Unset() && edit.After.Unset() {
		return nil
	}
	switch kind := field.at(d.to).kind; kind {
	case blockListKind, blockSetKind:
		return d.blocks(field, edit)
	case mapKind:
		return d.entries(field, edit)
	case listKind, setKind:
		if !itemsDiffer(edit.Before.Texts(), edit.After.Texts(), kind) {
			return nil
		}
	default:
		if edit.Before.Text() == edit.After.Text() {
			return nil
		}
	}
	return d.unlessHidden(field, edit)
}

func (d differ) entries(field *field, whole Edit) []Difference {
	oldKeys, _ := whole.Before.Keys()
	newKeys, _ := whole.After.Keys()
	var differences []Difference
	for _, key := range sortedSet(append(oldKeys, newKeys...)) {
		edit := whole
		edit.Path = append(slices.Clip(whole.Path), key)
		edit.Before, edit.After = whole.Before.At(key).as(stringKind), whole.After.At(key).as(stringKind)
		if edit.Before.Known() && edit.After.Known() && edit.Before.Text() != edit.After.Text() {
			differences = append(differences, d.unlessHidden(field, edit)...)
		}
	}
	return differences
}

// itemsDiffer is false if any item is unknown or null, as a provider may drop it or take it for another.
func itemsDiffer(before, after []string, kind kind) bool {
	if kind == setKind {
		before, after = sortedSet(before), sortedSet(after)
	}
	return !slices.Contains(before, "") && !slices.Contains(after, "") && !slices.Equal(before, after)
}

func sortedSet(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

func (d differ) unlessHidden(field *field, edit Edit) []Difference {
	if field.hides(d.to, edit) {
		return nil
	}
	return []Difference{d.difference(field, edit)}
}

func (d differ) difference(field *field, edit Edit) Difference {
	difference := Difference{Path: edit.Path, Before: edit.Before.Value, After: edit.After.Value}
	difference.Effect, difference.InPlaceFrom = field.classify(d.to, &edit)
	if field.at(d.to).sensitive {
		difference.Before, difference.After = Unknown.Value, Unknown.Value
	}
	return difference
}
