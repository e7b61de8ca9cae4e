package module

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

func isDynamic(block *hclsyntax.Block) bool { return block.Type == "dynamic" && len(block.Labels) == 1 }

// blockType is the type of the blocks that a static or dynamic block stands for.
func blockType(block *hclsyntax.Block) string {
	if isDynamic(block) {
		return block.Labels[0]
	}
	return block.Type
}

func firstBlock(body *hclsyntax.Body, name string) *hclsyntax.Block {
	for _, block := range body.Blocks {
		if blockType(block) == name {
			return block
		}
	}
	return nil
}

func iteratorName(dynamic *hclsyntax.Block) string {
	if iterator := dynamic.Body.Attributes["iterator"]; iterator != nil {
		return hcl.ExprAsKeyword(unquoted(iterator.Expr))
	}
	return dynamic.Labels[0]
}

func attributesInOrder(body *hclsyntax.Body) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return cmp.Or(cmp.Compare(a.SrcRange.Start.Byte, b.SrcRange.Start.Byte), cmp.Compare(a.Name, b.Name))
	})
}

func visit(root hclsyntax.Node, each func(hclsyntax.Node)) {
	_ = hclsyntax.VisitAll(root, func(node hclsyntax.Node) hcl.Diagnostics {
		each(node)
		return nil
	})
}

// unwrapped drops parentheses and "${...}" wrappers, which change no value.
func unwrapped(node hclsyntax.Expression) hclsyntax.Expression {
	for {
		switch wrapper := node.(type) {
		case *hclsyntax.ParenthesesExpr:
			node = wrapper.Expression
		case *hclsyntax.TemplateWrapExpr:
			node = wrapper.Wrapped
		default:
			return node
		}
	}
}

// literalValue is the value of a number, a bool, null or a string without interpolation.
func literalValue(node hclsyntax.Expression) (cty.Value, bool) {
	switch node := unwrapped(node).(type) {
	case *hclsyntax.LiteralValueExpr:
		return node.Val, node.Val.IsKnown()
	case *hclsyntax.TemplateExpr:
		if node.IsStringLiteral() {
			return literalValue(node.Parts[0])
		}
	}
	return cty.DynamicVal, false
}

func literalText(node hclsyntax.Expression) (string, bool) {
	value, _ := literalValue(node)
	return Value{value}.Text()
}

// unquoted reads a reference or a type that JSON, or Terraform 0.11, writes as a string.
func unquoted(node hclsyntax.Expression) hclsyntax.Expression {
	if text, ok := literalText(node); ok {
		at := node.Range()
		if parsed, diags := hclsyntax.ParseExpression([]byte(text), at.Filename, at.Start); !diags.HasErrors() {
			return parsed
		}
	}
	return unwrapped(node)
}

// listItems is the items of a list written out, such as depends_on.
func listItems(attribute *hclsyntax.Attribute) []hclsyntax.Expression {
	if attribute != nil {
		if list, ok := attribute.Expr.(*hclsyntax.TupleConsExpr); ok {
			return list.Exprs
		}
	}
	return nil
}

// keyNode is the expression that gives an object's key; a bare word is a string.
func keyNode(key hclsyntax.Expression) hclsyntax.Expression {
	wrapper, ok := key.(*hclsyntax.ObjectConsKeyExpr)
	if !ok {
		return key
	}
	if word := hcl.ExprAsKeyword(wrapper.Wrapped); word != "" && !wrapper.ForceNonLiteral {
		return &hclsyntax.LiteralValueExpr{Val: cty.StringVal(word), SrcRange: key.Range()}
	}
	return wrapper.Wrapped
}

// addressOf splits a reference into what it names, such as var.x or data.a.b, and the rest.
func addressOf(traversal hcl.Traversal) (address string, rest hcl.Traversal) {
	address = traversal.RootName()
	length := 2
	if address == "data" || address == "ephemeral" {
		length = 3
	}
	length = min(length, len(traversal))
	for _, part := range traversal[1:length] {
		address += "." + stepOf(part).name
	}
	return address, traversal[length:]
}

// withoutKeys is the names of a reference such as module.a[each.key].b.c[0], joined by dots.
func withoutKeys(node hclsyntax.Expression) string {
	var address string
	var rest hcl.Traversal
	switch node := node.(type) {
	case *hclsyntax.IndexExpr:
		return withoutKeys(node.Collection)
	case *hclsyntax.RelativeTraversalExpr:
		address, rest = withoutKeys(node.Source), node.Traversal
	case *hclsyntax.ScopeTraversalExpr:
		address, rest = node.Traversal.RootName(), node.Traversal[1:]
	}
	for _, part := range rest {
		if attribute, ok := part.(hcl.TraverseAttr); ok {
			address += "." + attribute.Name
		}
	}
	return address
}
