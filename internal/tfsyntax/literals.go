package tfsyntax

import (
	"math/big"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// LiteralValue is the value of a number, a bool, null or a string without interpolation.
func LiteralValue(node hclsyntax.Expression) (cty.Value, bool) {
	switch node := Unwrapped(node).(type) {
	case *hclsyntax.LiteralValueExpr:
		return node.Val, node.Val.IsKnown()
	case *hclsyntax.TemplateExpr:
		if node.IsStringLiteral() {
			return LiteralValue(node.Parts[0])
		}
	}
	return cty.DynamicVal, false
}

// LiteralText is a literal other than null, as a string.
func LiteralText(node hclsyntax.Expression) (string, bool) {
	value, _ := LiteralValue(node)
	return Text(value)
}

// Text is a value as a string, if it is known, not null, and converts to one.
func Text(value cty.Value) (string, bool) {
	if !value.IsKnown() || value.IsNull() || !value.Type().IsPrimitiveType() {
		return "", false
	}
	switch value.Type() {
	case cty.String:
		return value.AsString(), true
	case cty.Number:
		// cty takes far longer to print a whole number, and positions are printed all the time.
		if whole, accuracy := value.AsBigFloat().Int64(); accuracy == big.Exact {
			return strconv.FormatInt(whole, 10), true
		}
	}
	text, _ := convert.Convert(value, cty.String)
	return text.AsString(), true
}

// SyntaxOf writes a value out as a syntax tree that has no place in any file.
func SyntaxOf(value cty.Value) hclsyntax.Expression {
	switch kind := value.Type(); {
	case !value.IsKnown() || value.IsNull() || !value.CanIterateElements():
		return &hclsyntax.LiteralValueExpr{Val: value}
	case kind.IsObjectType() || kind.IsMapType():
		object := &hclsyntax.ObjectConsExpr{}
		for key, element := range value.Elements() {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: SyntaxOf(key), ValueExpr: SyntaxOf(element)})
		}
		return object
	}
	tuple := &hclsyntax.TupleConsExpr{}
	for _, element := range value.Elements() {
		tuple.Exprs = append(tuple.Exprs, SyntaxOf(element))
	}
	return tuple
}
