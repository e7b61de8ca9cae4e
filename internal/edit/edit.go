// Package edit describes changes to a module's text as data, and turns a batch of them into new
// file contents. Inserted text needs no indentation: tflint formats every file that a fix touches.
package edit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

type kind uint8

const (
	impossible kind = iota
	replace
	claim
	claimReferences
	addItem
	addArgument
	addMetaItem // It goes into a list that is not yet written, such as depends_on.
	addBlock
	addLifecycleItem // It goes into a list of a lifecycle block that is not yet written.
)

// Edit is one change. The zero Edit is one that cannot be made, and voids the fix that holds it.
// Edits are comparable, so that two instances of a block can be seen to ask for the same.
type Edit struct {
	kind kind
	span span // It is what the edit changes, or for an addition the closing bracket.
	name string
	text string

	into  hclsyntax.Node // It is the block, the list or the map that gains an addition.
	after span           // It is the item of the block that the addition follows, if any.
}

// span is a range of bytes in a file.
type span struct {
	file       string
	start, end int
}

func spanOf(at hcl.Range) span { return span{at.Filename, at.Start.Byte, at.End.Byte} }

func (s span) overlaps(other span) bool {
	return s.file == other.file && s.start < other.end && other.start < s.end
}

// MovesLinesAfter is the place below which the edit may move a file's lines, if it may.
func (e Edit) MovesLinesAfter(sourceOf func(filename string) []byte) (filename string, offset int, moves bool) {
	moves = e.into != nil ||
		e.kind == replace && strings.Count(e.text, "\n") != bytes.Count(sourceOf(e.span.file)[e.span.start:e.span.end], []byte("\n"))
	return e.span.file, e.span.start, moves
}

// AllPossible tells whether there are edits, and each can be made.
func AllPossible(edits []Edit) bool {
	return len(edits) > 0 && !slices.ContainsFunc(edits, func(e Edit) bool { return e.kind == impossible })
}

// Files lists the files that some edits change, with repeats.
func Files(edits []Edit) []string {
	var names []string
	for _, edit := range edits {
		if edit.kind != claimReferences {
			names = append(names, edit.span.file)
		}
	}
	return names
}

// If is the edit where a condition holds, such as that its text could be copied.
func (e Edit) If(possible bool) Edit {
	if possible {
		return e
	}
	return Edit{}
}

// Quote is an HCL string that holds exactly the text, be it a quote or ${.
func Quote(text string) string {
	return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes())
}

// ReplaceRange replaces text of a module. It is impossible where that would lose a comment.
func ReplaceRange(m *module.Module, at hcl.Range, text string) Edit {
	return Edit{kind: replace, span: spanOf(at), text: text}.If(len(lostComments(m, at, text)) == 0)
}

// lostComments lists the comments in a range that its new text lacks.
func lostComments(m *module.Module, at hcl.Range, text string) []string {
	return slices.DeleteFunc(commentsIn(at.SliceBytes(m.Source(at.Filename))), func(comment string) bool { return strings.Contains(text, comment) })
}

// ReplaceIn replaces text inside a block.
func ReplaceIn(block *module.Block, at hcl.Range, text string) Edit {
	if !block.Declaration().Editable() {
		return Edit{}
	}
	return ReplaceRange(block.Declaration().Module(), at, text)
}

// Set gives an argument an expression. One that is not yet written goes after the first of some siblings that is, or
// else after the block's first arguments.
func Set(argument module.Argument, text string, siblings ...string) Edit {
	if argument.Written() {
		return ReplaceIn(argument.Block(), argument.Range(), asValue(text))
	}
	return additionTo(argument.Block(), addArgument, argument.Name(), argument.Name()+" = "+asValue(text), siblings...)
}

// ReplaceArgument puts another argument in the place of a written one. Comments that the new text
// lacks go above it.
func ReplaceArgument(argument module.Argument, name, text string) Edit {
	m, at := argument.Module(), argument.Place()
	lines := append(lostComments(m, at, text), name+" = "+asValue(text))
	return ReplaceRange(m, at, strings.Join(lines, "\n"))
}

// MakeDynamic turns a static block into a dynamic one over a collection. It is impossible where the new iterator would
// hide an outer one of its name.
func MakeDynamic(block *module.Block, forEach string) []Edit {
	if !block.Static() || block.ForEach().Shadows(block.Type()) {
		return []Edit{{}}
	}
	written := block.Syntax()
	return []Edit{
		ReplaceIn(block, written.TypeRange, "dynamic "+Quote(written.Type)+" {\nfor_each = "+asValue(forEach)+"\ncontent"),
		ReplaceIn(block, written.CloseBraceRange, "}\n}"),
	}
}

// Claim keeps other fixes out of a range for this round. A fix that changes what count.index or
// each means there needs it, since another fix may copy an expression that uses them.
func Claim(at hcl.Range) Edit { return Edit{kind: claim, span: spanOf(at)} }

// ClaimReferences keeps other fixes from writing a reference to an address in this round. A fix that
// rewrites all such references needs it, since another fix may copy one in its old form.
func ClaimReferences(address string) Edit { return Edit{kind: claimReferences, name: address} }
