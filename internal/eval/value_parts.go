package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// At is the part at the end of a path of keys, and of positions in decimal. It is null where a known value has no
// such part, and unknown inside an unknown one.
func (v Value) At(path ...string) Value {
	for _, step := range path {
		switch has := v.Has(step); {
		case !v.Known():
			return Value{cty.DynamicVal}
		case has && v.raw.Type().IsObjectType(): // hcl.Index takes far longer.
			v = Value{v.raw.GetAttr(step)}
		case has || v.Iterable() && v.Ordered():
			part, diags := hcl.Index(v.raw, cty.StringVal(step), nil)
			if diags.HasErrors() {
				return Value{null}
			}
			v = Value{part}
		default:
			return Value{null}
		}
	}
	return v
}

// Unset tells whether the value is null, or what a state holds for an argument that is left out: false, 0, "" or
// an empty collection.
func (v Value) Unset() bool {
	return v.Null() || v.raw.RawEquals(cty.False) || v.raw.RawEquals(cty.StringVal("")) || !v.IsString() && v.Empty()
}

// Iterable tells whether the value is a known list, set, map or object.
func (v Value) Iterable() bool { return v.Known() && !v.Null() && v.raw.CanIterateElements() }

// Keyed tells whether the value is a map or an object.
func (v Value) Keyed() bool { return v.raw.Type().IsMapType() || v.raw.Type().IsObjectType() }

// Ordered tells whether the value is a list or a tuple, whose keys are positions.
func (v Value) Ordered() bool { return v.raw.Type().IsListType() || v.raw.Type().IsTupleType() }

// Items is the items of a known list or set. Each of them may be unknown.
func (v Value) Items() ([]Value, bool) {
	if !v.Iterable() || v.Keyed() {
		return nil, false
	}
	items := make([]Value, 0, v.raw.LengthInt())
	for _, item := range v.raw.Elements() {
		items = append(items, Value{item})
	}
	return items, true
}

// Texts is the known strings of a list, and whether those are all of its items.
func (v Value) Texts() (texts []string, complete bool) {
	items, known := v.Items()
	for _, item := range items {
		if text, ok := item.Text(); ok {
			texts = append(texts, text)
		}
	}
	return texts, known && len(texts) == len(items)
}

// Keys is the sorted keys of a known map. Its values may be unknown.
func (v Value) Keys() ([]string, bool) {
	if !v.Iterable() || !v.Keyed() {
		return nil, false
	}
	keys := make([]string, 0, v.raw.LengthInt())
	for key := range v.raw.Elements() {
		keys = append(keys, key.AsString())
	}
	return keys, true
}

// Empty tells whether the value, as a count or for_each, gives no instance.
func (v Value) Empty() bool {
	return v.Iterable() && v.raw.LengthInt() == 0 || v.Equals(0).Yes()
}

// Has tells whether the value is a known map or object with a key.
func (v Value) Has(key string) bool {
	if !v.Iterable() || !v.Keyed() {
		return false
	}
	if v.raw.Type().IsObjectType() {
		return v.raw.Type().HasAttribute(key)
	}
	return v.raw.HasIndex(cty.StringVal(key)).True()
}
