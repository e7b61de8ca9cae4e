package must

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// NeverRead proves that nothing in the module reads an attribute of the resource that a block is or lies in. Once that
// is ignored or removed, a reader would get what the cloud reports in place of what is written.
//
// It accepts only these uses of the resource: another attribute, of any instance; a count of its instances;
// depends_on; and a local or a loop that only renames it, where the new name is used likewise.
func NeverRead(resource Block, attribute string) Proof {
	block := resource.Scope().Owner()
	// A provisioner or a postcondition reads its own resource as self.
	readsItself := slices.ContainsFunc(block.References(), func(traversal hcl.Traversal) bool {
		address, _ := tfsyntax.AddressOf(traversal)
		return address == "self" || address == "self."+attribute
	})
	repetition := block.Repetition()
	name := alias{address: block.Address, repeated: repetition != nil, isMap: repetition != nil && repetition.Name == "for_each", attribute: attribute}
	return Proof{!readsItself && !name.isRead(resource.Scope().Frame(), map[string]bool{})}
}

// alias is a name that stands for the resource: for all its instances, or for one.
type alias struct {
	address   string
	repeated  bool
	isMap     bool // A splat wraps a map of instances, and does not go over them.
	attribute string
}

// everyInstance is the step of a splat. A computed step is "".
const everyInstance = "*"

func (a alias) isRead(module *eval.Frame, seen map[string]bool) bool {
	if seen[a.address] {
		return false
	}
	seen[a.address] = true
	return namedInTofuFile(module, a.address) || slices.ContainsFunc(module.UsagesOf(a.address), func(usage eval.Usage) bool {
		if renamed, ok := a.renamedBy(usage); ok {
			return renamed.isRead(module, seen)
		}
		return !namesOnly(usage) && a.readIn(usage.Expr, nil)
	})
}

// renamedBy is the local value that a usage defines as the resource, or as one of its instances.
func (a alias) renamedBy(usage eval.Usage) (alias, bool) {
	whole, renamed := usage.Expr, alias{address: "local." + usage.Name, repeated: a.repeated, attribute: a.attribute}
	if index, ok := whole.Node().(*hclsyntax.IndexExpr); ok && a.repeated && !a.readIn(whole.Sub(index.Key), nil) {
		whole, renamed.repeated = whole.Sub(index.Collection), false
	}
	steps, named := a.stepsIn(whole)
	if len(steps) == 1 && renamed.repeated {
		steps, renamed.repeated = nil, false
	}
	renamed.isMap = a.isMap && renamed.repeated && whole.Names(a.address)
	return renamed, usage.Blocks[0] == "locals" && named && len(steps) == 0
}

// stepsIn is the steps that a plain reference takes from the name.
func (a alias) stepsIn(e eval.Expr) ([]string, bool) {
	if args, ok := e.Call("values"); ok && a.repeated && a.isWhole(args[0]) {
		return nil, true // The values of a resource are its instances still.
	}
	if !e.Names(a.address) {
		return nil, false
	}
	_, steps := tfsyntax.AddressOf(e.Node().(*hclsyntax.ScopeTraversalExpr).Traversal)
	return tfsyntax.StepNames(steps), true
}

func (a alias) isWhole(e eval.Expr) bool {
	steps, named := a.stepsIn(e)
	return named && len(steps) == 0
}

// readIn tells whether an expression may read the attribute, where some steps are then taken from its value.
func (a alias) readIn(e eval.Expr, then []string) bool {
	if steps, named := a.stepsIn(e); named {
		steps = append(steps, then...)
		if len(steps) > 0 && steps[0] == everyInstance && a.isMap && e.Names(a.address) {
			steps = steps[1:]
		}
		if len(steps) > 0 && (a.repeated || steps[0] == everyInstance) {
			steps = steps[1:]
		}
		return a.reachedBy(steps)
	}
	if args, ok := e.Call("length", "keys"); ok && a.isWhole(args[0]) {
		return false
	}
	parts := e.Children()
	switch node := e.Node().(type) {
	case *hclsyntax.RelativeTraversalExpr:
		return a.readIn(parts[0], append(tfsyntax.StepNames(node.Traversal), then...))
	case *hclsyntax.IndexExpr:
		return a.readIn(e.Sub(node.Key), nil) || a.readIn(e.Sub(node.Collection), append([]string{""}, then...))
	case *hclsyntax.SplatExpr:
		if each, plain := tfsyntax.SplatSteps(node); plain {
			return a.readIn(e.Sub(node.Source), append([]string{everyInstance}, tfsyntax.StepNames(each)...))
		}
	case *hclsyntax.ForExpr:
		if a.repeated && a.isWhole(parts[0]) {
			if parts = parts[1:]; a.readAs(node.ValVar, parts) {
				return true
			}
		}
	}
	return slices.ContainsFunc(parts, func(part eval.Expr) bool { return a.readIn(part, nil) })
}

// readAs checks the uses of the name that a loop over the resource gives to each instance.
func (a alias) readAs(instance string, parts []eval.Expr) bool {
	return slices.ContainsFunc(parts, func(part eval.Expr) bool {
		return slices.ContainsFunc(part.Node().Variables(), func(use hcl.Traversal) bool {
			return use.RootName() == instance && a.reachedBy(tfsyntax.StepNames(use[1:]))
		})
	})
}

// reachedBy tells whether some steps into an instance may end at the attribute, inside it or above it.
func (a alias) reachedBy(steps []string) bool {
	return len(steps) == 0 || steps[0] == "" || steps[0] == everyInstance || steps[0] == a.attribute
}

// namesOnly tells whether an argument takes addresses, and so reads nothing.
func namesOnly(usage eval.Usage) bool {
	if slices.Contains([]string{"moved", "import", "removed"}, usage.Blocks[0]) {
		return usage.Name == "from" || usage.Name == "to"
	}
	return usage.Name == "depends_on" && usage.Blocks[0] != "locals"
}

// namedInTofuFile looks into the files that OpenTofu reads and tflint does not.
func namedInTofuFile(module *eval.Frame, address string) bool {
	for _, content := range module.Host().TofuFiles() {
		if bytes.Contains(content, []byte(address)) {
			return true
		}
	}
	return false
}
