package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// OffersNull tells whether the module itself provides for null with the present inputs: a null
// branch or fallback, a null default, or an optional() without a default.
func (e Expr) OffersNull() bool { return e.offersNull(presentInputs) }

// EverOffersNull is OffersNull for any inputs and any instance.
func (e Expr) EverOffersNull() bool {
	return e.forAllInstances("offers", func(e Expr) bool { return e.offersNull(anyInputs) })
}

type nullQuestion struct {
	kind  string
	node  hclsyntax.Expression
	world *world
}

// forAllInstances answers once, since each answer may take a look at every instance.
func (e Expr) forAllInstances(kind string, decide func(Expr) bool) bool {
	question := nullQuestion{kind, e.node, e.scope.world}
	answer, ok := e.Module().nullness[question]
	if !ok {
		answer = decide(Expr{e.node, e.scope.forAnyElement()})
		e.Module().nullness[question] = answer
	}
	return answer
}

func (e Expr) offersNull(reach reach) bool {
	return slices.ContainsFunc(e.origins(reach), func(origin source) bool {
		if origin.notNull || origin.optional {
			return !origin.notNull
		}
		if name := origin.input().Variable(); name != "" {
			return e.Module().variable(name).offersNull(origin.path) || holdsNull(e.Module().input(origin.root), origin.path)
		}
		if reach == presentInputs && origin.ofAbsentInstance() {
			return true
		}
		literal, _ := literalValue(origin.node)
		return literal.IsNull() && len(origin.path) == 0
	})
}

// ofAbsentInstance tells whether this is one(resource[*].attribute) of a resource that may not exist.
func (s source) ofAbsentInstance() bool {
	if s.root == "" || len(s.path) == 0 || s.path[0] != anyElement || len(s.keys) > 0 {
		return false
	}
	target := s.Module().lookup(s.root)
	return target != nil && !target.instancesIn(s.scope.world)[0].certain
}

// passedUnknown tells whether the value may be an unknown one that a module call passes in. tflint
// gives only the value, so a null that the caller offers does not show.
func (e Expr) passedUnknown() bool {
	return len(e.Module().host.Path()) > 0 && slices.ContainsFunc(e.origins(presentInputs), func(origin source) bool {
		return !origin.notNull && origin.input().Variable() != "" && !e.Module().input(origin.root).IsWhollyKnown()
	})
}

// NeverNull tells whether no caller can make the value null, in any instance.
func (e Expr) NeverNull() bool {
	return e.forAllInstances("never", func(e Expr) bool {
		origins := e.origins(anyInputs)
		return len(origins) > 0 && !slices.ContainsFunc(origins, func(origin source) bool { return !origin.neverNull() })
	})
}

var neverReturnNull = []string{
	"compact", "concat", "distinct", "flatten", "format", "formatlist", "join", "keys", "lower", "merge",
	"sort", "split", "upper", "values", "zipmap",
}

func (s source) neverNull() bool {
	if s.notNull || s.optional || s.keyOf != nil {
		return s.notNull || !s.optional
	}
	if name := s.input().Variable(); name != "" {
		return s.Module().variable(name).refusesNull(s.path)
	}
	if s.root != "" || len(s.path) > 0 {
		return false
	}
	switch node := s.node.(type) {
	case *hclsyntax.LiteralValueExpr:
		return !node.Val.IsNull()
	case *hclsyntax.FunctionCallExpr:
		return slices.Contains(neverReturnNull, node.Name)
	}
	return true
}
