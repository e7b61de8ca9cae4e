package deployed

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// decoded is a tree as encoding/json gives it: nil, a bool, a number, a string, or a slice or a map of
// such trees. The attributes of a resource have no Go type, since only its provider knows their schema.
type decoded = any

// decode keeps numbers as they are spelled.
func decode[T any](encoded []byte, target *T) error {
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	return decoder.Decode(target)
}

// treeOf decodes a part of a valid file. An absent one is nil.
func treeOf(encoded json.RawMessage) (tree decoded) {
	_ = decode(encoded, &tree)
	return tree
}

// valueOf makes tuples of arrays, and objects of maps, since only the provider knows the real types. The parts that any
// of the masks marks are unknown. A mask has the shape of the value, with true at each marked part.
func valueOf(tree decoded, masks ...decoded) cty.Value {
	if slices.Contains(masks, true) {
		return cty.DynamicVal
	}
	inside := func(step string) (inner []decoded) {
		for _, mask := range masks {
			if part := child(mask, step); part != nil {
				inner = append(inner, part)
			}
		}
		return inner
	}
	switch tree := tree.(type) {
	case nil:
		return cty.NullVal(cty.DynamicPseudoType)
	case string:
		return cty.StringVal(tree)
	case bool:
		return cty.BoolVal(tree)
	case json.Number:
		// Printing or comparing a number such as 1e999999999 would take for ever.
		if float, err := tree.Float64(); err == nil && float == 0 {
			return cty.Zero
		} else if number, unparsed := cty.ParseNumberVal(tree.String()); err == nil && unparsed == nil {
			return number
		}
	case []decoded:
		items := make([]cty.Value, len(tree))
		for i, item := range tree {
			items[i] = valueOf(item, inside(strconv.Itoa(i))...)
		}
		return cty.TupleVal(items)
	case map[string]decoded:
		attributes := make(map[string]cty.Value, len(tree))
		for name, attribute := range tree {
			attributes[name] = valueOf(attribute, inside(name)...)
		}
		for _, name := range stepsInto(masks...) {
			if slices.Contains(inside(name), true) { // A plan leaves out an attribute that is not known yet.
				attributes[name] = cty.DynamicVal
			}
		}
		return cty.ObjectVal(attributes)
	}
	return cty.DynamicVal
}

// differences lists the innermost paths at which a plan changes a value, or leaves it unknown.
func differences(at Path, before, after, unknown decoded) []Path {
	if unknown == true {
		return []Path{at}
	}
	var found []Path
	for _, step := range stepsInto(before, after, unknown) {
		found = append(found, differences(append(slices.Clip(at), step), child(before, step), child(after, step), child(unknown, step))...)
	}
	if len(found) == 0 && outline(before) != outline(after) {
		return []Path{at}
	}
	return found
}

// outline is what a value has apart from its parts: a scalar, or the length of a list. It is nil for all that a provider
// takes for nothing.
func outline(tree decoded) decoded {
	list, isList := tree.([]decoded)
	switch _, isMap := tree.(map[string]decoded); {
	case len(list) > 0:
		return len(list)
	case isList, isMap, tree == false, tree == "", tree == json.Number("0"):
		return nil
	}
	return tree
}

// child is the part at a name or a position. It is nil where there is none.
func child(tree decoded, step string) decoded {
	switch tree := tree.(type) {
	case map[string]decoded:
		return tree[step]
	case []decoded:
		if position, err := strconv.Atoi(step); err == nil && position >= 0 && position < len(tree) {
			return tree[position]
		}
	}
	return nil
}

// stepsInto lists the positions and keys that any of some trees has.
func stepsInto(trees ...decoded) []string {
	var keys, positions []string
	for _, tree := range trees {
		switch tree := tree.(type) {
		case map[string]decoded:
			keys = slices.AppendSeq(keys, maps.Keys(tree))
		case []decoded:
			for len(positions) < len(tree) {
				positions = append(positions, strconv.Itoa(len(positions)))
			}
		}
	}
	slices.Sort(keys)
	return append(positions, slices.Compact(keys)...)
}
