package deployed

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// shownPlanParts is what show -json prints only for a plan.
type shownPlanParts struct {
	PlannedValues *struct{} `json:"planned_values"`
	PriorState    *struct {
		Values shownValues `json:"values"`
	} `json:"prior_state"`
	Changes   []resourceChange `json:"resource_changes"`
	Variables map[string]struct {
		Value json.RawMessage `json:"value"`
	} `json:"variables"`
}

func (p shownPlanParts) isPlan() bool {
	return p.PlannedValues != nil || p.PriorState != nil || p.Changes != nil
}

type resourceChange struct {
	heading
	Address  string      `json:"address"`
	Previous string      `json:"previous_address"`
	Module   string      `json:"module_address"`
	Deposed  string      `json:"deposed"`
	Reason   Reason      `json:"action_reason"`
	Change   shownChange `json:"change"`
}

type shownChange struct {
	Actions         []string        `json:"actions"`
	Importing       *struct{}       `json:"importing"`
	ReplacePaths    [][]decoded     `json:"replace_paths"`
	Before          json.RawMessage `json:"before"`
	After           json.RawMessage `json:"after"`
	AfterUnknown    json.RawMessage `json:"after_unknown"`
	BeforeSensitive json.RawMessage `json:"before_sensitive"`
	AfterSensitive  json.RawMessage `json:"after_sensitive"`
}

// plan undoes the moves and the imports that a plan's prior state has made already, the wrong ones too.
func (r *reader) plan(plan shownPlanParts) error {
	r.Witness, r.Variables = ByPlan, map[string]cty.Value{}
	for name, variable := range plan.Variables {
		r.Variables[name] = valueOf(treeOf(variable.Value))
	}
	if plan.PriorState != nil {
		if err := r.shownModule(plan.PriorState.Values.Root); err != nil {
			return err
		}
	}
	objects := map[string]*Object{}
	for _, object := range r.State.Objects {
		objects[object.Address.String()] = object
	}
	for _, shown := range plan.Changes {
		if err := r.noteModuleOf(shown); err != nil {
			return err
		}
		words := strings.Join(shown.Change.Actions, " ")
		if !r.wants(shown.heading) || shown.Deposed != "" || words == "no-op" && shown.Previous == "" && shown.Change.Importing == nil {
			continue
		}
		address, ok := ParseAddress(shown.Address)
		previous, wasOK := ParseAddress(cmp.Or(shown.Previous, shown.Address))
		if !ok || !wasOK || words == "" {
			return Unrecognized
		}
		if object := objects[address.String()]; object != nil && shown.Change.Importing != nil {
			object.Address = nil
		} else if object != nil {
			object.Address = previous
		}
		if action, acts := actions[words]; acts {
			change := changeOf(shown.Change)
			change.Address, change.Previous, change.Action, change.Reason = address, previous, action, shown.Reason
			r.Changes = append(r.Changes, change)
		}
	}
	r.State.Objects = slices.DeleteFunc(r.State.Objects, func(object *Object) bool { return object.Address == nil })
	return nil
}

// noteModuleOf records the module in which the state has a resource.
func (r *reader) noteModuleOf(shown resourceChange) error {
	if words := strings.Join(shown.Change.Actions, " "); words == "create" || words == "read" {
		return nil
	}
	if shown.Previous != "" {
		if previous, ok := ParseAddress(shown.Previous); ok {
			return r.noteModule(previous[:len(previous)-1].String())
		}
	}
	return r.noteModule(shown.Module)
}

// actions goes by a change's list of actions. It lacks those that leave the object as it runs.
var actions = map[string]Action{
	"create": Create, "delete": Delete, "update": Update, "delete create": DestroyThenCreate, "create delete": CreateThenDestroy,
	"forget create": ForgetAndCreate, "create forget": ForgetAndCreate,
}

// changeOf reads a planned change. What is sensitive on either side is hidden on both, as in Terraform's own
// rendering.
func changeOf(shown shownChange) *Change {
	before, after, unknown := treeOf(shown.Before), treeOf(shown.After), treeOf(shown.AfterUnknown)
	wasSecret, isSecret := treeOf(shown.BeforeSensitive), treeOf(shown.AfterSensitive)
	change := &Change{Unknown: differences(nil, nil, nil, unknown)}
	for _, path := range differences(nil, before, after, unknown) {
		change.Changed = append(change.Changed, outsideSecrets(path, wasSecret, isSecret))
	}
	for _, steps := range shown.ReplacePaths {
		var path Path
		for _, step := range steps {
			path = append(path, fmt.Sprint(step))
		}
		if len(path) > 0 {
			change.Forcing = append(change.Forcing, outsideSecrets(path, wasSecret, isSecret))
		}
	}
	change.Before, change.After = eval.ValueOf(valueOf(before, wasSecret, isSecret)), eval.ValueOf(valueOf(after, wasSecret, isSecret, unknown))
	return change
}

// outsideSecrets ends a path where it enters a sensitive value, whose keys are secret too.
func outsideSecrets(path Path, wasSecret, isSecret decoded) Path {
	for i, step := range path {
		wasSecret, isSecret = child(wasSecret, step), child(isSecret, step)
		if wasSecret == true || isSecret == true {
			return path[:i+1]
		}
	}
	return path
}
