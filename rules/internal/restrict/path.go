package restrict

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// path is the spellings of one setting. They all start at the pool, or all at its cluster.
type path []spelling

type spelling struct {
	inCluster bool
	names     []string
}

func parsePath(text string) path {
	var parsed path
	for each := range strings.SplitSeq(text, "|") {
		rest, inCluster := strings.CutPrefix(each, "cluster.")
		parsed = append(parsed, spelling{inCluster, strings.Split(rest, ".")})
	}
	return parsed
}

func (p path) inCluster() bool { return len(p) > 0 && p[0].inCluster }

// endsIn tells whether a spelling's last names are the given ones.
func (p path) endsIn(names []string) bool {
	return slices.ContainsFunc(p, func(s spelling) bool { return slices.Equal(s.names[max(0, len(s.names)-len(names)):], names) })
}

// writtenIn tells whether a block's text has the path. It evaluates nothing.
func (p path) writtenIn(block *hclsyntax.Block) bool {
	return slices.ContainsFunc(p, func(s spelling) bool { return writes(block, s.names) })
}

func writes(block *hclsyntax.Block, names []string) bool {
	if block == nil {
		return false
	}
	if len(names) == 0 || len(names) == 1 && block.Body.Attributes[names[0]] != nil {
		return true
	}
	return slices.ContainsFunc(block.Body.Blocks, func(nested *hclsyntax.Block) bool {
		if tfsyntax.BlockType(nested) != names[0] {
			return false
		}
		if tfsyntax.IsDynamic(nested) {
			nested = tfsyntax.FirstBlock(nested.Body, "content")
		}
		return writes(nested, names[1:])
	})
}

// view is a pool, with one block chosen for each name of a row's Each.
type view struct {
	pool   pools.Pool
	chosen []*module.Block
}

func viewsOf(pool pools.Pool, each string) []view {
	views := []view{{pool: pool}}
	if each == "" {
		return views
	}
	for name := range strings.SplitSeq(each, ".") {
		var deeper []view
		for _, v := range views {
			outer := pool.Block
			if len(v.chosen) > 0 {
				outer = v.chosen[len(v.chosen)-1]
			}
			for _, block := range outer.Blocks(name) {
				deeper = append(deeper, view{pool, append(slices.Clip(v.chosen), block.IfPresent())})
			}
		}
		views = deeper
	}
	return views
}

// find gives the first spelling that has a value, or else the last that is written, or else the last.
func (v view) find(p path) (found setting, inView bool) {
	for _, s := range p {
		next, inView := v.follow(s)
		if !inView || next.hasValue() {
			return next, inView
		}
		if next.written() || !found.written() {
			found = next
		}
	}
	return found, true
}

func (v view) follow(s spelling) (found setting, inView bool) {
	block, chosen := v.pool.Block, v.chosen
	if s.inCluster {
		if block, inView = v.pool.Cluster(); !inView {
			return found, false
		}
		chosen = nil
	}
	for i, name := range s.names {
		var nested *module.Block
		if i < len(chosen) && chosen[i].Type() == name {
			nested = chosen[i]
		} else {
			nested, chosen = block.Nested(name), nil
		}
		if i == len(s.names)-1 {
			if found.argument = block.Argument(name); nested.Written() {
				found.block = nested
			}
		} else {
			found.around = append(found.around, nested)
		}
		block = nested
	}
	return found, true
}

// setting is the argument or the nested block that a path leads to. It is zero for a condition without a path.
type setting struct {
	argument module.Argument
	// block is nil unless a nested block of that name is written.
	block *module.Block
	// around is the nested blocks on the way.
	around []*module.Block
}

func (s setting) written() bool { return s.block != nil || s.argument.Written() }

func (s setting) hasValue() bool {
	return s.block != nil && !s.block.Exists().No() || !s.argument.Null()
}

func (s setting) ignored() bool { return s.argument.Block() != nil && s.argument.Ignored() }

func (s setting) subject() module.Subject {
	if s.block != nil {
		return s.block
	}
	return s.argument
}

// missingBeside tells whether the setting is absent, and nobody who gives the other one could still supply it.
func (s setting) missingBeside(other setting) bool {
	switch {
	case !s.written():
		return true
	case slices.ContainsFunc(s.around, func(block *module.Block) bool { return block.Exists().No() && !block.Missing() }):
		return false
	case s.block != nil:
		return s.block.Missing()
	}
	return s.argument.MissingBeside(other.argument)
}

// constant tells whether the setting is the same for all inputs.
func (s setting) constant() bool {
	isDynamic := func(block *module.Block) bool { return block != nil && block.Written() && !block.Static() }
	return !slices.ContainsFunc(s.around, isDynamic) && !isDynamic(s.block) &&
		(!s.argument.Written() || s.argument.Constant())
}
