package pools

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// ReportReserved gives one finding for all keys of an argument that the cloud keeps for itself.
func ReportReserved(pass *lint.Pass, pool Pool, argument module.Argument, keys []string, reserved func(key string) bool) {
	if keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !reserved(key) }); len(keys) > 0 {
		pass.Report(argument, "%s is refused at apply, because %s has reserved keys: %s. Choose other keys, and update whatever reads them.",
			pool, argument.Name(), QuoteAll(keys))
	}
}
