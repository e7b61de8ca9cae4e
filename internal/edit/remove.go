package edit

import (
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// Remove deletes an argument, and keeps the comments around it. It is told the names of others that go with it.
func Remove(argument module.Argument, others ...string) Edit {
	if !argument.Written() || argument.HoldsLastUse(others...) {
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
			edits = append(edits, Remove(argument, names...))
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
	if removal.kind != impossible {
		removal.span = withOwnLines(block.Declaration().Module().Source(at.Filename), removal.span)
	}
	return removal
}

// RemoveItem deletes an item, with its comma, from a list that an argument writes out.
func RemoveItem(argument module.Argument, item module.Expr) Edit {
	removal := ReplaceIn(argument.Block(), item.Range(), "")
	if removal.kind == impossible {
		return removal
	}
	source := argument.Module().Source(removal.span.file)
	rest := string(source[removal.span.end:argument.Range().End.Byte])
	if next := strings.TrimLeft(rest, " \t"); strings.HasPrefix(next, ",") {
		removal.span.end += len(rest) - len(next) + 1
	} else if gap := gapAfter(source, removal.span.end, argument.Range().End.Byte); gap.comma {
		removal.text, removal.span.end = rest[:gap.toComma], removal.span.end+gap.toComma+1 // The comments between stay.
		return removal
	} else if before := strings.TrimRight(string(source[:removal.span.start]), " \t"); strings.HasSuffix(before, ",") {
		removal.span.start = len(before) - 1
	}
	removal.span = withOwnLines(source, removal.span)
	return removal
}
