package tfsyntax

import "github.com/hashicorp/hcl/v2/hclsyntax"

// ObjectIndex finds the items of a written map by their literal keys. The last of equal keys wins.
type ObjectIndex struct {
	Items map[string]*hclsyntax.ObjectConsItem
	// Keys is the literal keys as they are written, with any repeats.
	Keys []string
	// Complete is false where some key is computed, and so may be any.
	Complete bool
	// Computed is the items with such a key.
	Computed []hclsyntax.ObjectConsItem
}

// Index is the index of a written map.
func (m *Module) Index(object *hclsyntax.ObjectConsExpr) ObjectIndex {
	index, ok := m.objects[object]
	if !ok {
		index = ObjectIndex{Items: make(map[string]*hclsyntax.ObjectConsItem, len(object.Items)), Complete: true}
		for i, item := range object.Items {
			if key, literal := LiteralText(KeyNode(item.KeyExpr)); literal {
				index.Items[key], index.Keys = &object.Items[i], append(index.Keys, key)
			} else {
				index.Complete, index.Computed = false, append(index.Computed, item)
			}
		}
		m.objects[object] = index
	}
	return index
}
