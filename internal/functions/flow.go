package functions

// Flow says how a function passes on its arguments, or parts of them.
type Flow uint8

const (
	// Computes is a function that makes a new value.
	Computes Flow = iota
	// Converts gives back its argument with the same keys, perhaps as another type.
	Converts
	// FallsBack gives the first of its arguments that does not fail and, if it SkipsBlanks, is not blank.
	FallsBack
	// Indexes gives the element of its first argument that the second one names, or else the third argument.
	Indexes
	// Unwraps gives the one element of its argument, or null if there is none.
	Unwraps
	// Merges gives, under each key, the element of the last argument that has it.
	Merges
	// Picks gives elements of its first argument, under other keys.
	Picks
	// Joins gives the elements of all its arguments, under other keys.
	Joins
	// Zips gives the elements of its second argument, under the keys that the first one lists.
	Zips
	// Flattens gives the elements of lists at any depth. A walk follows only the first two.
	Flattens
	// Combines gives lists that have one element of each argument, at that argument's position.
	Combines
)

// FlowOfAnyType is the Flow that holds for every type of argument. A set that is made into a list gives its members
// positions, in another order than they were written in.
func (f Function) FlowOfAnyType() Flow {
	if f.Flow == Converts && f.Has(GivesList) {
		return Picks
	}
	return f.Flow
}
