// Package module is a deployment as rules see it: the blocks of a root module and of all that it calls,
// with their instances, values and references. Whatever cannot be known is reported as unknown, and
// never guessed. The documentation of package eval explains how values are worked out and proved.
//
// A Tree reads and evaluates on demand, and serves one check on one goroutine. Input past a limit makes
// a method panic with an *eval.Refusal, which the caller of the rules recovers.
package module

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/versions"
)

// These are all that rules see of the evaluator.
type (
	// Answer is yes, no or unknown.
	Answer = eval.Answer
	// Value is what an expression evaluates to.
	Value = eval.Value
	// Expr is an expression, with the scope that gives its names their meaning.
	Expr = eval.Expr
	// Input is something that a user sets.
	Input = eval.Input
	// Usage is one written argument at any depth of a top-level block.
	Usage = eval.Usage
	// Versions is the releases of a provider, or of Terraform, that a module may run with.
	Versions = versions.Range
)

// The three answers.
const (
	Unknown = eval.Unknown
	Yes     = eval.Yes
	No      = eval.No
)

// Known is the answer to a question that could be decided.
func Known(yes bool) Answer { return eval.Known(yes) }

// Module is one instance of a module: the root, or one instance of a call.
type Module struct {
	tree  *Tree
	frame *eval.Frame

	declarations eval.Cache[*tfsyntax.Block, *Declaration]
	versions     eval.Cache[string, Versions]
}

// Tree is the deployment that the module is a part of.
func (m *Module) Tree() *Tree { return m.tree }

// Frame is the module instance as the evaluator has it.
func (m *Module) Frame() *eval.Frame { return m.frame }

// IsRoot tells whether this is the linted folder. Only there can a fix be made.
func (m *Module) IsRoot() bool { return m.frame.Parent == nil }

// Within tells whether this module instance is another one, or is called by it at any depth.
func (m *Module) Within(outer *Module) bool { return m.frame.Within(outer.frame) }

// Call is the module block that calls this module. It is nil in the root.
func (m *Module) Call() *Declaration {
	if m.IsRoot() {
		return nil
	}
	return m.tree.moduleOf(m.frame.Parent).declaration(m.frame.Call)
}

// CallInstance is the instance of that block. It is nil in the root.
func (m *Module) CallInstance() *Block {
	if m.IsRoot() {
		return nil
	}
	return m.Call().instance(m.frame.Caller(), m.frame.Certain)
}

// Address is the module instance's address, or "" for the root. It is not exact for a hypothetical one.
func (m *Module) Address() (address string, exact bool) { return m.frame.Address() }

// Text is the module's files, which all its instances share.
func (m *Module) Text() *tfsyntax.Module { return m.frame.Text }

// Source is the content of one of the module's files.
func (m *Module) Source(filename string) []byte {
	if file := m.frame.Text.File(filename); file != nil {
		return file.Source
	}
	return nil
}

// Resources lists this module's own resources of a type. Write a data source's type as data.TYPE.
func (m *Module) Resources(resourceType string) []*Declaration {
	return m.declared(m.frame.Text.Resources(resourceType))
}

// Blocks lists this module's own blocks of another kind, such as module or moved.
func (m *Module) Blocks(kind string) []*Declaration { return m.declared(m.frame.Text.Blocks(kind)) }

// Lookup is this module's block with an address, such as module.a or variable.b, or nil.
func (m *Module) Lookup(address string) *Declaration {
	if block := m.frame.Text.Lookup(address); block != nil {
		return m.declaration(block)
	}
	return nil
}

func (m *Module) declared(blocks []*tfsyntax.Block) []*Declaration {
	found := make([]*Declaration, len(blocks))
	for i, block := range blocks {
		found[i] = m.declaration(block)
	}
	return found
}

func (m *Module) declaration(block *tfsyntax.Block) *Declaration {
	return m.declarations.Get(block, func() *Declaration { return &Declaration{module: m, block: block} })
}
