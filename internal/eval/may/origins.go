package may

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
)

// reach says which inputs a question is about: the present ones, or any.
type reach bool

// These are the two reaches.
const (
	PresentInputs reach = false // A conditional takes only the branches that these allow.
	anyInputs     reach = true
)

// fork lists the ways on from a position at which Follow has stopped, without those that are known not to be taken.
func (c Cursor) fork(reach reach) (options []Cursor, forks bool) {
	conditional, ok := c.Syntax.(*hclsyntax.ConditionalExpr)
	if !ok {
		options, forks = c.Ways()
		if call, ok := c.Syntax.(*hclsyntax.FunctionCallExpr); ok {
			options = possibleArguments(functions.Named(call.Name), options, reach)
		}
		return options, forks
	}
	c.named = nil
	options, _ = c.Ways()
	condition := c.Sub(conditional.Condition)
	if subject, branch, tests := eval.NullTest(condition); tests && len(c.Path) == 0 {
		options[branch].notNull = c.notNull || subject.Fingerprint() == options[branch].Fingerprint()
	}
	if reach == PresentInputs {
		switch outcome := condition.Evaluate().True(); {
		case outcome.Yes():
			return options[:1], true
		case outcome.No():
			return options[1:], true
		}
	}
	return options, true
}

// walk visits each position once, however many ways lead to it.
type walk struct {
	reach  reach
	seen   map[visited]bool
	absent bool // On some way, the part is not there.
}

type visited struct {
	node    hclsyntax.Expression
	frame   *eval.Frame
	path    string
	notNull bool
}

func (w *walk) firstVisit(c Cursor) bool {
	key := visited{c.Syntax, c.Scope.Frame(), c.Path.String(), c.notNull}
	if w.seen[key] {
		return false
	}
	if w.seen == nil {
		w.seen = map[visited]bool{}
	}
	w.seen[key] = true
	return true
}

func (w *walk) origins(c Cursor, found []Cursor) []Cursor {
	defer c.Scope.Enter().Leave()

	c = c.Follow()
	options, forks := c.fork(w.reach)
	if !forks {
		return append(found, c)
	}
	w.absent = w.absent || len(options) == 0
	if w.firstVisit(c) {
		for _, option := range options {
			found = w.origins(option, found)
		}
	}
	return found
}

// origins lists the places where the value may be made.
func origins(e eval.Expr, reach reach) []Cursor { return (&walk{reach: reach}).origins(From(e), nil) }
