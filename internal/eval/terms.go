package eval

import (
	"fmt"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// term names a computation. Equal computations get the same number, whatever their layout and the
// locals between, so that comparing two takes no time however large they are.
type term int32

const noTerm term = 0

// terms is the table of a deployment's terms.
type terms struct {
	numbers     map[termKey]term
	varies      map[term]bool // These depend on an input, an instance or an object.
	literals    map[term]bool
	definitions Cache[definitionKey, term]
}

// termKey is a word, or a pair of terms.
type termKey struct {
	word        string
	left, right term
}

type definitionKey struct {
	likeness   likeness
	definition Expr
	path       term
}

func newTerms() terms {
	return terms{numbers: map[termKey]term{}, varies: map[term]bool{}, literals: map[term]bool{}}
}

func (t *terms) intern(key termKey, varies bool) term {
	number, ok := t.numbers[key]
	if !ok {
		number = term(len(t.numbers) + 1)
		t.numbers[key] = number
		if varies {
			t.varies[number] = true
		}
	}
	return number
}

func (t *terms) atom(word string, varies bool) term { return t.intern(termKey{word: word}, varies) }

func (t *terms) pair(left, right term) term {
	return t.intern(termKey{left: left, right: right}, t.varies[left] || t.varies[right])
}

func (t *terms) join(kind string, operands ...term) term {
	whole := t.atom(kind, false)
	for _, operand := range operands {
		whole = t.pair(whole, operand)
	}
	return whole
}

func (t *terms) operation(operator *hclsyntax.Operation, operands ...term) term {
	return t.join(fmt.Sprintf("%p", operator), operands...)
}

func (t *terms) literal(value cty.Value) term {
	text, _ := tfsyntax.Text(value)
	literal := t.atom("literal "+value.Type().FriendlyName()+" "+strconv.FormatBool(value.IsNull())+" "+text, false)
	t.literals[literal] = true
	return literal
}

// key is a known key or position. Terraform converts between the two, so their type plays no part.
func (t *terms) key(name string) term { return t.atom("key "+name, false) }

// anyKey is the key of the element in hand, in a loop over a collection.
func (t *terms) anyKey(collection Expr) term {
	return t.atom(fmt.Sprintf("any key %p %d", collection.Syntax, collection.Scope.frame.id), true)
}

// keyOf is the key of the element that a name stands for.
func (t *terms) keyOf(bound *Binding, r likeness) term {
	switch name, known := (Value{bound.key}).Text(); {
	case bound.identity != noTerm:
		return bound.identity
	case bound.Hypothetical() || r == forAllInputs:
		return t.anyKey(bound.Collection)
	case known:
		return t.key(name)
	}
	return t.atom(fmt.Sprintf("member %p", bound.Collection.Syntax)+bound.value.GoString(), true)
}

// keyBehind is the key of the element from which a loop or a function makes its own element with a key.
// That may be another in each instance of a block, and in each round of a loop around the maker.
func (t *terms) keyBehind(maker Expr, key term) term {
	behind := t.atom(fmt.Sprintf("behind %p %d", maker.Node(), maker.Scope.frame.id), true)
	for s := maker.Scope; s.outer != nil; s = s.outer {
		behind = t.pair(behind, t.keyOf(&s.binding, exactlyNow))
	}
	return t.intern(termKey{left: behind, right: key}, t.varies[key])
}

// keyAt is the key that a step takes.
func (t *terms) keyAt(step Step) term {
	switch {
	case step.key != noTerm:
		return step.key
	case step.Known:
		return t.key(step.Name)
	}
	return t.atom("null key", false)
}

// part is the term for what a path takes from a whole.
func (t *terms) part(whole term, at Path) term {
	for _, step := range at {
		whole = t.join("part", whole, t.keyAt(step))
	}
	return whole
}

// path names some steps. One that is taken may lead further than another with its key.
func (t *terms) path(at Path) (whole term) {
	for _, step := range at {
		whole = t.join(strconv.FormatBool(step.Taken), whole, t.keyAt(step))
	}
	return whole
}
