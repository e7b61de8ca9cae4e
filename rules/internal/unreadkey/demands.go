package unreadkey

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// demands records which keys of written maps some expressions may read. It is a may analysis for any
// inputs: a value that goes into anything that it does not list is read whole.
type demands struct {
	Reads map[*hclsyntax.ObjectConsExpr]*keyReads
	seen  map[demandKey]bool
	// elements is the step that the last name of each loop stands for.
	elements   eval.Cache[*eval.Binding, eval.Step]
	selections map[*eval.Expr]selection
	given      eval.Cache[input, eval.Expr]
}

// input is a variable of a module instance.
type input struct {
	scope *eval.Scope
	name  string
}

// keyReads is what is read of one written map.
type keyReads struct {
	// All is true where the map is used whole, or is looped over.
	All bool
	// Listed is true where its keys or their number are used, though perhaps none of its values.
	Listed bool
	// Keys is those that are read by name, whether or not the map has them.
	Keys map[string]bool
	// Computed is the expressions by which it is indexed.
	Computed []eval.Expr
	// OfEntry is false for a map that cannot be a pool's entry, such as a table in a local.
	OfEntry bool
	// Downloaded is true for a map in the text of a downloaded module.
	Downloaded bool
	// Repeated is true for a map that is made anew for each element of a loop or instance of a block.
	Repeated bool
}

// newDemands starts with nothing read.
func newDemands() *demands {
	return &demands{Reads: map[*hclsyntax.ObjectConsExpr]*keyReads{}, seen: map[demandKey]bool{}, selections: map[*eval.Expr]selection{}}
}

// use records that some whole values are read.
func (d *demands) use(values ...eval.Expr) {
	for _, e := range values {
		d.add(demand{Part: eval.Part{Expr: e}})
	}
}

// addShared is add for what a name stands for, which many ways may lead to.
func (d *demands) addShared(need demand) {
	if key := need.key(); !d.seen[key] {
		d.seen[key] = true
		d.add(need)
	}
}

func (d *demands) add(need demand) {
	if need.Syntax = need.Node(); need.Literal() {
		return
	}
	defer need.Scope.Enter().Leave()

	switch node := need.Syntax.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		d.addName(need, node)
	case *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		source, _ := need.Unfold()
		d.use(need.Children()[1:]...)
		d.add(need.to(source))
	case *hclsyntax.ConditionalExpr:
		d.use(need.Sub(node.Condition))
		d.add(need.at(need.Sub(node.TrueResult)))
		d.add(need.at(need.Sub(node.FalseResult)))
	case *hclsyntax.ObjectConsExpr:
		d.addObject(need, node)
	case *hclsyntax.TupleConsExpr:
		d.addList(need, node)
	case *hclsyntax.ForExpr:
		d.addLoop(need, node)
	case *hclsyntax.SplatExpr:
		d.addSplat(need, node)
	case *hclsyntax.FunctionCallExpr:
		d.addCall(need, node)
	default:
		if subject, _, tests := eval.NullTest(need.Expr); tests {
			d.add(presenceOf(subject))
		} else {
			d.use(need.Children()...)
		}
	}
}

func (d *demands) addObject(need demand, object *hclsyntax.ObjectConsExpr) {
	if need.onlyOfList() {
		return
	}
	reads, text := d.Reads[object], need.Scope.Frame().Text
	index := text.Index(object)
	if reads == nil {
		reads = &keyReads{
			Keys: map[string]bool{}, Repeated: need.Scope.Repeated(),
			Downloaded: text.Downloaded && text.File(object.SrcRange.Filename) != nil,
		}
		d.Reads[object] = reads
		for _, item := range index.Computed {
			d.use(need.Sub(tfsyntax.KeyNode(item.KeyExpr)))
		}
	}
	reads.OfEntry = reads.OfEntry || need.ofEntry
	inner, needed := need.inElement()
	switch first := need.first(); {
	case !needed:
		reads.Listed = true
		return
	case first.Known:
		if reads.Keys[first.Name] = true; index.Complete {
			if item, ok := need.Item(); ok {
				d.add(inner.to(item))
			}
			return
		}
	case first.By == nil || d.selections[first.By] != nil:
		reads.All = true
	case !slices.Contains(reads.Computed, *first.By):
		reads.Computed = append(reads.Computed, *first.By)
	}
	selected := d.selections[need.first().By]
	for _, item := range object.Items {
		if key, literal := tfsyntax.LiteralText(tfsyntax.KeyNode(item.KeyExpr)); !literal || selected.takes(key) {
			d.add(inner.at(need.Sub(item.ValueExpr)))
		}
	}
}

func (d *demands) addList(need demand, list *hclsyntax.TupleConsExpr) {
	inner, needed := need.inElement()
	if !needed || need.onlyOfMap() {
		return
	}
	// element() takes any item for a position past the end.
	wanted, within := need.first().Position(len(list.Exprs))
	for position, item := range list.Exprs {
		if position == wanted && within || !within && d.selections[need.first().By].takes(strconv.Itoa(position)) {
			d.add(inner.at(need.Sub(item)))
		}
	}
}

func (d *demands) addLoop(need demand, loop *hclsyntax.ForExpr) {
	inside := need.Scope.Inside(loop)
	d.elements.Get(inside.Bound(loop.ValVar), func() eval.Step { return d.among(need.Expr, filteredBy(need.Expr, loop)) })
	d.add(shapeOf(need.Sub(loop.CollExpr)))
	for _, part := range []hclsyntax.Expression{loop.KeyExpr, loop.CondExpr} {
		if part != nil {
			d.use(inside.Expr(part))
		}
	}
	if loop.KeyExpr == nil && need.onlyOfMap() || loop.KeyExpr != nil && need.onlyOfList() {
		return
	}
	inner, needed := need.inElement()
	if needed && loop.Group {
		inner, needed = inner.inElement()
	}
	if needed {
		d.add(inner.at(inside.Expr(loop.ValExpr)))
	}
}

// addSplat allows for both things that a splat does: it goes over a list, and wraps anything else in one.
func (d *demands) addSplat(need demand, splat *hclsyntax.SplatExpr) {
	each, plain := tfsyntax.SplatSteps(splat)
	if !plain {
		d.use(need.Children()...)
		return
	}
	inner, _ := need.inElement()
	inner = inner.at(need.Sub(splat.Source), eval.PathOf(each)...)
	d.add(inner.at(inner.Expr, everyItem))
	d.add(inner)
}
