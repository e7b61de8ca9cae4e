package functions

import (
	"regexp"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

var formatWidth = regexp.MustCompile(`%[^%a-zA-Z]*?(\d{4,})`)

// Growth estimates, before a call, the items or characters in the result of a function that can
// return far more than it was given. It is 0 for all other functions.
func Growth(name string, args []cty.Value) float64 {
	switch {
	case name == "setproduct":
		product := float64(len(args))
		for _, arg := range args {
			product *= extent(arg)
		}
		return product
	case name == "replace" && len(args) == 3:
		return extent(args[0]) * extent(args[2]) / max(extent(args[1]), 1)
	case name == "join" && len(args) > 1:
		return extent(args[0]) * extent(args[1])
	case (name == "format" || name == "formatlist") && len(args) > 0 && isText(args[0]):
		return formatGrowth(args[0].AsString(), args[1:])
	}
	return 0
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
