package unreadkey

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

func (d *demands) addName(need demand, name *hclsyntax.ScopeTraversalExpr) {
	source, unfolds := need.Unfold()
	need = need.to(source)
	switch kind, variable, _ := strings.Cut(source.Address, "."); {
	case !unfolds:
		d.use(need.Scope.Bound(name.Traversal.RootName()).Collection)
	case source.KeyOf != nil:
		// A set's keys are its members.
		if source.KeyOf.Kind != eval.CountIndex && eval.Raw(source.KeyOf.Collection.Evaluate()).Type().IsSetType() {
			d.addShared(demand{}.at(source.KeyOf.Collection, eval.AnyElement))
		}
	case source.Address == "":
		need.Path[0] = d.elements[source.Path[0].Of]
		d.addShared(need)
	case kind == "var":
		if given := d.given.Get(input{need.Scope.Global(), variable}, func() eval.Expr { return written(need.Scope, variable) }); given.Syntax != nil {
			d.addThroughType(need.Scope.Frame().Text.Variable(variable).Type, nil, need.at(given))
		}
	case kind == "module":
		d.addOutputs(need, need.Scope.Frame().Text.Lookup(source.Address))
	default:
		if definition, ok := source.Definition(); ok {
			d.addShared(need.to(definition))
		}
	}
}

// written is a variable's value as its caller or a tfvars file writes it, or the zero Expr. A default is of no interest.
func written(s *eval.Scope, variable string) eval.Expr {
	if s.Frame().Parent != nil {
		argument, _ := s.Argument(variable)
		return argument
	}
	if !holdsMap(s.ValueAt("var." + variable)) {
		return eval.Expr{} // This spares the parsing of most declarations.
	}
	declared := s.Frame().Text.Variable(variable)
	if assignment := s.Frame().Host().Assignment(variable); assignment != nil && !declared.Secret && assignment != declared.Default {
		return s.Global().Expr(assignment.Expr)
	}
	return eval.Expr{}
}

// holdsMap tells whether a value may have been written as a map with some key, or as a list of those.
func holdsMap(value cty.Value) bool {
	items, _ := eval.ValueOf(value).Items()
	keys, _ := eval.ValueOf(value).Keys()
	return len(keys) > 0 || value.Type().IsObjectType() || slices.ContainsFunc(items, func(item eval.Value) bool { return item.Keyed() || holdsMap(eval.Raw(item)) })
}

// addThroughType restates a demand on a variable as demands on what it is given. An object type drops
// the attributes that it does not declare, so even the whole value reads only the declared ones.
func (d *demands) addThroughType(kind cty.Type, before eval.Path, need demand) {
	switch inner, needed := need.inElement(); {
	case needed && kind.IsObjectType() && !need.onlyOfList():
		for name, attribute := range kind.AttributeTypes() {
			if !need.first().Known || need.first().Name == name {
				d.addThroughType(attribute, append(slices.Clip(before), eval.StepNamed(name)), inner)
			}
		}
	case needed && kind.IsCollectionType() && !kind.ElementType().IsPrimitiveType():
		d.addThroughType(kind.ElementType(), append(slices.Clip(before), need.first()), inner)
	default:
		need.Part, need.ofEntry = need.At(need.Expr, before...), true
		d.addShared(need)
	}
}

func (d *demands) addOutputs(need demand, call *tfsyntax.Block) {
	needed := call != nil
	if needed && call.Repetition() != nil {
		need, needed = need.inElement()
	}
	if !needed {
		return
	}
	inner, _ := need.inElement()
	// A call that nothing has expanded leads to no pool, and whoever asks takes its arguments as read whole.
	for _, called := range need.Scope.Frame().Expanded(call) {
		for _, block := range called.Text.Blocks("output") {
			if value := block.Argument("value"); value != nil && (!need.first().Known || need.first().Name == block.Name()) {
				d.addShared(inner.at(need.Scope.Into(called).Expr(value.Expr)))
			}
		}
	}
}
