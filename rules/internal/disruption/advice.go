package disruption

import (
	"cmp"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/changes"
)

const accept = `mark it "# nodepool-intended: WHY".`

// adviceOn says what to do about some causes. usual is for an edit that has no better way.
func adviceOn(c *changes.Change, causes []changes.Cause, usual string) string {
	all := func(test func(changes.Cause) bool) bool {
		return len(causes) > 0 && !slices.ContainsFunc(causes, func(cause changes.Cause) bool { return !test(cause) })
	}
	switch {
	case all(func(cause changes.Cause) bool { return cause.InPlaceFrom != 0 }):
		last := slices.MaxFunc(causes, func(a, b changes.Cause) int { return cmp.Compare(a.InPlaceFrom, b.InPlaceFrom) })
		return "Upgrade to provider " + last.InPlaceFrom.String() + " first, which updates this in place."
	case all(func(cause changes.Cause) bool { return cause.Path[len(cause.Path)-1] == "initial_node_count" }):
		return "Add it to ignore_changes, and resize with node_count."
	case all(func(cause changes.Cause) bool { return cause.ByUpgrade }):
		return "Write it out with its old value."
	case c.Witness != deployed.ByCommit && all(changes.Cause.IsLeftOut):
		return "Set it to the deployed value, or add it to ignore_changes."
	}
	return usual
}
