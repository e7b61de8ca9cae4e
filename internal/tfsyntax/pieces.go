package tfsyntax

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// piece is a part of a file that can be parsed by itself, as a rule one top-level block. Parsing is most of a run's
// time, and most blocks of a real module have nothing to do with node pools.
type piece struct {
	filename string
	start    hcl.Pos
	text     []byte
	// headers has each line that looks like the start of a top-level block, be it in a heredoc or a comment.
	headers []header
	// opaque is true where a block may start that no header shows, as in JSON or after a comment.
	opaque bool
	// description is where in the text a heredoc may describe a variable, with the name before it.
	description struct{ start, end int }

	once   sync.Once
	parsed atomic.Bool
	body   *hclsyntax.Body
	diags  hcl.Diagnostics
	blocks []*Block // They are as written, without overrides. A piece that does not parse has none.
}

// header is the type of a top-level block and its first label, if it has one.
type header struct{ kind, label string }

// cut divides a file after each line that holds only a closing brace, outside heredocs and comments.
func (f *File) cut() []*piece {
	var pieces []*piece
	var heredoc []byte
	current, next, inComment := &piece{filename: f.Name, start: hcl.InitialPos}, hcl.InitialPos, false
	for line := range bytes.Lines(f.Source) {
		next.Line, next.Byte = next.Line+1, next.Byte+len(line)
		trimmed := bytes.TrimSpace(line)
		found, isHeader := headerIn(trimmed)
		if isHeader {
			current.headers = append(current.headers, found)
		}
		if _, afterComment, _ := bytes.Cut(trimmed, []byte("*/")); len(afterComment) > 0 || strings.Contains(found.label, `\`) {
			current.opaque = true
		}
		switch {
		case heredoc != nil:
			if bytes.Equal(trimmed, heredoc) {
				heredoc = nil
				if current.description.end < current.description.start {
					current.description.end = next.Byte - current.start.Byte
				}
			}
		case bytes.Contains(line, []byte("<<")) && !inComment && !endsInComment(line, false):
			if marker := bytes.TrimPrefix(trimmed[bytes.LastIndex(trimmed, []byte("<<"))+2:], []byte("-")); hclsyntax.ValidIdentifier(string(marker)) {
				heredoc = marker
				if name, _ := cutWord(trimmed); string(name) == "description" {
					current.description.start, current.description.end = next.Byte-len(line)-current.start.Byte, 0
				}
			}
		case inComment || bytes.Contains(line, []byte("/*")):
			inComment = endsInComment(line, inComment)
		case line[0] == '}' && len(trimmed) == 1 && startsTopLevel(f.Source[next.Byte:]):
			current.text = f.Source[current.start.Byte:next.Byte]
			pieces, current = append(pieces, current), &piece{filename: f.Name, start: next}
		case !isHeader && unicode.IsLetter(rune(line[0])):
			current.opaque = true // It may be a type of block that Terraform has gained since.
		}
	}
	current.text = f.Source[current.start.Byte:]
	return append(pieces, current)
}

// headerIn is the top-level block that a line may start.
func headerIn(line []byte) (header, bool) {
	if !bytes.ContainsRune(line, '{') {
		return header{}, false
	}
	kind, rest := cutWord(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))))
	labels, topLevel := topLevelLabels[string(kind)]
	if !topLevel || bytes.HasPrefix(rest, []byte("=")) {
		return header{}, false
	}
	var label []byte
	if labels > 0 {
		label, _ = cutWord(bytes.TrimPrefix(rest, []byte(`"`)))
	}
	return header{string(kind), string(label)}, true
}

// cutWord parts a keyword or a label from what follows it.
func cutWord(text []byte) (word, rest []byte) {
	end := slices.IndexFunc(text, func(c byte) bool { return c == ' ' || c == '\t' || c == '"' || c == '{' })
	if end < 0 {
		return text, nil
	}
	return text[:end], bytes.TrimLeft(text[end:], " \t")
}

// endsInComment tells whether a line leaves a /* comment open. The same characters in a string are a glob.
func endsInComment(line []byte, inComment bool) bool {
	inString := false
	for ; len(line) > 0; line = line[1:] {
		switch {
		case inComment && bytes.HasPrefix(line, []byte("*/")), !inComment && !inString && bytes.HasPrefix(line, []byte("/*")):
			inComment, line = !inComment, line[1:]
		case !inComment && line[0] == '"':
			inString = !inString
		case inString && line[0] == '\\' && len(line) > 1:
			line = line[1:]
		}
	}
	return inComment
}

// startsTopLevel tells whether a text goes on as it does between two top-level blocks, after any lines of comment.
func startsTopLevel(text []byte) bool {
	for line := range bytes.Lines(text) {
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' && !bytes.HasPrefix(line, []byte("//")) {
			_, isHeader := headerIn(line)
			return isHeader || bytes.HasPrefix(line, []byte("/*"))
		}
	}
	return false
}

// mayRefer tells whether an expression of the piece may refer to anything. Of a variable, only a validation can.
func (p *piece) mayRefer() bool {
	return p.opaque || slices.ContainsFunc(p.headers, func(h header) bool { return h.kind != "variable" }) || bytes.Contains(p.text, []byte("validation"))
}

// withoutDescription is the text with spaces in place of a variable's description, which in a published module can be
// most of it. Everything else keeps its position. It is nil where there is no such description.
func (p *piece) withoutDescription() []byte {
	if p.description.end == 0 || p.opaque || len(p.headers) != 1 || p.headers[0].kind != "variable" {
		return nil
	}
	text := slices.Clone(p.text)
	for i := p.description.start; i < p.description.end; i++ {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
	return text
}
