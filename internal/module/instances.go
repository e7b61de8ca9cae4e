package module

import (
	"math"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Instances lists the block's instances. Where there are none, or they are unknown, it gives one
// hypothetical instance, since most pools of reusable modules are repeated over an empty default.
func (d *Declaration) Instances() []*Block { return d.instancesIn(d.module.actual) }

func (d *Declaration) instancesIn(w *world) []*Block {
	instances, ok := d.instances[w]
	if ok {
		return instances
	}
	outside := w.scopeOf(d)
	if repetition, repeated := d.repetitionIn(outside); !repeated {
		instances = []*Block{d.block(outside, true)}
	} else {
		scopes, _ := repetition.expand()
		for _, scope := range scopes {
			instances = append(instances, d.block(scope, true))
		}
		if len(scopes) == 0 {
			instances = []*Block{d.block(repetition.hypothetical(), false)}
		}
	}
	if d.instances == nil {
		d.instances = map[*world][]*Block{}
	}
	d.instances[w] = instances
	return instances
}

// MayExistWith tells whether this instance's block can have an instance while another one exists.
func (b *Block) MayExistWith(other *Block) bool {
	if b.certain && other.certain {
		return true
	}
	mine, repeated := b.declaration.repetitionIn(other.scope.world.scopeOf(b.declaration))
	theirs, alsoRepeated := other.declaration.repetitionIn(b.scope.world.scopeOf(other.declaration))
	return !repeated || !alsoRepeated || !mine.collection.Evaluate().Empty() || !theirs.collection.Evaluate().Empty()
}

func (d *Declaration) block(s *scope, certain bool) *Block {
	return &Block{declaration: d, name: d.syntax.Type, syntax: d.syntax, body: d.syntax.Body, scope: s, exists: Yes, certain: certain}
}

// repetition is a count, a for_each or the for_each of a dynamic block.
type repetition struct {
	collection Expr
	name       string
	kind       bindingKind
}

func (d *Declaration) repetitionIn(outside *scope) (repetition, bool) {
	if count := d.syntax.Body.Attributes["count"]; count != nil {
		return repetition{Expr{count.Expr, outside}, "count", countIndex}, true
	}
	if forEach := d.syntax.Body.Attributes["for_each"]; forEach != nil {
		return repetition{Expr{forEach.Expr, outside}, "each", entry}, true
	}
	return repetition{}, false
}

func dynamicRepetition(dynamic *hclsyntax.Block, outside *scope) repetition {
	collection := known(cty.DynamicVal)
	if forEach := dynamic.Body.Attributes["for_each"]; forEach != nil {
		collection = forEach.Expr
	}
	return repetition{Expr{collection, outside}, iteratorName(dynamic), entry}
}

func instanceCount(repeated Value) (float64, bool) {
	if repeated.iterable() {
		return Value{repeated.raw.Length()}.Number()
	}
	count, ok := repeated.Number()
	return count, ok && count >= 0 && count == math.Trunc(count)
}

// expand gives the scope of each instance, and whether they are known.
func (r repetition) expand() ([]*scope, bool) {
	outside, value := r.collection.scope, r.collection.Evaluate()
	count, known := instanceCount(value)
	if !known || value.iterable() != (r.kind == entry) {
		return nil, false
	}
	outside.meter().addInstances(outside.owner, count)
	scopes := make([]*scope, 0, int(count))
	add := func(key, element cty.Value) {
		scopes = append(scopes, outside.with(binding{name: r.name, kind: r.kind, collection: r.collection, key: key, value: element}))
	}
	if r.kind == countIndex {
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

// hypothetical is the scope of any one instance, supposing that there is one.
func (r repetition) hypothetical() *scope {
	collection := r.collection.in(worldOfInstance(r.collection))
	return collection.scope.withAny(r.name, r.kind, collection)
}

// AtMostOne tells whether the text alone rules out a second instance.
func (d *Declaration) AtMostOne() bool {
	repetition := d.Repetition()
	return !repetition.Written() || atMostOne(repetition.Expr)
}

func atMostOne(repetition Expr) bool {
	alternatives, complete := repetition.Alternatives()
	return complete && !slices.ContainsFunc(alternatives, func(alternative Expr) bool {
		if args, ok := alternative.Call("toset", "length"); ok {
			return !atMostOne(args[0])
		}
		if args, ok := alternative.Call("min"); ok {
			return !slices.ContainsFunc(args, atMostOne)
		}
		switch node := alternative.node.(type) {
		case *hclsyntax.TupleConsExpr:
			return len(node.Exprs) > 1
		case *hclsyntax.ObjectConsExpr:
			return len(node.Items) > 1
		}
		_, sign := alternative.Call("signum")
		return !sign && (!alternative.Literal() || !alternative.Evaluate().Above(1).No())
	})
}
