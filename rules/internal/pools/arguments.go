package pools

import (
	"fmt"
	"strconv"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// KeyOf is equal for arguments that are sure to have one value, in whichever block they stand.
func KeyOf(argument module.Argument) string {
	if text, ok := argument.Text(); ok {
		return strconv.Quote(text)
	}
	if argument.Null() {
		return "null"
	}
	return fmt.Sprintf("#%d", argument.Fingerprint())
}

// IsSet tells whether an argument is set to something other than "", which providers take for
// absent. An unknown value counts, unless the module offers null or "" for it.
func IsSet(argument module.Argument) bool {
	if argument.Known() {
		return argument.Or("").Is("").No()
	}
	return argument.Set().Yes() && !may.Be(argument.Expr, "")
}

// SurelySet tells whether an argument is sure to have a value. An unknown input is not, since a caller who has
// no use for it passes null or "".
func SurelySet(argument module.Argument) bool {
	return IsSet(argument) && (argument.Known() || may.FromObject(argument.Expr))
}

// Exceeds tells whether two numbers are known, and the first is the greater.
func Exceeds(first, second module.Argument) bool {
	limit, known := second.Number()
	return known && first.Above(limit).Yes()
}

// FirstPositive is the first of two arguments if that is above 0, and else the second. Providers send no 0.
func FirstPositive(first, second module.Argument) module.Argument {
	if first.Above(0).Yes() {
		return first
	}
	return second
}
