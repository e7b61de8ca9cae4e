package deployed

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// State is what a state holds of the resource types that were asked for.
type State struct {
	Objects []*Object
	Modules []Address // These are the module instances that hold anything.
	// ImpliesCallMoves is true where OpenTofu 1.11 or later wrote the state. Unlike Terraform, that moves a
	// module to and from [0] by itself when its call gains or loses count.
	ImpliesCallMoves bool
}

// Object is one deployed instance of a resource.
type Object struct {
	Address Address // It is where the state has the object, before any moved block acts.
	Tainted bool    // The next apply replaces it.
	// Values gives the object's attributes. A nested block is a tuple of objects, and a sensitive part is unknown.
	Values func() eval.Value
}

// Type is the object's resource type.
func (o *Object) Type() string { return o.Address.Last().Type }

// Witness is what tells how things were before the next apply. A greater one knows more.
type Witness uint8

// The witnesses.
const (
	NoWitness Witness = iota
	ByCommit
	ByState
	ByPlan
)

// Snapshot is what a witness says of one deployment.
type Snapshot struct {
	Witness Witness
	State   State // For a plan, it is the state that the plan was made from.

	// Only a plan has the rest.
	Changes   []*Change
	Variables map[string]cty.Value // They tell which deployment it is of. Some may be secret, so none is for a message.
}

// Path leads into an object's values, by names and by positions in decimal.
type Path []string

// Under tells whether the path is another one, or leads through it.
func (p Path) Under(outer Path) bool {
	return len(p) >= len(outer) && slices.Equal(p[:len(outer)], outer)
}

// IsPosition tells a position in a list from a name or a key.
func IsPosition(step string) bool { return step != "" && strings.Trim(step, "0123456789") == "" }

// WithoutPositions is the path's names and keys.
func (p Path) WithoutPositions() Path { return slices.DeleteFunc(slices.Clone(p), IsPosition) }

// Action is what a plan does to an object. One that is only forgotten has none, as it keeps running.
type Action uint8

// The actions.
const (
	Create Action = iota + 1
	Delete
	Update
	DestroyThenCreate
	CreateThenDestroy
	ForgetAndCreate // The old object leaves the state and keeps running, as under lifecycle.destroy = false.
)

// Reason is Terraform's word for why it replaces an object, where no argument forces that.
type Reason string

// The reasons.
const (
	Requested Reason = "replace_by_request"
	Tainted   Reason = "replace_because_tainted"
	Triggered Reason = "replace_by_triggers"
)

// Change is what a plan does to one object.
type Change struct {
	Address  Address // It is where the configuration declared the object when the plan was made.
	Previous Address // It is where the state has the object.
	Action   Action
	Reason   Reason
	Changed  []Path // These are the innermost parts that differ, sensitive ones too.
	Forcing  []Path // These arguments force a replacement.
	Unknown  []Path // These parts of Changed are known only after the apply.

	// These are the deployed and the planned values, in the form of [Object.Values].
	Before, After eval.Value
}
