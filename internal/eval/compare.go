package eval

// EqualNow tells whether two expressions are sure to have one value with the present inputs: a known
// one, or an unknown one that both compute in the same way.
func (e Expr) EqualNow(other Expr) bool {
	mine, known := e.Evaluate().Text()
	if theirs, alsoKnown := other.Evaluate().Text(); known && alsoKnown {
		return mine == theirs
	}
	return e.identity() == other.identity()
}

// EqualForAllInputs tells whether two expressions of one block are the same computation, and so are
// equal in each of its instances whatever the module's inputs.
func EqualForAllInputs(e, other Expr) bool {
	return forAllInputs.termOf(Part{Expr: e}) == forAllInputs.termOf(Part{Expr: other})
}

// Constant tells whether the value is known, and the same for every caller and every instance.
func (e Expr) Constant() bool {
	return !e.Scope.terms().varies[forAllInputs.termOf(Part{Expr: e})] && e.Evaluate().Known()
}

// Fingerprint is equal for expressions that compute the same with the present inputs, for use as a map key.
func (e Expr) Fingerprint() int { return int(e.identity()) }

func (e Expr) identity() term { return onceConverted.termOf(Part{Expr: e}) }

// identityAt is the identity of one element of a collection.
func (e Expr) identityAt(key Expr) term {
	return onceConverted.termOf(Part{Expr: e, Path: Path{WrittenKey(key)}})
}
