package must

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// The proofs of this file take no walk: the text shows them at once.

// Block is a top-level or nested block, such as a module.Block or a module.Declaration.
type Block interface {
	Scope() *eval.Scope
	// Syntax is nil for a nested block that is not written.
	Syntax() *hclsyntax.Block
}

// Literal proves that the expression is a plain number, bool, string or null. An argument that is not written is null.
func Literal(e eval.Expr) Proof { return Proof{e.Literal()} }

// Static proves that a nested block is written, and not as a dynamic block, so that it exists wherever its parent does.
func Static(block Block) Proof {
	return Proof{block.Syntax() != nil && !tfsyntax.IsDynamic(block.Syntax())}
}

// NotWritten proves that a block has no argument and no nested block of some names.
func NotWritten(block Block, names ...string) Proof {
	content := block.Syntax()
	if content != nil && tfsyntax.IsDynamic(content) {
		content = tfsyntax.FirstBlock(content.Body, "content")
	}
	return Proof{content == nil || !slices.ContainsFunc(names, func(name string) bool {
		return content.Body.Attributes[name] != nil || tfsyntax.FirstBlock(content.Body, name) != nil
	})}
}

// NeverIgnored proves that ignore_changes covers no part of a setting, so that what is written is what gets deployed.
// The path is the setting's names from the top of the resource, without positions.
func NeverIgnored(resource Block, path ...string) Proof {
	setting := resource.Scope().Owner().Lifecycle("ignore_changes")
	if setting == nil {
		return Proof{true}
	}
	list, isList := setting.Expr.(*hclsyntax.TupleConsExpr)
	return Proof{isList && !slices.ContainsFunc(list.Exprs, func(entry hclsyntax.Expression) bool {
		// An entry that cannot be read has no steps, and so covers everything.
		steps, _ := hcl.RelTraversalForExpr(entry)
		var names []string
		for _, step := range steps {
			if name, isName := step.(hcl.TraverseAttr); isName {
				names = append(names, name.Name)
			}
		}
		shared := min(len(names), len(path))
		return slices.Equal(names[:shared], path[:shared])
	})}
}

// Releases is the releases of a provider that a module may run with, such as a versions.Range.
type Releases interface{ IsAtLeast(release string) bool }

// AtLeast proves that no caller can run a module with an older release of a provider.
func AtLeast(allowed Releases, release string) Proof { return Proof{allowed.IsAtLeast(release)} }
