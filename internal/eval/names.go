package eval

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

const workspace = "terraform.workspace"

// ValueAt is what an address stands for. Resources and data sources are unknown.
func (v *view) ValueAt(address string) cty.Value {
	if value, ok := v.values[address]; ok {
		return value
	}
	switch kind, name, _ := strings.Cut(address, "."); {
	case kind == "var":
		return v.named(address, func() cty.Value { return v.world.revise(v.frame, address, v.Given(name)) })
	case address == workspace:
		return v.world.revise(v.frame, address, v.frame.deployment.host.Input(address))
	case kind == "local" && v.frame.Text.Local(name) != nil:
		return v.named(address, func() cty.Value {
			value := Expr{v.frame.Text.Local(name).Expr, v.global}.weighed()
			if v.world.offByLocal {
				value = withoutPlaceholders(value)
			}
			return value
		})
	case address == "path.module":
		return cty.StringVal(v.frame.Text.Dir)
	case address == "path.root":
		return cty.StringVal(".")
	case address == "path.cwd":
		return cty.StringVal(v.frame.deployment.host.WorkingDir())
	}
	return cty.DynamicVal
}

// Given is the value that the host or the caller gives a variable.
func (v *view) Given(name string) cty.Value {
	if v.frame.Parent == nil {
		return v.frame.deployment.host.Input("var." + name)
	}
	declared := v.frame.Text.Variable(name)
	if argument, passed := v.Argument(name); passed {
		value := argument.weighed()
		v.frame.deployment.meter.foresee(functions.ConversionSteps(value))
		return accept(declared, value)
	}
	return declared.DefaultValue()
}

func accept(declared *tfsyntax.Variable, given cty.Value) (value cty.Value) {
	defer functions.UnknownIfRefused(&value)
	return declared.Accept(given)
}

// Argument is the caller's expression for a variable, unless the variable hides it as a secret.
func (v *view) Argument(variable string) (Expr, bool) {
	if v.frame.Parent == nil || v.frame.Call.Argument(variable) == nil {
		return Expr{}, false
	}
	if declared := v.frame.Text.Variable(variable); declared.Secret || declared.Block == nil {
		return Expr{}, false
	}
	if v.caller == nil {
		v.caller = v.frame.caller.in(v.world)
	}
	return Expr{v.frame.Call.Argument(variable).Expr, v.caller}, true
}

// into is a called module as this view's world has it. A hypothetical instance exists only in its own.
func (v *view) into(called *Frame) *view {
	if called.world != v.frame.world {
		return called.world.viewOf(called)
	}
	return v.world.viewOf(called)
}

// output is the expression of one of the module's outputs, unless that is a secret.
func (v *view) output(name string) (Expr, bool) {
	block := v.frame.Text.Lookup("output." + name)
	if block == nil || block.Argument("value") == nil || tfsyntax.IsSecret(block) {
		return Expr{}, false
	}
	return Expr{block.Argument("value").Expr, v.global}, true
}

func (v *view) outputValue(name string) cty.Value {
	return v.named("output."+name, func() cty.Value {
		if output, ok := v.output(name); ok {
			return output.weighed()
		}
		return cty.DynamicVal
	})
}

// outputs evaluates a reference to a module call. Where that names one output, the others are spared.
func (s *Scope) outputs(address string, rest hcl.Traversal) (cty.Value, hcl.Diagnostics) {
	call := s.frame.Text.Lookup(address)
	if call == nil {
		return cty.DynamicVal, nil
	}
	if repetition, repeated := s.Of(call).Repetition(); repeated {
		instances := Value{s.named("instances of "+address, repetition.Collection.weighed)}
		if instances.Empty() {
			return rest.TraverseRel(withoutInstances(call))
		} else if !instances.Known() {
			return cty.DynamicVal, nil
		}
	}
	if len(s.frame.Called(call)) == 0 {
		return cty.DynamicVal, nil
	}
	if call.Repetition() == nil && len(rest) > 0 {
		name, _ := tfsyntax.StepName(rest[0])
		return rest[1:].TraverseRel(s.into(s.frame.Called(call)[0]).outputValue(name))
	}
	return rest.TraverseRel(s.named(address, func() cty.Value { return s.allOutputs(call) }))
}

// withoutInstances is the value of a call that is switched off.
func withoutInstances(call *tfsyntax.Block) cty.Value {
	switch repetition := call.Repetition(); {
	case repetition == nil:
		return null
	case repetition.Name == "count":
		return cty.EmptyTupleVal
	}
	return cty.EmptyObjectVal
}

func (s *Scope) allOutputs(call *tfsyntax.Block) cty.Value {
	frames := s.frame.Called(call)
	objectOf := func(called *Frame) cty.Value {
		if called.Text.Broken() {
			return cty.DynamicVal
		}
		outputs := map[string]cty.Value{}
		for _, block := range called.Text.Blocks("output") {
			outputs[block.Name()] = s.into(called).outputValue(block.Name())
		}
		return cty.ObjectVal(outputs)
	}
	repetition := call.Repetition()
	if repetition == nil {
		return objectOf(frames[0])
	}
	// The frames are those of the frame's own world, and another world may give the call other instances.
	here := Expr{repetition.Expr, s.global}.Evaluate()
	if !frames[0].caller.Key().Known() || s.world != s.frame.world && !here.raw.RawEquals(s.frame.Scope(call).Expr(repetition.Expr).Evaluate().raw) {
		return cty.DynamicVal
	}
	byPosition, byKey := []cty.Value{}, map[string]cty.Value{}
	for _, called := range frames {
		key, _ := called.caller.Key().Text()
		byKey[key] = objectOf(called)
		byPosition = append(byPosition, byKey[key])
	}
	if repetition.Name == "count" {
		return cty.TupleVal(byPosition)
	}
	return cty.ObjectVal(byKey)
}
