package module

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// step takes an attribute or an element from a value.
type step struct {
	name  string    // the attribute, key or position
	known bool      // false for any element
	at    hcl.Range // where it is written, unless it was computed
	taken bool      // by a loop, so the element exists
}

type path []step

var anyElement = step{}

func stepOf(part hcl.Traverser) step {
	switch part := part.(type) {
	case hcl.TraverseRoot:
		return step{name: part.Name, known: true, at: part.SrcRange}
	case hcl.TraverseAttr:
		return step{name: part.Name, known: true, at: part.SrcRange}
	case hcl.TraverseIndex:
		found := stepTo(Value{part.Key})
		found.at = part.SrcRange
		return found
	}
	return anyElement
}

func stepTo(key Value) step {
	name, known := key.Text()
	return step{name: name, known: known}
}

func pathOf(traversal hcl.Traversal) path {
	steps := make(path, len(traversal))
	for i, part := range traversal {
		steps[i] = stepOf(part)
	}
	return steps
}

func (p path) String() string {
	var text strings.Builder
	for _, step := range p {
		if step.known {
			text.WriteString("[" + strconv.Quote(step.name) + "]")
		} else {
			text.WriteString("[*]")
		}
	}
	return text.String()
}
