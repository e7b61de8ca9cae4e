package module

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// elements lists the items of a written list or map that the path's first step may take.
func (s source) elements() []source {
	var found []source
	wanted := s.path[0]
	switch node := s.node.(type) {
	case *hclsyntax.TupleConsExpr:
		if position, err := strconv.Atoi(wanted.name); err == nil && position >= 0 && position < len(node.Exprs) {
			return []source{s.within(s.Sub(node.Exprs[position]))}
		}
		for _, item := range node.Exprs {
			found = append(found, s.within(s.Sub(item)))
		}
	case *hclsyntax.ObjectConsExpr:
		if item := s.Module().indexOf(node)[wanted.name]; item != nil && wanted.known {
			return []source{s.within(s.Sub(item))}
		}
		for _, item := range node.Items {
			if key := stepTo(s.Sub(keyNode(item.KeyExpr)).Evaluate()); !wanted.known || !key.known || key.name == wanted.name {
				found = append(found, s.within(s.Sub(item.ValueExpr)))
			}
		}
	}
	return found
}

// objectIndex finds the item of a written map by its literal key. The last of equal keys wins.
type objectIndex map[string]hclsyntax.Expression

func (m *Module) indexOf(object *hclsyntax.ObjectConsExpr) objectIndex {
	index, ok := m.objectKeys[object]
	if !ok {
		index = objectIndex{}
		for _, item := range object.Items {
			if key, literal := literalText(keyNode(item.KeyExpr)); literal {
				index[key] = item.ValueExpr
			}
		}
		m.objectKeys[object] = index
	}
	return index
}
