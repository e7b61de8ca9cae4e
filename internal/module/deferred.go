package module

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Reads lists the attributes of resources and data sources, in any module, that the argument's value is
// made from with the present inputs.
func (a Argument) Reads() []Reference {
	if a.Known() {
		return nil
	}
	var found []Reference
	for _, read := range may.Reads(a.Expr) {
		found = append(found, Reference{read, a.Module().tree.declarationAt(read.Scope)})
	}
	return found
}

// Wait is what makes Terraform put off reading a data source until the apply, whenever it has a pending change.
type Wait struct {
	// For is a resource or a module call.
	For *Declaration
	// Call is the module call whose depends_on names it. It is nil where the data source does so itself.
	Call *Block
}

// Wait finds what defers a data source: a resource that its own text names, a module in its depends_on,
// or either in the depends_on of a call above it. A reference through a local or a variable does not.
// Nor does what has no instance beside this one, as where a switch either creates an object or looks it up.
func (b *Block) Wait() (Wait, bool) {
	d := b.declaration
	if awaited := b.dependedOnBy(d); awaited != nil {
		return Wait{For: awaited}, true
	}
	if awaited := b.firstNamed(d.module, d.block.References(), false); awaited != nil {
		return Wait{For: awaited}, true
	}
	for m := d.module; !m.IsRoot(); m = m.Call().module {
		if awaited := b.dependedOnBy(m.Call()); awaited != nil {
			return Wait{awaited, m.CallInstance()}, true
		}
	}
	return Wait{}, false
}

func (b *Block) dependedOnBy(d *Declaration) *Declaration {
	return b.firstNamed(d.module, tfsyntax.ReferencesOf(d.block.Argument("depends_on")), true)
}

// firstNamed is the resource, or if wanted the module call, that comes first in the text among some references in
// a module, and may exist with the block.
func (b *Block) firstNamed(m *Module, references []hcl.Traversal, orCall bool) (first *Declaration) {
	var at int
	for _, reference := range references {
		if root := reference.RootName(); root == "var" || root == "local" || root == "data" || root == "module" && !orCall {
			continue
		}
		address, _ := tfsyntax.AddressOf(reference)
		named, start := m.Lookup(address), reference.SourceRange().Start.Byte
		if named != nil && named.Syntax().Type != "ephemeral" && (first == nil || start < at) && named.Instances()[0].MayExistWith(b) {
			first, at = named, start
		}
	}
	return first
}

// MayDeferData tells whether any data source may have a Wait. It evaluates nothing, and spares most deployments
// the look at what each argument reads.
func (t *Tree) MayDeferData() bool {
	mayWait := func(block *tfsyntax.Block) bool {
		return block.Argument("depends_on") != nil || block.Syntax.Type == "data" && slices.ContainsFunc(block.References(), func(reference hcl.Traversal) bool {
			return strings.Contains(reference.RootName(), "_") // Of all that a reference can start with, only a resource's type has one.
		})
	}
	found := false
	t.root.frame.FramesWith(func(text *tfsyntax.Module) bool {
		found = found || slices.ContainsFunc(text.Blocks("module"), mayWait) || slices.ContainsFunc(text.Blocks("data"), mayWait)
		return false // No call needs to be expanded.
	})
	return found
}
