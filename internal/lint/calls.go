package lint

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// reportAtCall emits the findings of a called module. tflint shows one only if its range names a
// variable that the caller passed, and shows it at that argument. Fixes never run here.
func (run *inspection) reportAtCall(host *host, findings []*Finding) error {
	type shown struct {
		rule, message string
		place         hcl.Range
	}
	for _, finding := range findings {
		cause, ok := passedCause(host, finding)
		if !ok {
			continue
		}
		message := fmt.Sprintf("In %s: %s", host.path, finding.message)
		if _, again := run.shownAtCalls.LoadOrStore(shown{finding.rule.Name, message, finding.place()}, true); again {
			continue
		}
		if err := emit(host.runner, finding, message, cause.Range(), false); err != nil {
			return err
		}
	}
	return nil
}

// passedCause is the most direct variable behind a finding that the caller has set.
func passedCause(host *host, finding *Finding) (module.Input, bool) {
	for _, subject := range finding.subjects {
		for _, cause := range subject.Causes() {
			if passed(host, cause.Variable()) {
				return cause, true
			}
		}
	}
	return module.Input{}, false
}

// passed reads the call where the root module makes it. tflint shows no call further down, so there
// a variable counts as passed when it does not have its default.
func passed(host *host, variable string) bool {
	if call, ok := host.module.Caller(); ok {
		return call.Syntax().Body.Attributes[variable] != nil
	}
	return !host.module.HasDefaultValue(variable)
}
