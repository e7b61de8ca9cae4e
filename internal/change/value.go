package change

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// Value is a value as the providers' plugin SDK sees it, to which null is "" or an empty list. The zero Value is null.
type Value struct{ eval.Value }

// Unknown is a value of which nothing is known.
var Unknown = Value{eval.ValueOf(cty.DynamicVal)}

// Text makes a scalar, which takes the type of the argument that it is compared for.
func Text(text string) Value { return Value{eval.ValueOf(cty.StringVal(text))} }

// ListOf makes a list of one scalar.
func ListOf(text string) Value {
	return Value{eval.ValueOf(cty.TupleVal([]cty.Value{cty.StringVal(text)}))}
}

// Text spells a known scalar, and is "" for anything else.
func (v Value) Text() string { return v.TextOr("") }

// Is tells whether the value is known, and spelled as one of some texts.
func (v Value) Is(texts ...string) bool { return v.Known() && slices.Contains(texts, v.Text()) }

// MayBe tells whether the value is unknown, or spelled as one of some texts.
func (v Value) MayBe(texts ...string) bool { return !v.Known() || v.Is(texts...) }

// Items lists a known list, set or tuple.
func (v Value) Items() (items []Value) {
	listed, _ := v.Value.Items()
	for _, item := range listed {
		items = append(items, Value{item})
	}
	return items
}

// Texts spells the items.
func (v Value) Texts() (texts []string) {
	for _, item := range v.Items() {
		texts = append(texts, item.Text())
	}
	return texts
}

// At follows a path of names, through the first block of each type.
func (v Value) At(names ...string) Value {
	for _, name := range names {
		if blocks := v.Items(); len(blocks) > 0 {
			v = blocks[0]
		}
		v = Value{v.Value.At(name)}
	}
	return v
}

// as converts the value as Terraform would for an argument of some kind. What it would refuse is unknown.
func (v Value) as(kind kind) Value {
	raw := eval.Raw(v.Value)
	switch wanted, isScalar := scalarTypes[kind]; {
	case v.Null():
		return v
	case isScalar:
		if converted, err := convert.Convert(raw, wanted); err == nil {
			return Value{eval.ValueOf(converted)}
		}
	case v.Iterable() && v.Keyed() == (kind == mapKind) && raw.Length().IsKnown(): // A set that holds an unknown has no known length.
		return v
	}
	return Unknown
}
