// Package must proves what holds for every input of a module and every instance of a block. A safe fix rests on its
// proofs and on nothing else.
//
// It takes the variables of the expression's own module as free, so no answer depends on the values at hand. A walk
// goes back from an expression to its sources, the places where a part of the value is made for some input. It passes
// only the constructs that it lists, and proves nothing of any other. Property tests hold each claim against
// evaluation with other inputs.
package must

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// Proof is the outcome of one of this package's questions, or of several. Nothing else can make one that holds,
// and the zero Proof does not.
type Proof struct{ holds bool }

// Holds tells whether the claim is proved. One that is not may still be true.
func (p Proof) Holds() bool { return p.holds }

// And holds where this proof and all the others do.
func (p Proof) And(others ...Proof) Proof { return Proof{p.holds && !slices.Contains(others, Proof{})} }

// Or holds where this proof or one of the others does.
func (p Proof) Or(others ...Proof) Proof {
	return Proof{p.holds || slices.ContainsFunc(others, Proof.Holds)}
}

type proofKey struct {
	question string
	node     hclsyntax.Expression
}

// prove keeps an answer for all instances of a block, since each proof may look at every entry.
func prove(e eval.Expr, question string, answer func() bool) Proof {
	return eval.Once(e.Scope.Frame(), proofKey{question, e.Syntax}, func() Proof { return Proof{answer()} })
}
