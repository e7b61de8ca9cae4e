package eval

import (
	"slices"
	"strings"
)

// Input is something that a user sets: a variable or a part of one, the workspace, or a constant that
// is given a name as a local or as the argument of a call.
type Input struct {
	Frame *Frame
	Root  string
	Path  Path
}

func (i Input) String() string { return i.Root + i.Path.String() }

// Variable is the name of the variable that holds the input, or "".
func (i Input) Variable() string {
	if name, ok := strings.CutPrefix(i.Root, "var."); ok {
		return name
	}
	return ""
}

// OfRoot tells whether the input is one of the linted folder's own.
func (i Input) OfRoot() bool { return i.Frame.Parent == nil }

// IsWorkspace tells whether the input is terraform.workspace.
func (i Input) IsWorkspace() bool { return i.Root == workspace }

// holds tells whether another input may be this one or a part of it.
func (i Input) holds(part Input) bool {
	return i.Frame == part.Frame && i.Root == part.Root && len(i.Path) <= len(part.Path) && slices.EqualFunc(i.Path, part.Path[:len(i.Path)], Step.mayBe)
}

// Among tells whether a list has this input. Any element of a collection counts as each of them.
func (i Input) Among(others []Input) bool {
	return slices.ContainsFunc(others, func(other Input) bool { return i.holds(other) && other.holds(i) })
}

// IsBeside tells whether this input is a part of the same variable as another.
func (i Input) IsBeside(other Input) bool {
	return len(i.Path) > 0 && i.Frame == other.Frame && i.Root == other.Root
}
