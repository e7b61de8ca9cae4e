package tfsyntax

import (
	"bytes"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// outline finds the pieces of a module that may hold a block, without parsing the others.
type outline struct {
	all      []*piece
	byHeader map[header][]*piece // A piece is also listed under its headers without their labels.
}

func (m *Module) outlined() *outline {
	if m.outline != nil {
		return m.outline
	}
	m.outline = &outline{byHeader: map[header][]*piece{}}
	for _, file := range m.files {
		if file.pieces == nil {
			file.pieces = file.cut()
		}
		m.outline.all = append(m.outline.all, file.pieces...)
	}
	if !m.parse(slices.DeleteFunc(slices.Clone(m.outline.all), func(p *piece) bool { return !p.opaque })) {
		return m.outlined()
	}
	for _, piece := range m.outline.all {
		for _, written := range piece.headers {
			m.outline.list(piece, written)
			m.outline.list(piece, header{kind: written.kind})
		}
	}
	return m.outline
}

func (o *outline) list(p *piece, under header) {
	if listed := o.byHeader[under]; len(listed) == 0 || listed[len(listed)-1] != p {
		o.byHeader[under] = append(listed, p)
	}
}

// written lists the blocks of the pieces that a function selects.
func (m *Module) written(selected func(*outline) []*piece) []*Block {
	pieces := selected(m.outlined())
	if !m.parse(pieces) {
		return m.written(selected)
	}
	var blocks []*Block
	for _, piece := range pieces {
		blocks = append(blocks, piece.blocks...)
	}
	return blocks
}

// parse parses some pieces on all cores. It fails where it finds a file to be cut in the wrong place, as one without
// indentation can be. That file is then one piece, and the outline has to be made again.
func (m *Module) parse(pieces []*piece) (wellCut bool) {
	pending := slices.DeleteFunc(slices.Clone(pieces), func(p *piece) bool { return p.parsed })
	m.parser.parseAll(pending, runtime.GOMAXPROCS(0))
	for _, piece := range pending {
		if piece.broken && len(piece.text) < len(piece.file.Source) {
			piece.file.pieces, m.outline = piece.file.whole(), nil
		}
	}
	return m.outline != nil
}

func (p *Parser) parseAll(pieces []*piece, cores int) {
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

// parse leaves a piece that does not parse without blocks.
func (p *Parser) parse(piece *piece) {
	blocks, err := p.syntaxOf(piece)
	piece.parsed, piece.broken, piece.headers = true, err != nil, nil
	for _, block := range blocks {
		piece.blocks, piece.headers = append(piece.blocks, newBlock(piece.file, block)), append(piece.headers, headerOf(block))
	}
}

func (p *Parser) syntaxOf(piece *piece) (hclsyntax.Blocks, error) {
	if piece.file.JSON {
		return p.parseJSON(piece.text, piece.file.Name)
	}
	at := place{piece.file.Name, piece.start}
	if text := piece.withoutDescription(); text != nil {
		// The same line inside a default is a part of its value.
		body, diags := p.cache.parse(at, text)
		if !diags.HasErrors() && body.AttributeAtPos(hcl.Pos{Byte: piece.start.Byte + piece.description.start}) == nil {
			return body.Blocks, nil
		}
	}
	body, diags := p.cache.parse(at, piece.text)
	if diags.HasErrors() {
		return nil, diags
	}
	return body.Blocks, nil
}

// ParseAhead parses the pieces that hold one of some words. It leaves one core to the rest of the program.
func (m *Module) ParseAhead(words ...string) {
	m.parser.parseAll(slices.DeleteFunc(slices.Clone(m.outlined().all), func(p *piece) bool {
		return p.parsed || !slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(p.text, []byte(word)) })
	}), runtime.GOMAXPROCS(0)-1)
}
