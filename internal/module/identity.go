package module

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// identity is equal for two expressions that compute the same thing in the same way, whatever their
// layout and the locals between.
type identity int

// Same tells whether two expressions are sure to have one value: a known one, or by being the same
// computation. Across instances it holds only for expressions that are not Repeated.
func (e Expr) Same(other Expr) bool {
	mine, known := e.Evaluate().Text()
	if theirs, alsoKnown := other.Evaluate().Text(); known && alsoKnown {
		return mine == theirs
	}
	return e.Identical(other)
}

// Identical tells whether two expressions are the same computation, so equal with any inputs.
func (e Expr) Identical(other Expr) bool { return e.identity() == other.identity() }

// Fingerprint is equal for identical expressions, for use as a map key.
func (e Expr) Fingerprint() int { return int(e.identity()) }

func (m *Module) intern(description string) identity {
	id, ok := m.identities[description]
	if !ok {
		id = identity(len(m.identities))
		m.identities[description] = id
	}
	return id
}

func (e Expr) identity() identity { return source{Expr: e}.identity() }

func (s source) identity() identity {
	meter := s.scope.meter()
	meter.enter(s.scope.owner)
	defer meter.leave()

	end := s.follow()
	switch input := end.input(); {
	case input.root != "":
		return s.Module().intern(input.String() + identities(end.unknownKeys()))
	case end.root != "":
		return s.Module().intern(end.root + end.path.String() + identities(end.unknownKeys()))
	case end.keyOf != nil:
		return s.Module().intern(fmt.Sprintf("key %d %s", end.keyOf.collection.identity(), path{stepTo(Value{end.keyOf.key})}))
	case len(end.path) > 0:
		return s.Module().intern(fmt.Sprintf("part %d %s%s", end.structure(), end.path, identities(end.unknownKeys())))
	}
	return end.structure()
}

func (s source) unknownKeys() []Expr {
	var unknown []Expr
	for _, key := range s.keys {
		if !key.Evaluate().Known() {
			unknown = append(unknown, key)
		}
	}
	return unknown
}

func identities(exprs []Expr) string {
	var text strings.Builder
	for _, e := range exprs {
		fmt.Fprintf(&text, " %d", e.identity())
	}
	return text.String()
}

func operationIdentity(operation *hclsyntax.Operation, operands ...Expr) identity {
	return operands[0].Module().intern(fmt.Sprintf("%p%s", operation, identities(operands)))
}

func (e Expr) structure() identity {
	if e.scope != e.scope.world.global {
		return e.describe()
	}
	id, ok := e.scope.world.identities[e.node]
	if !ok {
		id = e.describe()
		e.scope.world.identities[e.node] = id
	}
	return id
}

func (e Expr) describe() identity {
	if literal, ok := literalValue(e.node); ok {
		text, _ := Value{literal}.Text()
		return e.Module().intern(literal.Type().FriendlyName() + " " + text)
	}
	kind := fmt.Sprintf("%T", e.node)
	switch node := e.node.(type) {
	case *hclsyntax.BinaryOpExpr:
		return operationIdentity(node.Op, e.Operands()...)
	case *hclsyntax.UnaryOpExpr:
		return operationIdentity(node.Op, e.Operands()...)
	case *hclsyntax.FunctionCallExpr:
		kind = fmt.Sprint(node.Name, node.ExpandFinal)
		if node.Name == "uuid" {
			kind = fmt.Sprintf("%p", node)
		}
	case *hclsyntax.ForExpr:
		kind = fmt.Sprint(kind, node.KeyExpr != nil, node.Group)
	}
	return e.Module().intern(kind + identities(e.Operands()))
}
