package may

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// layoutOverInstances lays out a map that a loop makes of a resource's instances, as in
// { for s in azurerm_subnet.all : s.name => s.id }. The instances are no known value, but their keys and
// their written names are.
func layoutOverInstances(e eval.Expr, loop *hclsyntax.ForExpr) layout {
	if loop.KeyExpr == nil || loop.CondExpr != nil || loop.Group {
		return nil
	}
	resource, ok := wholeResource(e.Sub(loop.CollExpr))
	if !ok {
		return nil
	}
	instances, certain := resource.Instances()
	if !certain {
		return nil
	}
	found := layout{}
	for _, instance := range instances {
		inside := e.Scope.Iteration(loop, eval.Raw(instance.Key()), cty.DynamicVal)
		key := inside.Expr(loop.KeyExpr)
		if name := resource.Owner().Argument("name"); name != nil && readsName(key, resource) {
			key = instance.Expr(name.Expr)
		}
		found.add(key.Evaluate(), false, eval.Part{Expr: inside.Expr(loop.ValExpr)})
	}
	return found
}

// identifiesInstance tells whether the expression names, in so many words, the id or the name of an
// instance that exists with the present inputs. That value is unknown, but neither fails nor is blank.
// A way through a local or a module does not count, since a step on it may fail.
func identifiesInstance(e eval.Expr) bool {
	end := From(e).Follow()
	read, ok := end.reference(e)
	return ok && end.named == nil && read.Scope.Frame() == e.Scope.Frame() && read.Target.Syntax.Type == "resource" &&
		(read.Attribute == "id" || read.Attribute == "name") && len(read.Rest) == 0 && exists(read)
}

// exists tells whether the instance is known to exist with the present inputs.
func exists(r eval.Reference) bool {
	repetition, repeated := r.Scope.Repetition()
	if !repeated {
		return true
	}
	instances := repetition.Collection.Evaluate()
	if r.Target.Repetition() == nil {
		return instances.Above(0).Yes()
	}
	if r.Target.Repetition().Name == "count" {
		index, known := r.Key.Number()
		return known && instances.Above(index).Yes()
	}
	key, known := r.Key.Text()
	if instances.Keyed() {
		return known && instances.Has(key)
	}
	members, _ := instances.Texts()
	return known && slices.Contains(members, key)
}

// wholeResource is the scope of the repeated resource whose instances an expression gives.
func wholeResource(e eval.Expr) (*eval.Scope, bool) {
	origins := origins(e, PresentInputs)
	if len(origins) != 1 || origins[0].Address == "" || len(origins[0].Path) > 0 {
		return nil, false
	}
	at := origins[0].Scope
	target := at.Frame().Text.Lookup(origins[0].Address)
	if target == nil || target.Syntax.Type != "resource" || target.Repetition() == nil {
		return nil, false
	}
	return at.Of(target), true
}

func readsName(e eval.Expr, resource *eval.Scope) bool {
	read, ok := From(e).Follow().reference(e)
	return ok && read.Target == resource.Owner() && read.Attribute == "name" && len(read.Rest) == 0
}
