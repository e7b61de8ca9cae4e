package must

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// OnlyFromEntries proves that the value is, for all inputs, either written in the module or passed on
// unchanged from an element of a variable. It then holds nothing that an environment adds, such as a prefix.
func OnlyFromEntries(e eval.Expr) Proof { return Proof{onlyFromEntries(e)} }

func onlyFromEntries(e eval.Expr) bool {
	return everySource(e, func(s source) bool {
		switch _, ofVariable := s.Declared(); {
		case ofVariable:
			return slices.ContainsFunc(s.Path, func(step eval.Step) bool { return !step.Known })
		case s.Address != "":
			return false
		case s.isKey():
			return keysOnlyFromEntries(s.KeyOf.Collection)
		case s.Constant():
			return true
		}
		if _, decodes := eval.Decoded(s.Expr); decodes {
			return readsNoVariable(s.Expr)
		}
		if args, ok := s.Call("keys"); ok && len(s.Path) > 0 {
			return keysOnlyFromEntries(args[0])
		}
		if args, ok := s.Call("flatten"); ok && len(s.Path) > 0 {
			return len(s.Path) == 1 && onlyFromEntries(args[0].AnyElement().AnyElement()) || readsNoVariable(s.Expr)
		}
		_, isLoop := s.Syntax.(*hclsyntax.ForExpr)
		return s.made() && !isLoop && len(s.Children()) > 0 && !slices.ContainsFunc(s.Children(), func(child eval.Expr) bool { return !onlyFromEntries(child) })
	})
}

func keysOnlyFromEntries(e eval.Expr) bool {
	return everySource(e, func(s source) bool {
		if _, ofVariable := s.Declared(); ofVariable || s.Address != "" || s.isKey() {
			return ofVariable
		}
		switch node := s.Syntax.(type) {
		case *hclsyntax.ObjectConsExpr:
			return s.Scope.Frame().Text.Index(node).Complete
		case *hclsyntax.ForExpr:
			return node.KeyExpr != nil && onlyFromEntries(s.Scope.Inside(node).Expr(node.KeyExpr))
		}
		return s.Constant()
	})
}

// readsNoVariable tells whether nothing that goes into the value is a variable.
func readsNoVariable(e eval.Expr) bool {
	return prove(e, "reads no variable", func() bool {
		return everySource(e, func(s source) bool {
			if s.isKey() {
				return readsNoVariable(s.KeyOf.Collection)
			}
			if _, named := s.Syntax.(*hclsyntax.ScopeTraversalExpr); named {
				return s.Address != "" && !strings.HasPrefix(s.Address, "var.")
			}
			return !slices.ContainsFunc(s.Children(), func(child eval.Expr) bool { return !readsNoVariable(child) })
		})
	}).holds
}
