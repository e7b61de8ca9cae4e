package module

import (
	"maps"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/versions"
)

// Tree is what one terraform apply would deploy: a root module with one set of values, and the
// modules that it calls.
type Tree struct {
	// Deployment is the folder and the values.
	Deployment repository.Deployment

	root       *Module
	anyVersion Versions
	modules    eval.Cache[*eval.Frame, *Module]
	resources  eval.Cache[string, []*Declaration]
	instances  eval.Cache[string, []*Block]
	kept       eval.Cache[any, any] // It goes by a memoKey of any type.
}

// NewTree starts on a deployment. Nothing is parsed or evaluated until a question needs it.
func NewTree(deployment repository.Deployment) *Tree {
	t := &Tree{Deployment: deployment, anyVersion: versions.Any()}
	t.root = t.moduleOf(eval.NewRoot(deployment.Text, deployment, may.Tracer))
	return t
}

// Memo answers a question once for each tree and key. Callers share the answer, and so must not change it.
type Memo[Key comparable, Answer any] struct {
	_ byte // A variable of no size would have no address of its own.
}

type memoKey[Key comparable, Answer any] struct {
	memo *Memo[Key, Answer]
	key  Key
}

// Get is the answer that was kept, or else a new one.
func (m *Memo[Key, Answer]) Get(t *Tree, key Key, answer func() Answer) Answer {
	kept, _ := t.kept.Get(memoKey[Key, Answer]{m, key}, func() any { return answer() }).(Answer)
	return kept
}

// PerTree is a Memo for a question about the whole tree.
func PerTree[T any](answer func(*Tree) T) func(*Tree) T {
	var memo Memo[struct{}, T]
	return func(t *Tree) T { return memo.Get(t, struct{}{}, func() T { return answer(t) }) }
}

// Root is the linted folder's module.
func (t *Tree) Root() *Module { return t.root }

// Variable is the value of one of the root's variables.
func (t *Tree) Variable(name string) Value { return eval.ValueOf(t.Deployment.Input("var." + name)) }

// ModuleOf is the module that holds an expression.
func (t *Tree) ModuleOf(e Expr) *Module { return t.moduleOf(e.Scope.Frame()) }

func (t *Tree) moduleOf(frame *eval.Frame) *Module {
	return t.modules.Get(frame, func() *Module { return &Module{tree: t, frame: frame} })
}

func (t *Tree) declarationAt(scope *eval.Scope) *Declaration {
	return t.moduleOf(scope.Frame()).declaration(scope.Owner())
}

// Resources lists the resources of a type in all module instances, callers first. Write a data
// source's type as data.TYPE.
func (t *Tree) Resources(resourceType string) []*Declaration {
	return t.resources.Get(resourceType, func() (found []*Declaration) {
		for _, m := range t.ModulesWith(func(text *tfsyntax.Module) bool { return len(text.Resources(resourceType)) > 0 }) {
			found = append(found, m.Resources(resourceType)...)
		}
		return slices.Clip(found)
	})
}

// Instances lists the instances of all resources of a type. Callers share the list.
func (t *Tree) Instances(resourceType string) []*Block {
	return t.instances.Get(resourceType, func() (found []*Block) {
		for _, resource := range t.Resources(resourceType) {
			found = append(found, resource.Instances()...)
		}
		return slices.Clip(found)
	})
}

// ResourcesLike is Resources for the types that pass a test. Only blocks that hold a word are parsed to find them.
func (t *Tree) ResourcesLike(word string, isWanted func(resourceType string) bool) []*Declaration {
	typesIn := func(text *tfsyntax.Module) []string {
		types := map[string]bool{}
		for _, block := range text.BlocksWith(word) {
			if labels := block.Syntax.Labels; block.Syntax.Type == "resource" && len(labels) > 0 && isWanted(labels[0]) {
				types[labels[0]] = true
			}
		}
		return slices.Sorted(maps.Keys(types))
	}
	var found []*Declaration
	for _, m := range t.ModulesWith(func(text *tfsyntax.Module) bool { return len(typesIn(text)) > 0 }) {
		for _, resourceType := range typesIn(m.Text()) {
			found = append(found, m.Resources(resourceType)...)
		}
	}
	return found
}

// ModulesWith lists the instances of the modules whose files pass a test, callers first.
func (t *Tree) ModulesWith(holds func(*tfsyntax.Module) bool) []*Module {
	var found []*Module
	for _, frame := range t.root.frame.FramesWith(holds) {
		found = append(found, t.moduleOf(frame))
	}
	return found
}

// Calls lists the module blocks of the root and its local modules whose source is no path, and passes a test.
func (t *Tree) Calls(isWanted func(source string) bool) []*Declaration {
	matches := func(call *tfsyntax.Block) bool {
		source := repository.SourceOf(call)
		return !repository.IsLocal(source) && isWanted(source)
	}
	var found []*Declaration
	for _, m := range t.ModulesWith(func(text *tfsyntax.Module) bool {
		return !text.Downloaded && slices.ContainsFunc(text.Blocks("module"), matches)
	}) {
		found = append(found, slices.DeleteFunc(m.Blocks("module"), func(call *Declaration) bool { return !matches(call.block) })...)
	}
	return found
}

// Called lists the instances of a module call. It is empty where the module is not there.
func (d *Declaration) Called() []*Module {
	var found []*Module
	for _, frame := range d.module.frame.Called(d.block) {
		found = append(found, d.module.tree.moduleOf(frame))
	}
	return found
}

// Loads tells whether the module of a call is there to be read. It evaluates nothing.
func (d *Declaration) Loads() bool { return d.module.frame.CalledText(d.block) != nil }
