package must

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// node is a block or a named value of one module instance.
type node struct {
	frame   *eval.Frame
	address string
	output  string // One output of a call waits only for what it reads, while the whole waits for everything in it.
}

// graphSearch follows what Terraform has to finish before it starts on a block.
type graphSearch struct {
	// isGoal is asked about each block on the way, with the path of its module. A call counts if all of it is awaited.
	isGoal  func(path []string, block *tfsyntax.Block) bool
	seen    map[node]bool
	pending []node
}

// NeverWaitsFor proves that Terraform need not finish one top-level block before it starts on another: no reference
// or depends_on leads from the one to the other, through anything in the deployment. A module call as the target
// stands for every block in its module.
func NeverWaitsFor(waiting, target Block) Proof {
	return Proof{!waitsFor(waiting.Scope(), target.Scope())}
}

func waitsFor(waiting, target *eval.Scope) bool {
	// Terraform orders blocks and not their instances, so any instance of a module counts.
	home, goal := target.Frame().Path, target.Owner()
	return reaches(waiting, func(path []string, block *tfsyntax.Block) bool {
		return block == goal && slices.Equal(path, home) || encloses(path, block, home) || encloses(home, goal, path)
	})
}

// NeverWaitsForAny is NeverWaitsFor for the blocks whose address within their module passes a test. Of a module call
// that is awaited as a whole, it looks at every block.
func NeverWaitsForAny(waiting Block, test func(address string) bool) Proof {
	return Proof{!reaches(waiting.Scope(), func(path []string, block *tfsyntax.Block) bool {
		if block.Syntax.Type != "module" {
			return test(block.Address)
		}
		holders := waiting.Scope().Frame().FramesWith(func(text *tfsyntax.Module) bool {
			return slices.ContainsFunc(text.BlocksWith(""), func(inner *tfsyntax.Block) bool { return test(inner.Address) })
		})
		return slices.ContainsFunc(holders, func(holder *eval.Frame) bool { return encloses(path, block, holder.Path) })
	})}
}

// encloses tells whether a block of the module at one path is a call that leads to the module at another.
func encloses(path []string, block *tfsyntax.Block, inner []string) bool {
	return block.Syntax.Type == "module" && len(inner) > len(path) && slices.Equal(inner[:len(path)], path) && inner[len(path)] == block.Name()
}

func reaches(from *eval.Scope, isGoal func(path []string, block *tfsyntax.Block) bool) bool {
	search := graphSearch{isGoal: isGoal, seen: map[node]bool{}}
	search.addBlock(from.Frame(), from.Owner())
	for ; len(search.pending) > 0; search.pending = search.pending[1:] {
		if search.visit(search.pending[0]) {
			return true
		}
	}
	return false
}

func (g *graphSearch) add(frame *eval.Frame, references ...hcl.Traversal) {
	for _, traversal := range references {
		address, rest := tfsyntax.AddressOf(traversal)
		next := node{frame: frame, address: address}
		for _, step := range slices.Backward(rest) {
			if output, ok := step.(hcl.TraverseAttr); ok && traversal.RootName() == "module" {
				next.output = output.Name
			}
		}
		if address != traversal.RootName() && !g.seen[next] {
			g.seen[next], g.pending = true, append(g.pending, next)
		}
	}
}

// addBlock adds what a block and its provider's configuration refer to, and what the calls above it wait for.
func (g *graphSearch) addBlock(frame *eval.Frame, block *tfsyntax.Block) {
	g.add(frame, block.References()...)
	if kind := block.Syntax.Type; kind == "resource" || kind == "data" {
		if provider, _ := frame.Provider(block); provider != nil {
			g.add(provider.Frame(), provider.Owner().References()...)
		}
	}
	for ; frame.Parent != nil; frame = frame.Parent {
		for _, name := range []string{"depends_on", "count", "for_each"} {
			g.add(frame.Parent, tfsyntax.ReferencesOf(frame.Call.Argument(name))...)
		}
	}
}

func (g *graphSearch) visit(at node) (found bool) {
	frame := at.frame
	switch kind, name, _ := strings.Cut(at.address, "."); kind {
	case "local":
		g.add(frame, tfsyntax.ReferencesOf(frame.Text.Local(name))...)
	case "var":
		for _, validation := range frame.Text.Validations(name) {
			g.add(frame, tfsyntax.ReferencesIn(validation)...)
		}
		if frame.Parent != nil {
			g.add(frame.Parent, tfsyntax.ReferencesOf(frame.Call.Argument(name))...)
		}
	default:
		block := frame.Text.Lookup(at.address)
		if block == nil {
			return false
		}
		if at.output != "" {
			if called := frame.Called(block); len(called) > 0 && called[0].Text.Lookup("output."+at.output) != nil {
				g.addBlock(called[0], called[0].Text.Lookup("output."+at.output))
				return false
			}
		}
		g.addBlock(frame, block)
		return g.isGoal(frame.Path, block)
	}
	return false
}
