// Package edit describes changes to a module's text as data, and turns a batch of them into new
// file contents. Inserted text needs no indentation: tflint formats every file that a fix touches.
package edit

import (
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
	addArgument
	addBlock
	addItem
	addMetaItem
)

// Edit is one change. The zero Edit is one that cannot be made, and voids the fix that holds it.
// Edits are comparable, so that two instances of a block can be seen to ask for the same.
type Edit struct {
	kind kind
	span span // what it changes; for an addition, the closing bracket
	name string
	text string

	block *hclsyntax.Block     // that gains an argument, a block or a meta-argument's item
	after span                 // the item of the block that the addition follows, if any
	list  hclsyntax.Expression // the list or map that gains an item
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

// Possible tells whether the edit can be made.
func (e Edit) Possible() bool { return e.kind != impossible }

// AllPossible tells whether there are edits, and each can be made.
func AllPossible(edits []Edit) bool {
	return len(edits) > 0 && !slices.ContainsFunc(edits, func(e Edit) bool { return !e.Possible() })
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
	for _, comment := range commentsIn(at.SliceBytes(m.Source(at.Filename))) {
		if !strings.Contains(text, comment) {
			return Edit{}
		}
	}
	return Edit{kind: replace, span: spanOf(at), text: text}
}

// ReplaceIn replaces text inside a block.
func ReplaceIn(block *module.Block, at hcl.Range, text string) Edit {
	if !block.Declaration().Editable() {
		return Edit{}
	}
	return ReplaceRange(block.Declaration().Module(), at, text)
}

// ReplaceValue gives a written argument a new expression.
func ReplaceValue(argument module.Argument, text string) Edit {
	if !argument.Written() {
		return Edit{}
	}
	return ReplaceIn(argument.Block(), argument.Range(), text)
}

// SetAfter gives an argument an expression. One that is not yet written goes after a sibling.
func SetAfter(argument module.Argument, text, sibling string) Edit {
	if argument.Written() {
		return ReplaceValue(argument, text)
	}
	return AddArgument(argument.Block(), argument.Name(), text, sibling)
}

// Remove deletes an argument, and keeps the comments around it.
func Remove(argument module.Argument) Edit {
	if !argument.Written() || argument.HoldsLastUse() {
		return Edit{}
	}
	return removeItem(argument.Block(), argument.Place())
}

// RemoveWritten deletes those of some arguments that are written.
func RemoveWritten(arguments ...module.Argument) []Edit {
	var names []string
	for _, argument := range arguments {
		names = append(names, argument.Name())
	}
	var edits []Edit
	for _, argument := range arguments {
		if argument.Written() {
			edits = append(edits, Remove(argument).If(!argument.HoldsLastUse(names...)))
		}
	}
	return edits
}

// RemoveBlock deletes a static block that holds no comment.
func RemoveBlock(block *module.Block) Edit {
	if !block.Static() {
		return Edit{}
	}
	for _, name := range block.ArgumentNames() {
		if block.Argument(name).HoldsLastUse(block.ArgumentNames()...) {
			return Edit{}
		}
	}
	return removeItem(block, block.Syntax().Range())
}

func removeItem(block *module.Block, at hcl.Range) Edit {
	removal := ReplaceIn(block, at, "")
	if removal.Possible() {
		removal.span = withOwnLines(block.Declaration().Module().Source(at.Filename), removal.span)
	}
	return removal
}

// RemoveItem deletes an item, with its comma, from a list that an argument writes out.
func RemoveItem(argument module.Argument, item module.Expr) Edit {
	removal := ReplaceIn(argument.Block(), item.Range(), "")
	if !removal.Possible() {
		return removal
	}
	source := argument.Module().Source(removal.span.file)
	rest := string(source[removal.span.end:argument.Range().End.Byte])
	if next := strings.TrimLeft(rest, " \t"); strings.HasPrefix(next, ",") {
		removal.span.end += len(rest) - len(next) + 1
	} else if gapAfter(source, removal.span.end, argument.Range().End.Byte).comma {
		return Edit{}
	} else if before := strings.TrimRight(string(source[:removal.span.start]), " \t"); strings.HasSuffix(before, ",") {
		removal.span.start = len(before) - 1
	}
	removal.span = withOwnLines(source, removal.span)
	return removal
}

// AddArgument writes a new argument after a sibling, or else after the block's first arguments.
func AddArgument(block *module.Block, name, text, sibling string) Edit {
	addition := additionTo(block, addArgument, name, text)
	if !addition.Possible() || block.Writes(name) {
		return Edit{}
	}
	if after := addition.block.Body.Attributes[sibling]; after != nil {
		addition.after = spanOf(after.SrcRange)
	} else {
		addition.after = lastLeadingArgument(addition.block.Body)
	}
	return addition
}

// AddBlock writes a new nested block, given whole, ahead of lifecycle and the like.
func AddBlock(block *module.Block, name, text string) Edit {
	addition := additionTo(block, addBlock, name, text)
	if !addition.Possible() || block.Writes(name) {
		return Edit{}
	}
	addition.after = lastSetting(addition.block.Body)
	return addition
}

func additionTo(block *module.Block, kind kind, name, text string) Edit {
	content := block.Content()
	if content == nil || !block.Declaration().Editable() {
		return Edit{}
	}
	return Edit{kind: kind, span: spanOf(content.CloseBraceRange), name: name, text: text, block: content}
}

// MakeDynamic turns a static block into a dynamic one over a collection.
func MakeDynamic(block *module.Block, forEach string) []Edit {
	if !block.Static() {
		return []Edit{{}}
	}
	written := block.Syntax()
	return []Edit{
		ReplaceIn(block, written.TypeRange, "dynamic "+Quote(written.Type)+" {\nfor_each = "+forEach+"\ncontent"),
		ReplaceIn(block, written.CloseBraceRange, "}\n}"),
	}
}

// AddItem appends to the list or map that an argument writes out.
func AddItem(argument module.Argument, text string) Edit {
	switch argument.Node().(type) {
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
		_, plain := argument.Source()
		end := spanOf(argument.Node().Range())
		end.start = end.end - 1
		return Edit{kind: addItem, span: end, text: text, list: argument.Node()}.If(plain && argument.Block().Declaration().Editable())
	}
	return Edit{}
}

// Ignore adds an argument or a nested block of a block to its resource's lifecycle.ignore_changes.
func Ignore(block *module.Block, name string) Edit {
	path, ok := block.IgnorePath(name)
	return metaItem(block.Declaration(), "ignore_changes", path).If(ok)
}

// ReplaceTriggeredBy adds a reference to a resource's lifecycle.replace_triggered_by.
func ReplaceTriggeredBy(resource *module.Declaration, reference string) Edit {
	return metaItem(resource, "replace_triggered_by", reference)
}

// DependOn adds an address to a resource's depends_on.
func DependOn(resource *module.Declaration, address string) Edit {
	return metaItem(resource, dependsOn, address)
}

func metaItem(resource *module.Declaration, name, item string) Edit {
	block := resource.Syntax()
	if list := metaArgument(block, name); list != nil {
		if _, written := list.Expr.(*hclsyntax.TupleConsExpr); !written {
			return Edit{}
		}
	}
	return Edit{kind: addMetaItem, span: spanOf(block.CloseBraceRange), name: name, text: item, block: block}.If(resource.Editable())
}

// AppendAfter writes top-level blocks below a resource.
func AppendAfter(resource *module.Declaration, text string) Edit {
	end := spanOf(resource.Syntax().Range())
	if !resource.Editable() {
		return Edit{}
	}
	source := resource.Module().Source(end.file)
	end.start = lineEnd(source, end.end)
	end.end = end.start
	if source[end.start-1] != '\n' {
		text = "\n" + text
	}
	return Edit{kind: replace, span: end, text: "\n" + text}
}

// Claim keeps other fixes out of a range for this round. A fix that changes what count.index or
// each means there needs it, since another fix may copy an expression that uses them.
func Claim(at hcl.Range) Edit { return Edit{kind: claim, span: spanOf(at)} }
