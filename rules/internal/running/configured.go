package running

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// Configured is a block's arguments as the provider gets them, in the shape that a state has.
func Configured(block *module.Block) module.Value {
	values := map[string]cty.Value{}
	for _, argument := range block.Settings() {
		values[argument.Name()] = eval.Raw(plannedValue(argument))
	}
	for _, name := range block.NestedNames() {
		var nested []cty.Value
		for _, inner := range block.Blocks(name) {
			if inner.Exists().Unknown() {
				values[name] = cty.DynamicVal
			}
			nested = append(nested, eval.Raw(Configured(inner)))
		}
		if _, unknown := values[name]; !unknown && len(nested) > 0 {
			values[name] = cty.TupleVal(nested)
		}
	}
	return eval.ValueOf(cty.ObjectVal(values))
}

// PassedOn lists the attributes that a resource or a data source gives back just as they were written.
var PassedOn = []string{"name", "location", "project", "resource_group_name"}

// longestChain ends references that lead in a circle, which Terraform refuses.
const longestChain = 8

// plannedValue is an argument's value. A plan also knows that of a reference to what another block was given.
func plannedValue(argument module.Argument) module.Value {
	source := argument
	for range longestChain {
		if source.Known() {
			break
		}
		reference, refers := source.Reference()
		if !refers || !slices.Contains(PassedOn, reference.Attribute) {
			return argument.Value
		}
		if source = reference.Instance().Argument(reference.Attribute); source.Null() || source.Ignored() {
			return argument.Value
		}
	}
	return source.Value
}
