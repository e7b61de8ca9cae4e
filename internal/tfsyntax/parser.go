package tfsyntax

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"
)

// Parser turns text into syntax trees. It is safe for concurrent use. Its exported fields are
// the little that this takes of the providers' schemas.
type Parser struct {
	// MapArguments names the arguments of resources that are maps. Only a provider's schema tells them
	// from nested blocks in JSON.
	MapArguments []string
	// RepeatedBlocks names the nested blocks of which a resource may have several.
	RepeatedBlocks []string

	cache cache
}

// IsMapArgument tells whether a resource's argument of this name is a map.
func (p *Parser) IsMapArgument(name string) bool { return slices.Contains(p.MapArguments, name) }

// IsValuesFile tells whether a name is that of a tfvars file.
func IsValuesFile(name string) bool {
	return strings.HasSuffix(name, ".tfvars") || strings.HasSuffix(name, ".tfvars.json")
}

// ParseValues reads the assignments of a tfvars file, in either syntax.
func (p *Parser) ParseValues(source []byte, filename string) (hclsyntax.Attributes, hcl.Diagnostics) {
	if !strings.HasSuffix(filename, ".json") {
		body, diags := p.cache.parse(place{filename, hcl.InitialPos}, source)
		if diags.HasErrors() {
			return nil, diags
		}
		_, diags = body.JustAttributes()
		return body.Attributes, diags
	}
	parsed, diags := json.Parse(bytes.TrimPrefix(source, []byte("\ufeff")), filename)
	if diags.HasErrors() {
		return nil, diags
	}
	written, diags := parsed.Body.JustAttributes()
	assignments := hclsyntax.Attributes{}
	for name, one := range written {
		assignments[name] = &hclsyntax.Attribute{Name: name, Expr: jsonExpression(one.Expr, jsonString), NameRange: one.NameRange, SrcRange: one.Range}
	}
	return assignments, diags
}
