//go:build plans

package plans

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

var fixClasses = map[string]lint.FixClass{"safe": lint.SafeFix, "unsafe": lint.UnsafeFix}

// fix runs the rules' fixes, checks what their class promises, and applies the result.
func fix(d *deployment, ts *testscript.TestScript, args []string) {
	class, known := fixClasses[args[0]]
	if !known {
		ts.Fatalf("usage: fix safe|unsafe RULE...")
	}
	d.sync()
	refused := d.refused
	var before *plan
	if class == lint.SafeFix {
		if before = d.plan(ts); before.err != nil && !refused {
			ts.Fatalf("the plan fails before the fix, and no step expects that: %v", before.err)
		}
	}

	d.rewrite(d, ts, class, args[1:])

	after := d.plan(ts)
	if after.err != nil {
		ts.Fatalf("the fixed form does not plan: %v", after.err)
	}
	if before != nil && before.err == nil {
		if err := addedChanges(before, after, refused); err != nil {
			ts.Fatalf("the safe fix adds to the plan: %v", err)
		}
	}
	if slices.ContainsFunc(after.changes, (*change).destroys) {
		ts.Fatalf("the fixed form destroys something; %s", after)
	}
	if err := d.apply(ts); err != nil {
		ts.Fatalf("the fixed form does not apply: %v", err)
	}
	if names := d.deleted(); len(names) > 0 {
		ts.Fatalf("applying the fixed form deleted %q; %s", names, after)
	}
	d.fixed = after
}

// addedChanges lists what a plan does that an earlier one did not. If the earlier one could not be
// applied, its new values never took effect, so the later one may correct them.
func addedChanges(before, after *plan, refused bool) error {
	var added []error
	for _, now := range after.changes {
		was := before.find(now.address)
		switch {
		case now.action == move:
		case was == nil || was.action != now.action && (was.action != replace || now.action != update):
			added = append(added, errors.New(now.String()))
		case refused && now.action == create:
		default:
			for _, path := range slices.Sorted(maps.Keys(now.attributes)) {
				if value, changed := was.attributes[path]; !changed || value != now.attributes[path] && !refused {
					added = append(added, fmt.Errorf("%s %s %s=%s", now.action, now.address, path, now.attributes[path]))
				}
			}
		}
	}
	return errors.Join(added...)
}
