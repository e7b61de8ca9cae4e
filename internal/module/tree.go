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
	kept       eval.Cache[any, any] // It has a Cache for each Memo.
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

// Get is the answer that was kept, or else a new one.
func (m *Memo[Key, Answer]) Get(t *Tree, key Key, answer func() Answer) Answer {
	return t.kept.Get(m, func() any { return &eval.Cache[Key, Answer]{} }).(*eval.Cache[Key, Answer]).Get(key, answer)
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

func (t *Tree) modulesOf(frames []*eval.Frame) (found []*Module) {
	for _, frame := range frames {
		found = append(found, t.moduleOf(frame))
	}
	return found
}

func (t *Tree) declarationAt(scope *eval.Scope) *Declaration {
	return t.moduleOf(scope.Frame()).declaration(scope.Owner())
}

// declared lists, in all module instances, the blocks that a function finds in a module's files. Callers come first.
func (t *Tree) declared(blocksOf func(*tfsyntax.Module) []*tfsyntax.Block) (found []*Declaration) {
	for _, m := range t.ModulesWith(func(text *tfsyntax.Module) bool { return len(blocksOf(text)) > 0 }) {
		found = append(found, m.declared(blocksOf(m.Text()))...)
	}
	return slices.Clip(found)
}

// Resources lists the resources of a type in all module instances, callers first. Write a data
// source's type as data.TYPE.
func (t *Tree) Resources(resourceType string) []*Declaration {
	return t.resources.Get(resourceType, func() []*Declaration {
		return t.declared(func(text *tfsyntax.Module) []*tfsyntax.Block { return text.Resources(resourceType) })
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

// Narrowed is the tree with only some instances of a resource type, so that rules can judge just those.
func (t *Tree) Narrowed(resourceType string, instances []*Block) *Tree {
	narrowed := *t
	narrowed.instances, narrowed.kept = maps.Clone(t.instances), nil
	narrowed.instances[resourceType] = instances
	return &narrowed
}

// ResourcesLike is Resources for the types that pass a test. Only blocks that hold a word are parsed to find them.
func (t *Tree) ResourcesLike(word string, isWanted func(resourceType string) bool) []*Declaration {
	return t.declared(func(text *tfsyntax.Module) (found []*tfsyntax.Block) {
		types := map[string]bool{}
		for _, block := range text.BlocksWith(word) {
			if labels := block.Syntax.Labels; block.Syntax.Type == "resource" && len(labels) > 0 && isWanted(labels[0]) {
				types[labels[0]] = true
			}
		}
		for _, resourceType := range slices.Sorted(maps.Keys(types)) {
			found = append(found, text.Resources(resourceType)...)
		}
		return found
	})
}

// Calls lists the module blocks of the root and its local modules whose source is no path, and passes a test.
func (t *Tree) Calls(isWanted func(source string) bool) []*Declaration {
	return t.declared(func(text *tfsyntax.Module) []*tfsyntax.Block {
		return slices.DeleteFunc(slices.Clone(text.Blocks("module")), func(call *tfsyntax.Block) bool {
			source := repository.SourceOf(call)
			return text.Downloaded || repository.IsLocal(source) || !isWanted(source)
		})
	})
}

// ModulesWith lists the instances of the modules whose files pass a test, callers first.
func (t *Tree) ModulesWith(holds func(*tfsyntax.Module) bool) []*Module {
	return t.modulesOf(t.root.frame.FramesWith(holds))
}

// BrokenFiles lists the data files that questions about the tree have needed so far, and that do not parse.
func (t *Tree) BrokenFiles() []string { return t.root.frame.BrokenFiles() }

// Called lists the instances of a module call. It is empty where the module is not there.
func (d *Declaration) Called() []*Module {
	return d.module.tree.modulesOf(d.module.frame.Called(d.block))
}

// Loads tells whether the module of a call is there to be read. It evaluates nothing.
func (d *Declaration) Loads() bool { return d.module.frame.CalledText(d.block) != nil }
