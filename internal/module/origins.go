package module

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// reach says which branches of a conditional count.
type reach bool

const (
	presentInputs reach = false // only those that the present inputs may take
	anyInputs     reach = true
)

// fork is a place where a value may come from several sources.
type fork struct {
	options   []source
	selectors []Expr // what chooses among them
}

func (s source) fork(reach reach) (fork, bool) {
	if s.root != "" || s.keyOf != nil {
		return fork{}, false
	}
	switch node := s.node.(type) {
	case *hclsyntax.ConditionalExpr:
		s.local = nil
		return s.branches(node, reach), true
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
		if len(s.path) > 0 {
			return fork{options: s.elements()}, true
		}
	case *hclsyntax.ForExpr:
		if node.Group && len(s.path) > 1 {
			return fork{options: []source{s.within(s.Expr).within(Expr{node.ValExpr, s.scope.inside(node)})}}, true
		}
	case *hclsyntax.FunctionCallExpr:
		if options := s.arguments(node, reach); options != nil {
			return fork{options: options}, true
		}
	}
	return fork{}, false
}

func (s source) branches(node *hclsyntax.ConditionalExpr, reach reach) fork {
	condition := s.Sub(node.Condition)
	outcome := Unknown
	if reach == presentInputs {
		outcome = condition.Evaluate().True()
	}
	found := fork{selectors: []Expr{condition}}
	add := func(result hclsyntax.Expression, excludesNull *hclsyntax.Operation) {
		option := s.at(s.Sub(result))
		option.notNull = s.notNull || len(s.path) == 0 && condition.comparesWithNull(option.Expr, excludesNull)
		found.options = append(found.options, option)
	}
	if !outcome.No() {
		add(node.TrueResult, hclsyntax.OpNotEqual)
	}
	if !outcome.Yes() {
		add(node.FalseResult, hclsyntax.OpEqual)
	}
	return found
}

func (e Expr) comparesWithNull(subject Expr, operation *hclsyntax.Operation) bool {
	comparison, ok := e.Node().(*hclsyntax.BinaryOpExpr)
	if !ok || comparison.Op != operation {
		return false
	}
	other, _ := literalValue(comparison.RHS)
	return other.IsNull() && e.Sub(comparison.LHS).identity() == subject.identity()
}

// arguments lists the arguments that a function may pass on, or nil if it makes a new value.
func (s source) arguments(call *hclsyntax.FunctionCallExpr, reach reach) []source {
	if call.ExpandFinal && (call.Name != "merge" || len(call.Args) != 1) {
		return nil
	}
	var options []source
	switch args, ofElement := s.Operands(), len(s.path) > 0; {
	case call.Name == "lookup" && len(args) == 3:
		options = s.fallbacks(reach, s.indexed(args[0], args[1]), s.at(args[2]))
	case call.Name == "try":
		for _, arg := range args {
			options = append(options, s.at(arg))
		}
		options = s.fallbacks(reach, options...)
	case call.Name == "coalesce" || call.Name == "coalescelist":
		s.notNull = s.notNull || !ofElement
		for _, arg := range args {
			options = append(options, s.at(arg))
		}
	case call.Name == "merge" && ofElement && call.ExpandFinal:
		options = append(options, s.at(args[0], anyElement))
	case call.Name == "merge" && ofElement:
		for _, arg := range slices.Backward(args) {
			if options = append(options, s.at(arg)); arg.writesKey(s.path[0]) {
				break
			}
		}
	case (call.Name == "concat" || call.Name == "setunion") && ofElement:
		for _, arg := range args {
			options = append(options, s.reordered(arg))
		}
	case call.Name == "setproduct" && len(s.path) > 1:
		// A combination has one element of each argument, at that argument's position.
		if position, err := strconv.Atoi(s.path[1].name); err == nil && position >= 0 && position < len(args) {
			options = append(options, s.within(s.Expr).reordered(args[position]))
		}
	case call.Name == "flatten" && ofElement && len(args) == 1:
		element := s.reordered(args[0])
		options = append(options, element, element.at(args[0], anyElement))
	}
	return options
}

// fallbacks drops, for the present inputs, the options that are known to fail.
func (s source) fallbacks(reach reach, options ...source) []source {
	if reach == anyInputs {
		return options
	}
	last := len(options) - 1
	return append(slices.DeleteFunc(slices.Clone(options[:max(last, 0)]), func(option source) bool {
		_, diags := option.attempt()
		return diags.HasErrors()
	}), options[max(last, 0):]...)
}

func (e Expr) writesKey(key step) bool {
	if _, written := e.Resolve().node.(*hclsyntax.ObjectConsExpr); !written || !key.known {
		return false
	}
	keys, _ := e.Evaluate().Keys()
	return slices.Contains(keys, key.name)
}

// walk visits each source once, however many ways lead to it.
type walk struct {
	reach  reach
	seen   map[visited]bool
	absent bool // on some way, the part is not there
}

type visited struct {
	node    hclsyntax.Expression
	path    string
	notNull bool
}

func (w *walk) firstVisit(s source) bool {
	key := visited{s.node, s.path.String(), s.notNull}
	if w.seen[key] {
		return false
	}
	if w.seen == nil {
		w.seen = map[visited]bool{}
	}
	w.seen[key] = true
	return true
}

func (w *walk) origins(s source, found []source) []source {
	meter := s.scope.meter()
	meter.enter(s.scope.owner)
	defer meter.leave()

	s = s.follow()
	choice, forks := s.fork(w.reach)
	if !forks {
		return append(found, s)
	}
	w.absent = w.absent || len(choice.options) == 0
	if w.firstVisit(s) {
		for _, option := range choice.options {
			found = w.origins(option, found)
		}
	}
	return found
}

// origins lists the places where the value may be made.
func (s source) origins(reach reach) []source { return (&walk{reach: reach}).origins(s, nil) }

func (e Expr) origins(reach reach) []source { return source{Expr: e}.origins(reach) }

// Alternatives lists the expressions that may give the value, with any inputs: the branches of
// conditionals and the fallbacks of try, through locals. It is incomplete where the value may be a
// part of something else, such as a variable's attribute.
func (e Expr) Alternatives() (alternatives []Expr, complete bool) {
	origins := e.origins(anyInputs)
	for _, origin := range origins {
		if len(origin.path) == 0 {
			alternatives = append(alternatives, origin.Expr)
		}
	}
	return alternatives, len(alternatives) > 0 && len(alternatives) == len(origins)
}

// MayBe tells whether the module writes a string in a branch that the present inputs may take.
func (e Expr) MayBe(text string) bool {
	return slices.ContainsFunc(e.origins(presentInputs), func(origin source) bool {
		written, ok := literalText(origin.node)
		return ok && written == text
	})
}

// Conditional tells whether the expression, through locals, is a conditional.
func (e Expr) Conditional() bool {
	_, ok := e.Resolve().node.(*hclsyntax.ConditionalExpr)
	return ok
}

// Sources lists the variables whose value the expression may pass on, as opposed to test.
func (e Expr) Sources() []Input {
	var inputs []Input
	for _, origin := range e.origins(anyInputs) {
		if input := origin.input(); input.Variable() != "" {
			inputs = append(inputs, input)
		}
	}
	return inputs
}
