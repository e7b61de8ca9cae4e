package module

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// Reference is an attribute of one instance of a resource or a data source, in any module of the tree.
type Reference struct {
	eval.Reference
	Target *Declaration
}

// Reference is the attribute that the argument gives with the present inputs: directly, or through
// locals, module calls, one(), try() and the like. A fallback of null or "" does not count.
func (a Argument) Reference() (Reference, bool) {
	if !a.Written() {
		return Reference{}, false
	}
	// Most rules ask each pool for its cluster.
	found := eval.Once(a.Scope.Frame(), a.Expr, func() Reference {
		reference, _ := a.Module().tree.ReferenceOf(a.Expr)
		return reference
	})
	if found.Target == nil || len(found.Rest) > 0 {
		return Reference{}, false
	}
	return found, true
}

// ReferenceOf is Argument.Reference for any expression, and also finds a part of an attribute.
func (t *Tree) ReferenceOf(e Expr) (Reference, bool) {
	found, ok := may.ReferenceOf(e)
	if !ok {
		return Reference{}, false
	}
	return Reference{found, t.declarationAt(found.Scope)}, true
}

// Instance is the instance referred to, as it is when the referring block exists. Where the key is
// unknown and there are several, it is a hypothetical one.
func (r Reference) Instance() *Block {
	target, w := r.Target, r.Scope.World()
	instances := target.instancesIn(w)
	if len(instances) == 1 {
		return instances[0]
	}
	byKey := target.byKey.Get(w, func() map[string]*Block {
		found := map[string]*Block{}
		for _, instance := range instances {
			key, _ := instance.Key().Text()
			found[key] = instance
		}
		return found
	})
	if key, known := r.Key.Text(); known && byKey[key] != nil {
		return byKey[key]
	}
	return target.instance(r.Scope.AnyInstance(), false)
}

// InstanceAddress is equal for references to the same instance, and to that instance's own Address.
// There is none where that is unknown.
func (r Reference) InstanceAddress() (string, bool) {
	address, exact := r.Target.FullAddress()
	key, known := r.Key.Text()
	switch instances := r.Target.Instances(); {
	case r.Target.block.Repetition() == nil:
		// Within one hypothetical module instance, all references still mean the same block.
		return address, true
	case known && r.Target.block.Repetition().Name == "count":
		return address + "[" + key + "]", exact
	case known:
		suffix, _ := tfsyntax.KeySuffix(cty.StringVal(key))
		return address + suffix, exact
	case len(instances) == 1 && instances[0].certain:
		return instances[0].Address()
	}
	return "", false
}
