package may

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/functions"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// layout says, for each key of a collection with the present inputs, where that element is made: for a loop, in its
// value in the element's own scope. It is worked out once, so that tracing each of a thousand pools does not look at
// all the others.
type layout map[slot]eval.Part

// slot is a key, a position, or the text of a set's member.
type slot struct {
	name   string
	member bool
	// A grouping loop and setproduct make collections of lists that are written nowhere. Only two steps together lead
	// to something that is, so their slots also have the position in that list.
	inner string
}

func pairSlot(outer eval.Step, inner string) slot {
	if outer.Member && outer.Value != nil {
		return slot{name: outer.Value.GoString(), inner: inner}
	}
	return slot{name: outer.Name, inner: inner}
}

// Placement is the part in the expression that makes the element at the path's first step, if that is known.
func (c Cursor) Placement() (eval.Part, bool) {
	if len(c.Path) == 0 || !c.Path[0].Known {
		return c.Part, false
	}
	made, ok := eval.Once(c.Scope.Frame(), c.Expr, c.layout)[slot{name: c.Path[0].Name, member: c.Path[0].Member}]
	return c.Within(made.Expr, made.Path...), ok
}

// PairPlacement is Placement for the first two steps into a grouping loop or a setproduct.
func (c Cursor) PairPlacement() (eval.Part, bool) {
	loop, isLoop := c.Syntax.(*hclsyntax.ForExpr)
	_, isProduct := c.Call("setproduct")
	if !isProduct && (!isLoop || !loop.Group) || len(c.Path) < 2 || !c.Path[1].Known {
		return c.Part, false
	}
	made, ok := eval.Once(c.Scope.Frame(), c.Expr, c.layout)[pairSlot(c.Path[0], c.Path[1].Name)]
	return c.Within(c.Expr).Within(made.Expr, made.Path...), ok
}

func (c Cursor) layout() layout {
	found := layout{}
	switch node := c.Syntax.(type) {
	case *hclsyntax.TupleConsExpr:
		for _, item := range slices.Backward(c.Children()) {
			found.add(item.Evaluate(), true, eval.Part{Expr: item})
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range node.Items {
			found.add(c.Sub(tfsyntax.KeyNode(item.KeyExpr)).Evaluate(), false, eval.Part{Expr: c.Sub(item.ValueExpr)})
		}
	case *hclsyntax.ForExpr:
		found = layoutOfLoop(c.Expr, node)
	case *hclsyntax.FunctionCallExpr:
		found = layoutOfCall(c.Expr, node)
	}
	return found
}

func (l layout) add(key eval.Value, member bool, made eval.Part) {
	if name, known := key.Text(); known {
		l[slot{name: name, member: member}] = made
	}
}

func layoutOfLoop(e eval.Expr, loop *hclsyntax.ForExpr) layout {
	collection := e.Sub(loop.CollExpr).Evaluate()
	if !collection.Iterable() {
		return layoutOverInstances(e, loop)
	}
	found, position, groupSizes := layout{}, 0, map[string]int{}
	for key, element := range eval.Raw(collection).Elements() {
		inside := e.Scope.Iteration(loop, key, element)
		if loop.CondExpr != nil {
			if kept := inside.Expr(loop.CondExpr).Evaluate().True(); kept.Unknown() {
				return nil
			} else if kept.No() {
				continue
			}
		}
		switch made := (eval.Part{Expr: inside.Expr(loop.ValExpr)}); {
		case loop.Group:
			group := keyNow(inside.Expr(loop.KeyExpr))
			if !group.Known {
				return nil
			}
			found[pairSlot(group, strconv.Itoa(groupSizes[group.Name]))] = made
			groupSizes[group.Name]++
		case loop.KeyExpr != nil:
			found.add(inside.Expr(loop.KeyExpr).Evaluate(), false, made)
		default:
			found[slot{name: strconv.Itoa(position)}] = made
			found.add(made.Evaluate(), true, made)
			position++
		}
	}
	return found
}

func layoutOfCall(e eval.Expr, call *hclsyntax.FunctionCallExpr) layout {
	found := layout{}
	switch args, function := e.Children(), functions.Named(call.Name); {
	case function.Flow == functions.Merges && call.ExpandFinal && len(args) == 1:
		for _, one := range elementsOf(args[0]) {
			keys, known := one.value.Keys()
			if !known {
				return nil
			}
			for _, key := range keys {
				found[slot{name: key}] = eval.Part{Expr: args[0], Path: append(slices.Clip(one.Path), eval.StepNamed(key))}
			}
		}
	case call.ExpandFinal || len(args) == 0:
	case function.Flow == functions.Combines:
		return layoutOfProduct(e)
	case function.Flow == functions.Zips && len(args) == 2:
		keys, _ := args[0].Evaluate().Items()
		for position, key := range keys {
			found.add(key, false, eval.Part{Expr: args[1], Path: eval.Path{eval.StepNamed(strconv.Itoa(position))}})
		}
	case function.Has(functions.KeepsOrder) && (function.Flow != functions.Converts || eval.Raw(args[0].Evaluate()).Type().IsSetType()):
		given := elementsOf(args...)
		if function.Flow == functions.Flattens {
			given = flattened(given)
		}
		if result, _ := e.Evaluate().Items(); len(given) == len(result) {
			for position, made := range slices.Backward(given) {
				found[slot{name: strconv.Itoa(position)}] = made.Part
				found.add(result[position], true, made.Part)
			}
		}
	// Unknown values may look equal and differ, so only known ones are matched by value.
	case (function.Flow == functions.Picks || function.Flow == functions.Joins) && eval.Raw(e.Evaluate()).IsWhollyKnown():
		given := byValue(elementsOf(args...))
		for _, one := range elementsOf(e) {
			if made, ok := given[eval.Raw(one.value).GoString()]; ok && one.Path[0].Known {
				found[slot{name: one.Path[0].Name, member: one.Path[0].Member}] = made
				found.add(one.value, true, made)
			}
		}
	}
	return found
}

// layoutOfProduct lays out a setproduct. In a product of lists, the last factor changes fastest. A product with a
// set among its factors is a set, whose members are matched by value.
func layoutOfProduct(e eval.Expr) layout {
	found, rows := layout{}, elementsOf(e)
	stride := len(rows)
	for column, factor := range e.Children() {
		elements := elementsOf(factor)
		if len(elements) == 0 {
			return nil
		}
		stride = max(stride/len(elements), 1)
		given := byValue(elements)
		for position, row := range rows {
			made, ok := elements[position/stride%len(elements)].Part, true
			if row.Path[0].Member {
				made, ok = given[eval.Raw(row.value.At(strconv.Itoa(column))).GoString()]
			}
			if ok {
				found[pairSlot(row.Path[0], strconv.Itoa(column))] = made
			}
		}
	}
	return found
}

// element is a part of an expression, with its present value.
type element struct {
	eval.Part
	value eval.Value
}

// elementsOf lists the elements of some collections, in order.
func elementsOf(collections ...eval.Expr) (all []element) {
	for _, e := range collections {
		all = append(all, element{eval.Part{Expr: e}, e.Evaluate()}.inner()...)
	}
	return all
}

func (e element) inner() (all []element) {
	if !e.value.Iterable() {
		return nil
	}
	for key, value := range eval.Raw(e.value).Elements() {
		next := eval.StepTo(eval.ValueOf(key))
		if next.Taken = true; eval.Raw(e.value).Type().IsSetType() {
			next.Member, next.Value = true, &value
		}
		all = append(all, element{eval.Part{Expr: e.Expr, Path: append(slices.Clip(e.Path), next)}, eval.ValueOf(value)})
	}
	return all
}

// flattened puts the elements of each list in its place.
func flattened(elements []element) (all []element) {
	for _, one := range elements {
		if one.value.Iterable() && !one.value.Keyed() {
			all = append(all, flattened(one.inner())...)
		} else {
			all = append(all, one)
		}
	}
	return all
}

// byValue finds the first element with each value.
func byValue(elements []element) map[string]eval.Part {
	found := map[string]eval.Part{}
	for _, one := range slices.Backward(elements) {
		found[eval.Raw(one.value).GoString()] = one.Part
	}
	return found
}
