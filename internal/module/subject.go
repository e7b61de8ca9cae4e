package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/trail"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Subject is something that a finding is about: an argument, a block or a Spot.
type Subject interface {
	// Place is where it is written.
	Place() hcl.Range
	site() site
}

// site is what the functions below need to know of a Subject.
type site struct {
	scope   *eval.Scope
	value   Argument     // It is the argument whose value brings the subject about, written or not.
	trail   *trail.Trail // It stands in for the value's, where the subject is a part of one.
	isValue bool
}

// Place is the whole argument, or its block's header where it is not written.
func (a Argument) Place() hcl.Range {
	if !a.Written() {
		return a.block.Place()
	}
	return a.syntax.SrcRange
}

func (a Argument) site() site { return site{scope: a.block.scope, value: a, isValue: true} }

func (b *Block) site() site { return site{scope: b.scope, value: b.ForEach()} }

// Switch is the input that keeps a dynamic block from existing, as a subject: var.surge in
// for_each = var.surge == null ? [] : [1]. It is the for_each itself where no input in it is off.
func (b *Block) Switch() Argument {
	forEach := b.ForEach()
	var off []Expr
	forEach.Walk(func(part Expr) bool {
		if _, named := part.Node().(*hclsyntax.ScopeTraversalExpr); named {
			if value := part.Evaluate(); value.Or("").Is("").Yes() || value.Empty() || value.False().Yes() || eval.Fails(part) {
				off = append(off, part)
			}
		}
		return true
	})
	if len(off) > 0 {
		forEach.Expr, forEach.Value = off[0], off[0].Evaluate()
	}
	return forEach
}

// Holding narrows a finding to the key of a map, the item of a list or the piece of a string that is at fault.
func (a Argument) Holding(culprit string) Argument {
	a.culprit = culprit
	return a
}

// Spot is a range in a module's text that is no whole argument or block, such as an entry of ignore_changes.
type Spot struct {
	at    hcl.Range
	scope *eval.Scope
	trail *trail.Trail
}

// TypedAt is the end of a trail, as a subject of the block.
func (b *Block) TypedAt(way trail.Trail) Spot { return Spot{way.Typed.At, b.scope, &way} }

// At is a range in the block's module.
func (b *Block) At(at hcl.Range) Spot { return Spot{at: at, scope: b.scope} }

// At is a range in the module's folder, outside any of its blocks.
func (m *Module) At(at hcl.Range) Spot { return Spot{at: at, scope: m.frame.Scope(nil)} }

// Place is the range.
func (s Spot) Place() hcl.Range { return s.at }

func (s Spot) site() site { return site{scope: s.scope, trail: s.trail, isValue: s.trail != nil} }

// Origin is what it takes to place a finding about a Subject.
type Origin struct {
	trail.Trail
	// Frame is the module instance that holds the subject.
	Frame *eval.Frame
	// Owner is the top-level block that holds it.
	Owner *tfsyntax.Block
	// Emptied is the innermost module in which the subject's block has no instance with the present inputs.
	Emptied *eval.Frame
	// IsValue tells an argument from a block, whose trail is that of its for_each.
	IsValue bool
	// Null is true for an argument without a value.
	Null bool
}

type trailKey struct {
	value   Expr
	culprit string
}

// trail is the way by which the value comes. It is kept, since the findings of all pools of a block may be about
// one value, such as its count.
func (a Argument) trail() trail.Trail {
	return eval.Once(a.Scope.Frame(), trailKey{a.Expr, a.culprit}, func() trail.Trail {
		found := trail.Of(a.Expr, a.syntax, a.culprit)
		found.Way = slices.Clip(append(found.Way, trail.Crossings(a.Expr)...))
		return found
	})
}

// OriginOf traces a subject's value back to where it is typed.
func OriginOf(subject Subject) Origin {
	at := subject.site()
	origin := Origin{Frame: at.scope.Frame(), Owner: at.scope.Owner(), Emptied: at.scope.Emptied(), IsValue: at.isValue}
	if value := at.value; at.trail != nil {
		origin.Trail = *at.trail
	} else if value.Written() {
		origin.Null, origin.Trail = value.Null(), value.trail()
	}
	origin.Way = append(origin.Way, subject.Place())
	for frame := origin.Frame; frame.Parent != nil; frame = frame.Parent {
		origin.Way = append(origin.Way, frame.Call.Syntax.DefRange())
	}
	return origin
}

// DefaultsBehind lists the variables of the linted folder on which the subjects depend, and that have their defaults.
func DefaultsBehind(subjects ...Subject) []string {
	var names []string
	for _, subject := range subjects {
		value := subject.site().value
		if !value.Written() {
			continue
		}
		deployment := value.Module().tree.Deployment
		for _, input := range may.DependenciesOf(value.Expr).Variables() {
			declared := deployment.Text.Variable(input.Variable())
			if input.OfRoot() && declared.Default != nil && deployment.Input("var."+input.Variable()).RawEquals(declared.DefaultValue()) {
				names = append(names, input.Variable())
			}
		}
	}
	return names
}
