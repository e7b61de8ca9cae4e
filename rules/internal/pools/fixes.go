package pools

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// Unread proves that nothing in the module reads an argument, or the nested block of its name, back from its resource.
// A reader would get another value after a fix, and so plan a change of its own. Within a nested block, a reader of any
// part of the outermost one counts.
func Unread(argument module.Argument) must.Proof {
	return must.NeverRead(argument.Block(), pathTo(argument.Block(), argument.Name())[0])
}

// NeverIgnored proves that every deployment has the written value of an argument, or of the nested block of its name.
func NeverIgnored(argument module.Argument) must.Proof {
	return must.NeverIgnored(argument.Block(), pathTo(argument.Block(), argument.Name())...)
}

// NeverPinned proves that no input makes a pool's count and both its limits one number. Such a pool is resized through
// its count, so a fix that ignores the count would freeze it.
func NeverPinned(count, least, most module.Argument) must.Proof {
	return must.Be(least.Expr, "", "0").Or(must.Be(most.Expr, ""),
		must.Differ(least.Expr, most.Expr), must.Differ(count.Expr, least.Expr), must.Differ(count.Expr, most.Expr))
}

// IgnoreAdvice tells the reader to ignore an argument. Where a dynamic block makes the position of an inline pool
// uncertain, the reader has to fill it in.
func IgnoreAdvice(argument module.Argument) string {
	path, certain := argument.Block().IgnorePath(argument.Name())
	if !certain {
		path = "node_pool[N]." + argument.Name()
	}
	return "Add " + path + " to lifecycle.ignore_changes"
}
