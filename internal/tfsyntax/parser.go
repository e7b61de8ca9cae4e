package tfsyntax

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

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

func (p *Parser) parseAll(pieces []*piece, cores int) {
	pieces = slices.DeleteFunc(slices.Clone(pieces), func(piece *piece) bool { return piece.parsed.Load() })
	var taken atomic.Int64
	work := func() {
		for next := int(taken.Add(1)); next <= len(pieces); next = int(taken.Add(1)) {
			p.parse(pieces[next-1])
		}
	}
	var others sync.WaitGroup
	for range min(len(pieces), cores) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

func (p *Parser) parse(piece *piece) {
	piece.once.Do(func() {
		defer piece.parsed.Store(true)
		if piece.body, piece.diags = p.syntaxOf(piece); !piece.diags.HasErrors() {
			for _, block := range piece.body.Blocks {
				piece.blocks = append(piece.blocks, newBlock(block))
			}
		}
	})
}

func (p *Parser) syntaxOf(piece *piece) (*hclsyntax.Body, hcl.Diagnostics) {
	if strings.HasSuffix(piece.filename, ".json") {
		return p.parseJSON(piece.text, piece.filename)
	}
	parse := func(text []byte) (*hclsyntax.Body, hcl.Diagnostics) {
		file, diags := hclsyntax.ParseConfig(text, piece.filename, piece.start)
		return file.Body.(*hclsyntax.Body), diags
	}
	if text := piece.withoutDescription(); text != nil {
		// The same line inside a default is a part of its value.
		if body, diags := parse(text); !diags.HasErrors() && body.AttributeAtPos(hcl.Pos{Byte: piece.start.Byte + piece.description.start}) == nil {
			return body, nil
		}
	}
	return parse(piece.text)
}

// IsValuesFile tells whether a name is that of a tfvars file.
func IsValuesFile(name string) bool {
	return strings.HasSuffix(name, ".tfvars") || strings.HasSuffix(name, ".tfvars.json")
}

// ParseValues reads the assignments of a tfvars file, in either syntax.
func (p *Parser) ParseValues(source []byte, filename string) (hclsyntax.Attributes, hcl.Diagnostics) {
	if !strings.HasSuffix(filename, ".json") {
		whole := p.cache.file(filename, source).whole
		if p.parse(whole); whole.diags.HasErrors() {
			return nil, whole.diags
		}
		_, diags := whole.body.JustAttributes()
		return whole.body.Attributes, diags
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
