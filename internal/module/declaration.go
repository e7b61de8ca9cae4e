package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Declaration is a top-level block of one module instance, with its overrides merged in.
type Declaration struct {
	module *Module
	block  *tfsyntax.Block

	instances []*Block
	elsewhere eval.Cache[eval.World, []*Block] // These are its instances in the worlds of other blocks.
	byKey     eval.Cache[eval.World, map[string]*Block]
}

// Module is the module that holds the block.
func (d *Declaration) Module() *Module { return d.module }

// Address is how an expression of its own module refers to the block.
func (d *Declaration) Address() string { return d.block.Address }

// FullAddress is Address with the module's before it. It is not exact in a hypothetical module instance.
func (d *Declaration) FullAddress() (address string, exact bool) {
	if address, exact = d.module.Address(); address != "" {
		address += "."
	}
	return address + d.block.Address, exact
}

// Name is the block's last label.
func (d *Declaration) Name() string { return d.block.Name() }

// Type is a resource's type, data.TYPE for a data source, or else the kind of block, such as module.
func (d *Declaration) Type() string {
	return d.block.Address[:max(0, len(d.block.Address)-len(d.Name())-1)]
}

// Is tells whether the block is of a Type.
func (d *Declaration) Is(blockType string) bool { return d.Type() == blockType }

// Editable tells whether a fix may change the block. It may not in JSON, in a downloaded module, or where an
// override file could make the edit void.
func (d *Declaration) Editable() bool { return d.block.Editable && !d.module.frame.Text.Downloaded }

// Syntax is the block's syntax tree.
func (d *Declaration) Syntax() *hclsyntax.Block { return d.block.Syntax }

// Scope is that of the block's count or for_each.
func (d *Declaration) Scope() *eval.Scope { return d.module.frame.Scope(d.block) }

func (d *Declaration) instance(s *eval.Scope, certain bool) *Block {
	syntax := d.block.Syntax
	return &Block{declaration: d, name: syntax.Type, syntax: syntax, body: syntax.Body, scope: s, exists: Yes, certain: certain && d.module.frame.Certain}
}

// Instances lists the block's instances. Where there are none, or they are unknown, it gives one
// hypothetical instance, since most pools of reusable modules are repeated over an empty default.
func (d *Declaration) Instances() []*Block {
	if d.instances == nil {
		d.instances = d.expand(d.Scope())
	}
	return d.instances
}

func (d *Declaration) expand(outside *eval.Scope) []*Block {
	scopes, certain := outside.Instances()
	instances := make([]*Block, len(scopes))
	for i, scope := range scopes {
		instances[i] = d.instance(scope, certain)
	}
	return instances
}

func (d *Declaration) instancesIn(w eval.World) []*Block {
	if w == d.Scope().World() {
		return d.Instances()
	}
	return d.elsewhere.Get(w, func() []*Block { return d.expand(d.Scope().In(w)) })
}

// Repeats tells whether the block has a count or a for_each. It evaluates nothing.
func (d *Declaration) Repeats() bool { return d.block.Repetition() != nil }

// Repetition is the count or for_each argument, evaluated with the present inputs.
func (d *Declaration) Repetition() Argument {
	outside := d.instance(d.Scope(), true)
	if outside.Writes("count") {
		return outside.Argument("count")
	}
	return outside.Argument("for_each")
}

// MayExistWith tells whether this instance's block can have an instance while another one exists.
func (b *Block) MayExistWith(other *Block) bool {
	return b.certain && other.certain || !b.absentBeside(other) || !other.absentBeside(b)
}

// absentBeside tells whether the block, or a call above it, is known to be empty where another exists.
func (b *Block) absentBeside(other *Block) bool {
	for d := b.declaration; d != nil; d = d.module.Call() {
		if repetition, repeated := d.Scope().In(other.scope.World()).Repetition(); repeated && repetition.Empty() {
			return true
		}
	}
	return false
}

// RuledOut tells whether the block, or a block or a call above it, lies in a called module whose callers' text gives
// it no instance.
func (b *Block) RuledOut() bool {
	for nested := b; nested.parent != nil && !nested.certain; nested = nested.parent {
		if nested.Dynamic() && may.RuledOut(nested.ForEach().Expr) {
			return true
		}
	}
	for d := b.declaration; d != nil && !b.certain; d = d.module.Call() {
		if repetition, repeated := d.Scope().Repetition(); repeated && may.RuledOut(repetition.Collection) {
			return true
		}
	}
	return false
}

// Imported tells whether an import block of the resource's module or of the root targets it.
func (d *Declaration) Imported() bool {
	wanted := d.block.Address
	for _, call := range slices.Backward(d.module.frame.Path) {
		wanted = "module." + call + "." + wanted
	}
	return d.namedBy("import") || slices.ContainsFunc(d.module.tree.root.frame.Text.Blocks("import"), func(statement *tfsyntax.Block) bool {
		return statement.Argument("to") != nil && tfsyntax.WithoutKeys(tfsyntax.Unquoted(statement.Argument("to").Expr)) == wanted
	})
}

// Refactored tells whether a moved, removed or import block names the resource or the call.
func (d *Declaration) Refactored() bool {
	return d.namedBy("moved") || d.namedBy("removed") || d.Imported()
}

func (d *Declaration) namedBy(kind string) bool {
	for _, statement := range d.module.frame.Text.Blocks(kind) {
		for _, side := range []string{"from", "to"} {
			if target := statement.Argument(side); target != nil && d.isAmong(tfsyntax.Unquoted(target.Expr).Variables()) {
				return true
			}
		}
	}
	return false
}

func (d *Declaration) isAmong(references []hcl.Traversal) bool {
	return slices.ContainsFunc(references, func(traversal hcl.Traversal) bool {
		named, _ := tfsyntax.AddressOf(traversal)
		return named == d.block.Address
	})
}

// ReplacedWith tells whether replace_triggered_by names another resource of the module.
func (d *Declaration) ReplacedWith(other *Declaration) bool {
	return d.module == other.module && other.isAmong(tfsyntax.ReferencesOf(d.block.Lifecycle("replace_triggered_by")))
}
