package edit

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// AddBlock writes a new nested block, given whole, ahead of lifecycle and the like.
func AddBlock(block *module.Block, name, text string) Edit {
	return additionTo(block, addBlock, name, text)
}

func additionTo(block *module.Block, kind kind, name, text string, siblings ...string) Edit {
	content := block.Content()
	if content == nil || !block.Declaration().Editable() || block.Writes(name) {
		return Edit{}
	}
	addition := Edit{kind: kind, span: spanOf(content.CloseBraceRange), name: name, text: text, into: content}
	if addition.after = lastLeadingArgument(content.Body); kind == addBlock {
		addition.after = lastSetting(content.Body)
	}
	for _, name := range slices.Backward(siblings) {
		if sibling := content.Body.Attributes[name]; sibling != nil {
			addition.after = spanOf(sibling.SrcRange)
		}
	}
	return addition
}

// AddItem appends to the list or map that an argument writes out.
func AddItem(argument module.Argument, text string) Edit {
	switch argument.Node().(type) {
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
		return itemOf(argument.Node(), text).If(argument.Block().Declaration().Editable())
	}
	return Edit{}
}

func itemOf(list hclsyntax.Expression, text string) Edit {
	closing := spanOf(list.Range())
	closing.start = closing.end - 1
	return Edit{kind: addItem, span: closing, text: text, into: list}
}

// Ignore adds an argument, or the nested block of its name, to its resource's lifecycle.ignore_changes.
func Ignore(argument module.Argument) Edit {
	path, ok := argument.Block().IgnorePath(argument.Name())
	return AddToMeta(argument.Block().Declaration(), "ignore_changes", path).If(ok)
}

// AddToMeta adds an item to a resource's depends_on, or to a list of its lifecycle, such as replace_triggered_by.
func AddToMeta(resource *module.Declaration, name, item string) Edit {
	holder := resource.Syntax()
	addition := Edit{kind: addMetaItem, span: spanOf(holder.CloseBraceRange), name: name, text: item, into: holder}
	if name != dependsOn {
		if holder = tfsyntax.FirstBlock(holder.Body, "lifecycle"); holder == nil {
			addition.kind = addLifecycleItem
			return addition.If(resource.Editable())
		}
		addition.into, addition.after = holder, lastLeadingArgument(holder.Body)
	}
	if list := holder.Body.Attributes[name]; list != nil {
		_, written := list.Expr.(*hclsyntax.TupleConsExpr)
		addition = itemOf(list.Expr, item).If(written)
	}
	return addition.If(resource.Editable())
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
