// Command buggy is the plugin with a single rule, which panics.
package main

import "github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"

func main() {
	lint.Serve([]lint.Rule{{
		Name:  "out_of_range",
		Check: func(pass *lint.Pass) { _ = pass.Module.Resources("none")[0] },
	}})
}
