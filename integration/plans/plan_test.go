//go:build plans

package plans

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

type action string

const (
	create  action = "create"
	update  action = "update"
	replace action = "replace"
	destroy action = "destroy"
	forget  action = "forget"
	move    action = "move"
)

const unknown = "(known after apply)"

// plan is the outcome of one tofu plan.
type plan struct {
	err     error
	idle    bool // nothing to apply, not even a move
	changes []*change
}

// change is what a plan does to a resource, or to an output, whose address is output.NAME.
type change struct {
	action     action
	address    string
	attributes map[string]string // new values by path, such as node_config.0.machine_type
	forcedBy   []string          // the paths that force a replacement
	expected   bool              // a step has named it
}

func (c *change) destroys() bool {
	return (c.action == replace || c.action == destroy) && !strings.HasPrefix(c.address, "output.")
}

// causes is the paths that a step may name: for a replacement, only those that force it.
func (c *change) causes() []string {
	if c.action == replace {
		return c.forcedBy
	}
	return slices.Sorted(maps.Keys(c.attributes))
}

func (c *change) String() string {
	text := string(c.action) + " " + c.address
	if c.action == update || c.action == replace {
		for _, path := range c.causes() {
			text += fmt.Sprintf(" %s=%s", path, c.attributes[path])
		}
	}
	return text
}

func (p *plan) String() string {
	text := fmt.Sprintf("the plan has %d changes", len(p.changes))
	for _, c := range p.changes {
		text += "\n  " + c.String()
	}
	return text
}

// find is the change of an address, other than its move, or nil.
func (p *plan) find(address string) *change {
	for _, c := range p.changes {
		if c.address == address && c.action != move {
			return c
		}
	}
	return nil
}

func changesOf(shown *tfjson.Plan) []*change {
	var changes []*change
	add := func(address string, planned *tfjson.Change) {
		if act, acts := actionOf(planned.Actions); acts {
			changes = append(changes, &change{action: act, address: address, attributes: changedAttributes(planned), forcedBy: replacePaths(planned)})
		}
	}
	for _, resource := range shown.ResourceChanges {
		if resource.PreviousAddress != "" {
			changes = append(changes, &change{action: move, address: resource.Address})
		}
		add(resource.Address, resource.Change)
	}
	for _, name := range slices.Sorted(maps.Keys(shown.OutputChanges)) {
		add("output."+name, shown.OutputChanges[name])
	}
	return changes
}

func actionOf(actions tfjson.Actions) (action, bool) {
	switch {
	case actions.NoOp(), actions.Read():
		return "", false
	case actions.Create():
		return create, true
	case actions.Update():
		return update, true
	case actions.Delete():
		return destroy, true
	case actions.Forget():
		return forget, true
	}
	return replace, true
}

func replacePaths(planned *tfjson.Change) []string {
	var paths []string
	for _, path := range planned.ReplacePaths {
		var steps []string
		for _, step := range path.([]any) {
			steps = append(steps, fmt.Sprint(step))
		}
		paths = append(paths, strings.Join(steps, "."))
	}
	return paths
}

func changedAttributes(planned *tfjson.Change) map[string]string {
	before, after := leaves(planned.Before), leaves(planned.After)
	for path, isUnknown := range leaves(planned.AfterUnknown) {
		if isUnknown == "true" {
			after[path] = unknown
		}
	}
	changed := maps.Clone(after)
	for path, old := range before {
		if value, kept := after[path]; !kept {
			changed[path] = "null"
		} else if value == old {
			delete(changed, path)
		}
	}
	return changed
}

// leaves flattens a JSON value. Null and an empty collection have no leaves, so they compare equal.
func leaves(value any) map[string]string {
	flat := map[string]string{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case nil:
		case map[string]any:
			for key, element := range value {
				walk(path+"."+key, element)
			}
		case []any:
			for i, element := range value {
				walk(path+"."+strconv.Itoa(i), element)
			}
		default:
			flat[strings.TrimPrefix(path, ".")] = jsonText(value)
		}
	}
	walk("", value)
	return flat
}

func jsonText(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // it was decoded from JSON
	}
	return string(text)
}
