package running

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// statementsOf calls a function once for each block of a kind in the tree, with the module that has it.
func statementsOf(tree *module.Tree, kind string, each func(in deployed.Address, statement *module.Declaration)) {
	seen := map[string]bool{}
	for _, m := range tree.ModulesWith(func(text *tfsyntax.Module) bool { return len(text.Blocks(kind)) > 0 }) {
		var in deployed.Address
		for _, call := range m.Frame().Path {
			in = append(in, deployed.Step{Type: deployed.ModuleType, Name: call})
		}
		if !seen[in.String()] {
			seen[in.String()] = true
			for _, statement := range m.Blocks(kind) {
				each(in, statement)
			}
		}
	}
}

func endOf(statement *module.Declaration, side string) (deployed.Address, bool) {
	written := statement.Syntax().Body.Attributes[side]
	if written == nil {
		return nil, false
	}
	traversal, diags := hcl.AbsTraversalForExpr(tfsyntax.Unquoted(written.Expr))
	if diags.HasErrors() {
		return nil, false
	}
	return deployed.AddressOf(traversal)
}

// MoveOf reads a moved block. It fails for one that Terraform would refuse, or that moves a data source.
func MoveOf(statement *module.Declaration) (deployed.Move, bool) {
	from, hasFrom := endOf(statement, "from")
	to, hasTo := endOf(statement, "to")
	return deployed.Move{From: from, To: to}, hasFrom && hasTo && from.IsModule() == to.IsModule()
}

func movesOf(tree *module.Tree) []deployed.Move {
	var moves []deployed.Move
	statementsOf(tree, "moved", func(in deployed.Address, statement *module.Declaration) {
		if move, ok := MoveOf(statement); ok {
			move.In = in
			moves = append(moves, move)
		}
	})
	return moves
}

// forgottenIn lists what removed blocks may drop from the state without destroying it. A block that does not say
// destroy counts too, since Terraform and OpenTofu differ on that.
func forgottenIn(tree *module.Tree) []deployed.Address {
	var found []deployed.Address
	statementsOf(tree, "removed", func(in deployed.Address, statement *module.Declaration) {
		if from, ok := endOf(statement, "from"); ok && !statement.Instances()[0].Nested("lifecycle").Argument("destroy").True().Yes() {
			found = append(found, slices.Concat(in, from).Unkeyed())
		}
	})
	return found
}
