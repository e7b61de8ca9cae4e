package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Value is what an expression evaluates to. It converts as Terraform does for a provider, so "3" is
// a number and "true" a bool. It never holds anything sensitive.
type Value struct{ raw cty.Value }

var null = cty.NullVal(cty.DynamicPseudoType)

// ValueOf wraps a value that holds no marks.
func ValueOf(raw cty.Value) Value { return Value{raw} }

// Raw is the value as cty has it.
func Raw(v Value) cty.Value { return v.raw }

// Known tells whether the value itself is known; its items may still be unknown.
func (v Value) Known() bool { return v.raw.IsKnown() }

// Null tells whether the value is known to be null.
func (v Value) Null() bool { return v.raw.IsNull() }

// Or replaces null with a provider's default.
func (v Value) Or(fallback string) Value {
	if v.Null() {
		return Value{cty.StringVal(fallback)}
	}
	return v
}

func (v Value) as(kind cty.Type) (cty.Value, bool) {
	if !v.Known() || v.Null() {
		return cty.NilVal, false
	}
	if v.raw.Type() == kind {
		return v.raw, true
	}
	converted, err := convert.Convert(v.raw, kind)
	return converted, err == nil
}

// Text is the value as a string, if it is known and not null.
func (v Value) Text() (string, bool) { return tfsyntax.Text(v.raw) }

// TextOr is the value as a string, or a fallback where it is null or unknown.
func (v Value) TextOr(fallback string) string {
	if text, known := v.Text(); known {
		return text
	}
	return fallback
}

// IsString tells a string from a number or a bool, which Text converts.
func (v Value) IsString() bool { return v.raw.Type() == cty.String }

// Number is the value as a number, if it is known and not null.
func (v Value) Number() (float64, bool) {
	if number, ok := v.as(cty.Number); ok {
		float, _ := number.AsBigFloat().Float64()
		return float, true
	}
	return 0, false
}

// test answers no for null, and unknown where the value could not be read.
func (v Value) test(readable, holds bool) Answer {
	if readable || v.Null() {
		return Known(readable && holds)
	}
	return Unknown
}

// True answers no for null, as for false.
func (v Value) True() Answer {
	value, ok := v.as(cty.Bool)
	return v.test(ok, ok && value.True())
}

// False answers no for null, as for true.
func (v Value) False() Answer {
	value, ok := v.as(cty.Bool)
	return v.test(ok, ok && value.False())
}

// Is tells whether the value is one of some strings.
func (v Value) Is(options ...string) Answer {
	text, ok := v.Text()
	return v.test(ok, slices.Contains(options, text))
}

// Equals tells whether the value is a number.
func (v Value) Equals(other float64) Answer {
	number, ok := v.Number()
	return v.test(ok, number == other)
}

// Above tells whether the value is a number greater than another. It answers no for null.
func (v Value) Above(limit float64) Answer {
	number, ok := v.Number()
	return v.test(ok, number > limit)
}
