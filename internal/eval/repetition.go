package eval

import (
	"math"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Repetition is a count, a for_each or the for_each of a dynamic block.
type Repetition struct {
	Collection Expr
	name       string
	kind       bindingKind
}

// Repetition is the count or for_each of the scope's top-level block. OpenTofu's lifecycle.enabled counts as a
// count of 0 or 1 that gives the instance no key.
func (s *Scope) Repetition() (Repetition, bool) {
	switch written := s.owner.Repetition(); {
	case written == nil:
		return s.enabled()
	case written.Name == "count":
		return Repetition{Expr{written.Expr, s}, "count", CountIndex}, true
	default:
		return Repetition{Expr{written.Expr, s}, "each", EachEntry}, true
	}
}

func (s *Scope) enabled() (Repetition, bool) {
	enabled := s.owner.Lifecycle("enabled")
	if enabled == nil {
		return Repetition{}, false
	}
	// Terms and worlds are kept by their syntax tree, so that has to be the same each time.
	count := Once(s.frame, enabled, func() *hclsyntax.ConditionalExpr {
		return &hclsyntax.ConditionalExpr{
			Condition: enabled.Expr, TrueResult: known(cty.NumberIntVal(1)), FalseResult: known(cty.Zero), SrcRange: enabled.Expr.Range(),
		}
	})
	return Repetition{Collection: s.Expr(count), kind: CountIndex}, true
}

// Dynamic is the for_each of a dynamic block in this scope.
func (s *Scope) Dynamic(block *hclsyntax.Block) Repetition {
	collection := known(cty.DynamicVal)
	if forEach := block.Body.Attributes["for_each"]; forEach != nil {
		collection = forEach.Expr
	}
	return Repetition{Expr{collection, s}, tfsyntax.IteratorName(block), EachEntry}
}

// Instances is the scope of each instance of the top-level block. Where there are none, or they are
// unknown, it gives one hypothetical instance, since most pools of reusable modules are repeated over
// an empty default.
func (s *Scope) Instances() (scopes []*Scope, certain bool) {
	repetition, repeated := s.Repetition()
	if !repeated {
		return []*Scope{s}, true
	}
	if scopes, _ = repetition.Expand(); len(scopes) > 0 {
		return scopes, true
	}
	return []*Scope{repetition.Hypothetical()}, false
}

// AnyInstance is the scope of any one instance of the top-level block.
func (s *Scope) AnyInstance() *Scope {
	if repetition, repeated := s.Repetition(); repeated {
		return repetition.Any()
	}
	return s
}

// InstanceCount is how many instances a count or a for_each gives, if that is known.
func InstanceCount(repeated Value) (float64, bool) {
	if repeated.Iterable() {
		return Value{repeated.raw.Length()}.Number()
	}
	count, ok := repeated.Number()
	return count, ok && count >= 0 && count == math.Trunc(count)
}

// Empty tells whether there is known to be no instance.
func (r Repetition) Empty() bool { return r.Collection.Evaluate().Empty() }

// Expand gives the scope of each instance, and whether they are known.
func (r Repetition) Expand() ([]*Scope, bool) {
	outside, value := r.Collection.Scope, Read(r.Collection)
	count, known := InstanceCount(value)
	if !known || value.Iterable() != (r.kind != CountIndex) {
		return nil, false
	}
	outside.meter().addInstances(outside.owner, count)
	scopes := make([]*Scope, 0, int(count))
	add := func(key, element cty.Value) {
		scopes = append(scopes, outside.with(Binding{name: r.name, Kind: r.kind, Collection: r.Collection, key: key, value: element, ofSet: value.raw.Type().IsSetType()}))
	}
	if r.kind == CountIndex {
		for index := range int64(count) {
			add(cty.NumberIntVal(index), cty.DynamicVal)
		}
		return scopes, true
	}
	for key, element := range value.raw.Elements() {
		add(key, element)
	}
	return scopes, true
}

// Any is the scope of any one instance, with the present inputs.
func (r Repetition) Any() *Scope {
	return r.Collection.Scope.withAny(r.name, r.kind, r.Collection, noTerm)
}

// Hypothetical is the scope of any one instance, in a world where there is one.
func (r Repetition) Hypothetical() *Scope {
	r.Collection = r.Collection.in(worldOfInstance(r.Collection, r.Collection.Scope.terms().anyKey(r.Collection)))
	return r.Any()
}

// maxIterations bounds the scopes in which a computed key is evaluated.
const maxIterations = 20_000

// Iterations lists the scope for each combination of the elements that its loops go over, if those are known.
func (s *Scope) Iterations() ([]*Scope, bool) {
	if s.outer == nil || !s.binding.Hypothetical() {
		return []*Scope{s}, true
	}
	outers, known := s.binding.Collection.Scope.Iterations()
	var all []*Scope
	for _, outside := range outers {
		collection := Expr{s.binding.Collection.Syntax, outside}
		var scopes []*Scope
		if value := collection.Evaluate(); s.binding.Kind != LoopElement {
			var expanded bool
			scopes, expanded = Repetition{collection, s.binding.name, s.binding.Kind}.Expand()
			known = known && expanded
		} else if known = known && value.Iterable(); known {
			loop := &hclsyntax.ForExpr{KeyVar: s.outer.binding.name, ValVar: s.binding.name, CollExpr: collection.Syntax}
			for key, element := range value.raw.Elements() {
				scopes = append(scopes, outside.Iteration(loop, key, element))
			}
		}
		if all = append(all, scopes...); !known || len(all) > maxIterations {
			return nil, false
		}
	}
	return all, known
}
