package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Host supplies what the root module's own files do not say.
type Host interface {
	// Input is the value of a var.NAME of the root module, or of terraform.workspace, with every
	// sensitive part unknown.
	Input(address string) cty.Value
	// Assignment is where a root variable's value is written: in a tfvars file, or as its default. It is
	// nil where that cannot be told.
	Assignment(variable string) *hclsyntax.Attribute
	// Called is the module that a call loads, or nil. The path has the names of the calls from the root on.
	Called(from *tfsyntax.Module, path []string) *tfsyntax.Module
	// TofuFiles is the content of the root's files that OpenTofu reads and tflint does not, by name.
	TofuFiles() map[string][]byte
	Disk
}

// Tracer follows a value back to where it is made. Evaluation needs that where it has no value to go by, as for a
// hypothetical instance, and is given it so that it need not know how that is done.
type Tracer struct {
	// Resolve is the expression that another one stands for, through locals, module calls and iterators.
	Resolve func(Expr) Expr
	// Inputs lists the inputs that a value may depend on, without leaving a module that is given as the boundary.
	Inputs func(e Expr, boundary *Frame) []Input
	// InEveryElement is the value of a part of an unknown element, where all elements have the same.
	InEveryElement func(Expr) Value
	// Behind lists each expression that the present value may depend on.
	Behind func(Expr) []Expr
}

// deployment is the state of one evaluation of a module tree, with one set of values.
type deployment struct {
	host   Host
	tracer Tracer
	root   *Frame
	meter  Meter
	terms  terms
	frames int

	worlds    Cache[string, *world]
	tooCostly map[hclsyntax.Expression]*Refusal
	dataFiles map[string]string // These are the names of the files that were read, by their content.
	documents Cache[documentKey, *document]
	caches    Cache[any, any]
	rendering []string // These templates are in hand, the outermost first.
}

// Frame is one instance of a module: the root, or an instance of a call.
type Frame struct {
	Text *tfsyntax.Module
	// Parent and Call are nil in the root.
	Parent *Frame
	Call   *tfsyntax.Block
	// Path is the names of the calls from the root to here.
	Path []string
	// Certain is false at and below the hypothetical instance of a call.
	Certain bool

	id         int
	deployment *deployment
	world      *world // It is the one in which the frame exists.
	caller     *Scope // It is the scope of the call's arguments.
	called     map[*tfsyntax.Block]*callInstances
	usages     Cache[string, map[string][]Usage] // These are by the first name of an address, and then by the address.
}

// callInstances is the frames of one module block.
type callInstances struct {
	frames []*Frame
	byKey  map[string]*Frame
}

// NewRoot starts the evaluation of a root module. Its frames serve one goroutine.
func NewRoot(text *tfsyntax.Module, host Host, tracer Tracer) *Frame {
	d := &deployment{host: host, tracer: tracer, terms: newTerms(), tooCostly: map[hclsyntax.Expression]*Refusal{}, dataFiles: map[string]string{}}
	d.root = &Frame{Text: text, Certain: true, deployment: d, world: &world{deployment: d}}
	return d.root
}

// Scope is the scope of one of the module's top-level blocks, outside its count or for_each.
func (f *Frame) Scope(owner *tfsyntax.Block) *Scope {
	return &Scope{view: f.world.viewOf(f), owner: owner}
}

// Host is what supplies the deployment's values and files.
func (f *Frame) Host() Host { return f.deployment.host }

// Caller is the scope in which the call's arguments are evaluated, or nil in the root.
func (f *Frame) Caller() *Scope { return f.caller }

// CalledText is the module that one of this module's calls loads, or nil.
func (f *Frame) CalledText(call *tfsyntax.Block) *tfsyntax.Module {
	return f.deployment.host.Called(f.Text, append(slices.Clip(f.Path), call.Name()))
}

// Called lists the instances of a call, or its one hypothetical instance. It is empty where the module
// is not there.
func (f *Frame) Called(call *tfsyntax.Block) []*Frame { return f.instancesOf(call).frames }

// Expanded is Called for a call whose instances have been asked for already, and nil for any other.
func (f *Frame) Expanded(call *tfsyntax.Block) []*Frame {
	if instances := f.called[call]; instances != nil {
		return instances.frames
	}
	return nil
}

func (f *Frame) instancesOf(call *tfsyntax.Block) *callInstances {
	instances, ok := f.called[call]
	if ok {
		return instances
	}
	if f.called == nil {
		f.called = map[*tfsyntax.Block]*callInstances{}
	}
	// While its for_each is evaluated, a call has no instances, which ends any cycle through its outputs.
	instances = &callInstances{byKey: map[string]*Frame{}}
	f.called[call] = instances
	text := f.CalledText(call)
	if text == nil {
		return instances
	}
	f.requireFinite(call, text)
	scopes, certain := f.Scope(call).Instances()
	for _, scope := range scopes {
		d := f.deployment
		if d.frames++; d.frames > maxModuleInstances {
			Refuse("%s at %s is past the limit of %d module instances in one deployment", call.Address, call.Syntax.DefRange(), maxModuleInstances)
		}
		frame := &Frame{
			Text: text, Parent: f, Call: call, Path: append(slices.Clip(f.Path), call.Name()), Certain: f.Certain && certain,
			id: d.frames, deployment: d, world: scope.world, caller: scope,
		}
		instances.frames = append(instances.frames, frame)
		if key, known := scope.Key().Text(); known {
			instances.byKey[key] = frame
		}
	}
	return instances
}

func (f *Frame) requireFinite(call *tfsyntax.Block, text *tfsyntax.Module) {
	for above := f; above != nil; above = above.Parent {
		if above.Text == text {
			Refuse("%s at %s calls a module that it is itself a part of", call.Address, call.Syntax.DefRange())
		}
	}
	if len(f.Path) >= maxCallDepth {
		Refuse("%s at %s is past the limit of %d levels of module calls", call.Address, call.Syntax.DefRange(), maxCallDepth)
	}
}

// Address is the module instance's address, or "" for the root. A key that is not known is left out,
// and then the address is not exact.
func (f *Frame) Address() (address string, exact bool) {
	if f.Parent == nil {
		return "", true
	}
	outer, exact := f.Parent.Address()
	if outer != "" {
		outer += "."
	}
	key, known := f.caller.KeySuffix()
	return outer + f.Call.Address + key, exact && known
}

// Within tells whether this frame is another one, or lies below it.
func (f *Frame) Within(other *Frame) bool {
	for ; f != nil; f = f.Parent {
		if f == other {
			return true
		}
	}
	return false
}
