package tfsyntax

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
)

// argumentsOnly is the blocks in which every JSON object is a value.
var argumentsOnly = []string{"locals", "module", "output", "required_providers", "variable"}

// parseJSON translates a .tf.json file to the native syntax tree, so that nothing else has to know
// two syntaxes. Ranges point into the JSON text.
func (p *Parser) parseJSON(source []byte, filename string) (*hclsyntax.Body, hcl.Diagnostics) {
	document, diags := json.ParseExpression(source, filename)
	if diags.HasErrors() {
		return nil, diags
	}
	var blocks hclsyntax.Blocks
	for _, property := range jsonProperties(document) {
		blocks = append(blocks, p.jsonBlocks(jsonKey(property), nil, property)...)
	}
	return &hclsyntax.Body{Blocks: blocks}, nil
}

// jsonObjects is an object, or the objects of an array.
func jsonObjects(value hcl.Expression) []hcl.Expression {
	items, diags := hcl.ExprList(value)
	if diags.HasErrors() {
		items = []hcl.Expression{value}
	}
	return slices.DeleteFunc(items, func(item hcl.Expression) bool {
		_, diags := hcl.ExprMap(item)
		return diags.HasErrors()
	})
}

func jsonProperties(value hcl.Expression) []hcl.KeyValuePair {
	var all []hcl.KeyValuePair
	for _, object := range jsonObjects(value) {
		properties, _ := hcl.ExprMap(object)
		all = append(all, properties...)
	}
	return slices.DeleteFunc(all, func(property hcl.KeyValuePair) bool { return jsonKey(property) == "//" })
}

func jsonKey(property hcl.KeyValuePair) string {
	key, _ := property.Key.Value(nil)
	return key.AsString()
}

func (p *Parser) jsonBlocks(kind string, labels []string, property hcl.KeyValuePair) hclsyntax.Blocks {
	var blocks hclsyntax.Blocks
	if len(labels) < labelCount(kind) {
		for _, inner := range jsonProperties(property.Value) {
			blocks = append(blocks, p.jsonBlocks(kind, append(slices.Clip(labels), jsonKey(inner)), inner)...)
		}
		return blocks
	}
	for i, object := range jsonObjects(property.Value) {
		header := property.Key.Range()
		if i > 0 {
			header = object.StartRange()
		}
		blocks = append(blocks, &hclsyntax.Block{
			Type: kind, Labels: labels, Body: p.jsonBody(kind, object),
			TypeRange: header, OpenBraceRange: header, CloseBraceRange: object.Range(),
		})
	}
	return blocks
}

func (p *Parser) jsonBody(kind string, object hcl.Expression) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: object.Range()}
	for _, property := range jsonProperties(object) {
		name := jsonKey(property)
		isArgument := slices.Contains(argumentsOnly, kind) || name == "for_each" || p.IsMapArgument(name)
		if !isArgument && len(jsonObjects(property.Value)) > 0 {
			body.Blocks = append(body.Blocks, p.jsonBlocks(name, nil, property)...)
			continue
		}
		body.Attributes[name] = &hclsyntax.Attribute{
			Name: name, Expr: jsonExpression(property.Value, jsonTemplate),
			NameRange: property.Key.Range(), SrcRange: hcl.RangeBetween(property.Key.Range(), property.Value.Range()),
		}
	}
	return body
}

// jsonExpression translates a JSON value. The caller says how to read strings, as they are templates in a module
// and plain text in a tfvars file.
func jsonExpression(value hcl.Expression, readString func(string, hcl.Range) hclsyntax.Expression) hclsyntax.Expression {
	at := value.Range()
	if items, diags := hcl.ExprList(value); !diags.HasErrors() {
		tuple := &hclsyntax.TupleConsExpr{SrcRange: at, OpenRange: at}
		for _, item := range items {
			tuple.Exprs = append(tuple.Exprs, jsonExpression(item, readString))
		}
		return tuple
	}
	if properties, diags := hcl.ExprMap(value); !diags.HasErrors() {
		object := &hclsyntax.ObjectConsExpr{SrcRange: at, OpenRange: at}
		for _, property := range properties {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{
				KeyExpr: jsonExpression(property.Key, readString), ValueExpr: jsonExpression(property.Value, readString),
			})
		}
		return object
	}
	literal, _ := value.Value(nil)
	if literal.Type() != cty.String {
		return &hclsyntax.LiteralValueExpr{Val: literal, SrcRange: at}
	}
	return readString(literal.AsString(), at)
}

func jsonTemplate(text string, at hcl.Range) hclsyntax.Expression {
	template, diags := hclsyntax.ParseTemplate([]byte(text), at.Filename, at.Start)
	if diags.HasErrors() {
		return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: at}
	}
	// Positions inside the string are wrong after an escape, so a finding stands at the whole string.
	return &hclsyntax.ParenthesesExpr{Expression: template, SrcRange: at}
}

func jsonString(text string, at hcl.Range) hclsyntax.Expression {
	return &hclsyntax.LiteralValueExpr{Val: cty.StringVal(text), SrcRange: at}
}
