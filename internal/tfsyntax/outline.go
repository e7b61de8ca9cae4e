package tfsyntax

import (
	"bytes"
	"runtime"
	"slices"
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
		if slices.Contains(m.miscut, file) {
			m.outline.all = append(m.outline.all, file.whole)
		} else {
			m.outline.all = append(m.outline.all, file.pieces...)
		}
	}
	if !m.parse(slices.DeleteFunc(slices.Clone(m.outline.all), func(p *piece) bool { return !p.opaque })) {
		return m.outlined()
	}
	for _, piece := range m.outline.all {
		for _, written := range piece.headers {
			m.outline.list(piece, written)
		}
		for i := 0; piece.opaque && i < len(piece.blocks); i++ {
			m.outline.list(piece, headerOf(piece.blocks[i].Syntax))
		}
	}
	return m.outline
}

func (o *outline) list(p *piece, written header) {
	for _, under := range []header{written, {kind: written.kind}} {
		if listed := o.byHeader[under]; len(listed) == 0 || listed[len(listed)-1] != p {
			o.byHeader[under] = append(listed, p)
		}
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
	m.parser.parseAll(pieces, runtime.GOMAXPROCS(0))
	for _, piece := range pieces {
		if piece.diags.HasErrors() {
			if file := m.File(piece.filename); len(piece.text) < len(file.Source) {
				m.miscut, m.outline = append(m.miscut, file), nil
			}
		}
	}
	return m.outline != nil
}

// ParseAhead parses the pieces that hold one of some words. It leaves one core to the rest of the program.
func (m *Module) ParseAhead(words ...string) {
	m.parser.parseAll(slices.DeleteFunc(slices.Clone(m.outlined().all), func(p *piece) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(p.text, []byte(word)) })
	}), runtime.GOMAXPROCS(0)-1)
}
