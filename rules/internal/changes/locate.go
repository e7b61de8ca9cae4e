package changes

import (
	"strconv"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// located is where a path leads in the configuration.
type located struct {
	// subject is the argument, or the nearest block around it.
	subject module.Subject
	// deciding lists the argument, and the for_each of each dynamic block on the way.
	deciding []module.Argument
	// steps is how much of the path leads to the argument. It is 0 where that is not written.
	steps int
}

func locate(block *module.Block, path change.Path) located {
	var at located
	for i := 0; i < len(path) && block.Declaration().Syntax().Type == "resource"; i += 2 {
		next := ""
		if i+1 < len(path) {
			next = path[i+1]
		}
		if argument := block.Argument(path[i]); argument.Written() {
			if _, err := strconv.Atoi(next); err != nil {
				argument = argument.Holding(next)
			}
			return located{argument, append(at.deciding, argument), i + 1}
		}
		inner, nested := block.Nested(path[i]), block.Blocks(path[i])
		if position, _ := strconv.Atoi(next); position >= 0 && position < len(nested) {
			inner = nested[position].IfPresent()
		}
		if inner.Dynamic() {
			at.deciding = append(at.deciding, inner.ForEach())
		}
		if !inner.Written() {
			break
		}
		if block = inner; inner.Exists().No() {
			break
		}
	}
	at.subject = block
	return at
}
