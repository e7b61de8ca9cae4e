package functions

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

var formatWidth = regexp.MustCompile(`%[^%a-zA-Z]*?(\d{4,})`)

// Cost is an estimate, made before a call, for the functions whose result or work can be far
// greater than their arguments.
type Cost struct{ Items, Characters, Steps float64 }

var neverConvert = []string{"contains", "element", "flatten", "index", "keys", "length", "lookup", "merge", "one", "reverse", "slice", "values"}

// CostOf estimates a call.
func CostOf(name string, args []cty.Value) Cost {
	var cost Cost
	if table[name] != nil && !slices.Contains(neverConvert, name) {
		cost.Steps = ConversionSteps(args...)
	}
	switch {
	case name == "setproduct":
		cost.Items = float64(len(args))
		for _, arg := range args {
			cost.Items *= extent(arg)
		}
	case name == "distinct" && len(args) == 1:
		cost.Steps += extent(args[0]) * extent(args[0]) / 2
	case name == "replace" && len(args) == 3:
		cost.Characters = extent(args[0]) * extent(args[2]) / max(extent(args[1]), 1)
	case name == "join" && len(args) > 1:
		cost.Characters = extent(args[0]) * extent(args[1])
	case (name == "format" || name == "formatlist") && len(args) > 0 && isText(args[0]):
		cost.Characters = formatGrowth(args[0].AsString(), args[1:])
	}
	return cost
}

// ConversionSteps estimates the search for one type that suits all items of tuples and objects, in
// which cty compares each item with each other.
func ConversionSteps(values ...cty.Value) float64 {
	const comparisonsPerStep = 100
	items := 0.0
	for _, value := range values {
		if value.Type().IsTupleType() || value.Type().IsObjectType() {
			items += extent(value)
		}
	}
	return items * items / comparisonsPerStep
}

func formatGrowth(format string, args []cty.Value) float64 {
	width := float64(len(format))
	for _, match := range formatWidth.FindAllStringSubmatch(format, -1) {
		padding, _ := strconv.ParseFloat(match[1], 64)
		width += padding
	}
	rows := 1.0
	for _, arg := range args {
		if !isText(arg) {
			rows = max(rows, extent(arg))
		}
	}
	return width * rows
}

func isText(value cty.Value) bool {
	return value.IsKnown() && !value.IsNull() && value.Type() == cty.String
}

func extent(value cty.Value) float64 {
	switch {
	case isText(value):
		return float64(len(value.AsString()))
	case value.IsKnown() && !value.IsNull() && value.CanIterateElements():
		return float64(value.LengthInt())
	}
	return 1
}
