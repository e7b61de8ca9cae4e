package must

import (
	"cmp"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// OnlyOrders proves that a new entry in a resource's depends_on changes nothing but the order of an apply.
//
// Whatever waits for the resource comes to wait for the new entry too. If that has create_before_destroy, Terraform
// turns it on for the entry. If it is a data source, its read may be put off whenever the entry has a change. Behind
// an output, a module call or a provider there may be either, out of view, and so there may in a .tofu file.
// So only plain resources may wait.
func OnlyOrders(resource Block) Proof {
	scope := resource.Scope()
	frame := scope.Frame()
	if createsFirst(scope.Owner()) || len(frame.Host().TofuFiles()) > 0 {
		return Proof{}
	}
	return Proof{!slices.ContainsFunc(frame.Text.BlocksWith(""), func(block *tfsyntax.Block) bool {
		switch block.Syntax.Type {
		case "resource":
			// An override file may hold the lifecycle, and the original the reference.
			merged := cmp.Or(frame.Text.Lookup(block.Address), block)
			return createsFirst(merged) && waitsFor(frame.Scope(merged), scope)
		case "data", "ephemeral", "module", "output", "provider":
			return waitsFor(frame.Scope(block), scope)
		}
		return false
	})}
}

func createsFirst(resource *tfsyntax.Block) bool {
	setting := resource.Lifecycle("create_before_destroy")
	if setting == nil {
		return false
	}
	text, _ := tfsyntax.LiteralText(setting.Expr)
	return text != "false"
}
