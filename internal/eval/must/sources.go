package must

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// source is a place where a part of a value is made, for some input.
type source struct {
	eval.Part
	passage
}

// passage is what may happen to a value on its way from a source.
type passage struct {
	notNull bool // Something lets no null through.
	orNull  bool // It becomes null where its object has no instance.
	retyped bool // Something may change its type, as from a list to a set.
	parsed  bool // It is read as a number or a bool, so that "01" becomes 1.
}

// made tells whether the source is an expression that makes the whole of the part.
func (s source) made() bool { return s.Address == "" && s.KeyOf == nil && len(s.Path) == 0 }

// isKey tells whether the source is the whole key of an element.
func (s source) isKey() bool { return s.KeyOf != nil && len(s.Path) == 0 }

// lastStep is where the last step of the path is written.
func (s source) lastStep() hcl.Range {
	if len(s.Path) == 0 {
		return hcl.Range{}
	}
	return s.Path[len(s.Path)-1].At()
}

// prover lists the sources of a value for all inputs of its module and all instances of its block.
// It never evaluates anything that varies, and goes only through the constructs that it lists. Any
// other is a source itself, with the rest of the path, and each proof fails on what it does not know.
type prover struct {
	holds func(source) bool
	seen  map[sourceKey]bool
	// needsType fails the proof wherever a type may change. A source cannot show that, since the new
	// type may come from a part that is not asked about.
	needsType bool
}

type sourceKey struct {
	node     hclsyntax.Expression
	path     string
	lastStep hcl.Range
	passage
}

// everySource tells whether a test holds for every source of the value.
func everySource(e eval.Expr, holds func(source) bool) bool {
	return (&prover{holds: holds, seen: map[sourceKey]bool{}}).all(source{Part: eval.Part{Expr: e}})
}

// everyTypedSource is everySource for a test of the type.
func everyTypedSource(e eval.Expr, holds func(source) bool) bool {
	return (&prover{holds: holds, seen: map[sourceKey]bool{}, needsType: true}).all(source{Part: eval.Part{Expr: e}})
}

func (p *prover) all(s source) bool {
	defer s.Scope.Enter().Leave()

	s.Syntax = s.Node()
	key := sourceKey{node: s.Syntax, path: s.Path.String(), lastStep: s.lastStep(), passage: s.passage}
	switch {
	case p.needsType && s.retyped:
		return false
	case s.Address != "" || s.KeyOf != nil:
		return p.holds(s)
	case p.seen[key]:
		return true
	}
	p.seen[key] = true
	options, listed := s.options()
	if !listed {
		return p.holds(s)
	}
	return !slices.ContainsFunc(options, func(option source) bool { return !p.all(option) })
}

// settled takes a local to its definition, and names the first step where no input changes its key.
func settled(part eval.Part) eval.Part {
	if len(part.Path) > 0 && !part.Path[0].Known && part.Path[0].By != nil {
		key := *part.Path[0].By
		if part.Path[0] = eval.AnyElement; key.Constant() {
			part.Path[0] = eval.StepTo(key.Evaluate())
		}
	}
	part, _ = part.Definition()
	return part
}

// from is the sources in some parts, by the same passage.
func (s source) from(parts ...eval.Part) []source {
	sources := make([]source, len(parts))
	for i, part := range parts {
		sources[i] = source{settled(part), s.passage}
	}
	return sources
}

// options lists all that the part may be passed on from. A part that is absent has none: reading it fails.
func (s source) options() (options []source, listed bool) {
	if next, ok := s.Unfold(); ok {
		return s.from(next), true
	}
	switch node := s.Syntax.(type) {
	case *hclsyntax.ConditionalExpr:
		return s.branches(node), true
	case *hclsyntax.FunctionCallExpr:
		options = s.arguments(node)
		return options, len(options) > 0
	case *hclsyntax.LiteralValueExpr:
		return nil, len(s.Path) > 0 && node.Val.IsKnown()
	}
	// A splat wraps what is no list, so it is listed only over a resource, whose instances it gives.
	if _, splat := s.Syntax.(*hclsyntax.SplatExpr); len(s.Path) == 0 || splat && !isSplatOfObject(s.Expr) {
		return nil, false
	}
	elements, listed := s.Elements(eval.WrittenKey)
	return s.from(elements...), listed
}

// branches moves into a conditional. It knows that x is not null in x != null ? x : y, and in its reverse.
func (s source) branches(node *hclsyntax.ConditionalExpr) []source {
	s.retyped = s.retyped || !s.keepsTypeBeside(node.TrueResult, node.FalseResult) && !s.keepsTypeBeside(node.FalseResult, node.TrueResult)
	options := s.from(s.Branches(node)...)
	if subject, branch, tests := eval.NullTest(s.Sub(node.Condition)); tests && len(s.Path) == 0 {
		options[branch].notNull = s.notNull || Equal(subject, options[branch].Expr).holds
	}
	return options
}

// keepsTypeBeside tells whether only the part's own sources decide its type in a conditional. HCL finds
// one type for both branches, and may give it to all their elements: a list beside a set becomes a set.
func (s source) keepsTypeBeside(branch, other hclsyntax.Expression) bool {
	if value, _ := tfsyntax.LiteralValue(other); len(s.Path) == 0 || value.IsNull() || len(s.Path) == 1 && !s.Path[0].Known {
		return true
	}
	return tfsyntax.WrittenEmpty(other) && everyTypedSource(s.Sub(branch), func(whole source) bool {
		declared, ok := whole.Declared()
		return ok && declared.Type.IsCollectionType() && !declared.Type.HasDynamicTypes()
	})
}

// arguments follows a call as the table of functions says, where that covers every input.
func (s source) arguments(call *hclsyntax.FunctionCallExpr) (options []source) {
	function, ofElement := functions.Named(call.Name), len(s.Path) > 0
	if splat, ok := eval.JoinedInstances(s.Expr); ok && !ofElement && isSplatOfObject(splat) {
		return s.from(s.At(splat, eval.AnyElement))
	}
	parts := s.Arguments(call, function.FlowOfAnyType())
	if len(parts) == 0 || function.Flow == functions.Flattens {
		return nil
	}
	switch function.Flow {
	case functions.Indexes:
	case functions.Merges:
		if last := slices.IndexFunc(parts, writesKey); last >= 0 {
			parts = parts[:last+1]
		}
	case functions.FallsBack:
		if function.Has(functions.SkipsBlanks) {
			s.notNull, s.retyped = s.notNull || !ofElement, s.retyped || ofElement
		}
	case functions.Unwraps:
		if s.orNull = s.orNull || !ofElement; !ofElement && !isSplatOfObject(parts[0].Expr) {
			options = s.from(s.At(s.Sub(&hclsyntax.LiteralValueExpr{Val: cty.NullVal(cty.DynamicPseudoType)})))
		}
	case functions.Joins:
		// Lists get one type, unless there is a tuple among them.
		withTuple := function.Has(functions.GivesList) && slices.ContainsFunc(parts, func(arg eval.Part) bool { return len(arg.ListItems()) > 0 })
		s.retyped = s.retyped || len(s.Path) > 1 && !withTuple
	default:
		s.retyped, s.parsed = true, s.parsed || function.Has(functions.Parses)
	}
	return append(options, s.from(parts...)...)
}

// writesKey tells whether the part is of a written map with the key that the path takes first.
func writesKey(part eval.Part) bool {
	object, written := part.Node().(*hclsyntax.ObjectConsExpr)
	return written && part.Path[0].Known && part.Scope.Frame().Text.Index(object).Items[part.Path[0].Name] != nil
}

// isSplatOfObject tells whether the expression is a splat over the bare address of a resource or a data source.
func isSplatOfObject(e eval.Expr) bool {
	splat, ok := e.Node().(*hclsyntax.SplatExpr)
	if !ok {
		return false
	}
	object, _ := eval.Part{Expr: e.Sub(splat.Source)}.Unfold()
	return object.Address != "" && len(object.Path) == 0 && e.Scope.Frame().Text.Lookup(object.Address) != nil
}
