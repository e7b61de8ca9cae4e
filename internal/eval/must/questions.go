package must

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
)

// NeverNull proves that no input can make the value null, in any instance.
func NeverNull(e eval.Expr) Proof {
	return prove(e, "never null", func() bool { return everySource(e, source.neverNull) })
}

func (s source) neverNull() bool {
	if declared, ok := s.Declared(); ok {
		return s.notNull || declared.NeverNull
	}
	if s.notNull || !s.made() {
		// A loop over a set may have a null for a key, but a block may not.
		return s.notNull || s.isKey() && s.KeyOf.OfBlock()
	}
	switch node := s.Syntax.(type) {
	case *hclsyntax.LiteralValueExpr:
		return node.Val.IsKnown() && !node.Val.IsNull()
	case *hclsyntax.FunctionCallExpr:
		function := functions.Named(node.Name)
		return function.NeverNull() ||
			(node.Name == "tolist" || node.Name == "toset") && len(node.Args) == 1 && NeverNull(s.Sub(node.Args[0])).Holds()
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateJoinExpr, *hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr,
		*hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr, *hclsyntax.ForExpr, *hclsyntax.SplatExpr:
		return true
	}
	return false
}

// NullOnlyIfPassed tells whether the module itself provides for no null: it neither writes one nor has one as a
// default. That proves nothing, since a caller may still pass a null for one of the inputs that it lists.
func NullOnlyIfPassed(e eval.Expr) (inputs []eval.Input, ok bool) {
	ok = everySource(e, func(s source) bool {
		declared, ofVariable := s.Declared()
		if !ofVariable || s.notNull {
			return s.Address != "" && !s.orNull || s.neverNull()
		}
		input := eval.Input{Frame: s.Scope.Frame(), Root: s.Address, Path: s.Path}
		inputs = append(inputs, input)
		return !declared.NullByDefault && !s.Path.Finds(input.Frame.Text.Variable(input.Variable()).DefaultValue(), cty.Value.IsNull)
	})
	return inputs, ok
}

// AlwaysList proves that no input can make the value anything but a list, a tuple or null.
func AlwaysList(e eval.Expr) Proof {
	return prove(e, "always a list", func() bool {
		return everyTypedSource(e, func(s source) bool {
			if declared, ok := s.Declared(); ok || !s.made() {
				return ok && declared.Type.IsListType()
			}
			switch node := s.Syntax.(type) {
			case *hclsyntax.TupleConsExpr:
				return true
			case *hclsyntax.LiteralValueExpr:
				return node.Val.IsNull()
			case *hclsyntax.ForExpr:
				return node.KeyExpr == nil
			case *hclsyntax.FunctionCallExpr:
				return functions.Named(node.Name).Has(functions.GivesList)
			}
			return false
		})
	})
}

// AtMostOne proves that the count or for_each of a top-level block gives no second instance in its module.
func AtMostOne(block Block) Proof {
	repetition, repeated := block.Scope().Frame().Scope(block.Scope().Owner()).Repetition()
	return Proof{!repeated || atMostOne(repetition.Collection)}
}

func atMostOne(repetition eval.Expr) bool {
	return everySource(repetition, func(s source) bool {
		if !s.made() {
			return false
		}
		switch node := s.Syntax.(type) {
		case *hclsyntax.TupleConsExpr:
			return len(node.Exprs) <= 1
		case *hclsyntax.ObjectConsExpr:
			return len(node.Items) <= 1
		case *hclsyntax.ForExpr:
			return atMostOne(s.Sub(node.CollExpr))
		}
		if args, ok := s.Call("toset", "tolist", "length", "min"); ok {
			return slices.ContainsFunc(args, atMostOne)
		}
		_, sign := s.Call("signum")
		return sign || s.Literal() && s.Evaluate().Or("0").Is("0", "1").Yes()
	})
}
