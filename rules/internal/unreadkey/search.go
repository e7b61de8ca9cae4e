package unreadkey

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// search finds the written maps that have a key which nothing reads. One serves both clouds.
type search struct {
	*demands
	root    *eval.Frame
	used    map[usedBlock]bool
	lookups eval.Cache[eval.Expr, []string] // These are the values of each computed key, or nil where those are unknown.
	// useTheRest adds what all else than the pools reads, and tells whether all of that could be seen.
	useTheRest func() bool
}

type usedBlock struct {
	frame *eval.Frame
	block *hclsyntax.Block
}

// suspect is a written map with keys that nothing reads.
type suspect struct {
	*keyReads
	unread, written []string
	lookups         []string // These keys are read by a computed key.
}

type suspects map[*hclsyntax.ObjectConsExpr]suspect

var searchOf = module.PerTree(func(tree *module.Tree) *search {
	s := &search{demands: newDemands(), root: tree.Root().Frame(), used: map[usedBlock]bool{}}
	s.useTheRest = sync.OnceValue(s.useAllBlocks)
	return s
})

// suspectsOf finds the maps with unread keys among those that some pools take values from. Where the pools
// themselves read every key, the rest of the deployment is not looked at.
func (s *search) suspectsOf(all []pools.Pool) suspects {
	for _, pool := range all {
		s.useOnce(pool.Scope().Frame(), pool.Scope().Owner(), pool.Syntax())
	}
	found := s.among(maps.Keys(s.Reads))
	if len(found) == 0 || !s.useTheRest() {
		return nil
	}
	return s.among(maps.Keys(found))
}

// useOnce adds the arguments of a top-level block, or only those of a pool that is nested in it.
func (s *search) useOnce(frame *eval.Frame, owner *tfsyntax.Block, part *hclsyntax.Block) {
	if key := (usedBlock{frame, part}); !s.used[key] {
		s.used[key] = true
		for _, usage := range frame.Usages(owner) {
			// An override may add to either from another file.
			if part == owner.Syntax || !owner.Editable || part.Range().Overlaps(usage.Range()) {
				s.useArgument(usage)
			}
		}
	}
}

func (s *search) useArgument(usage eval.Usage) {
	switch {
	case usage.Blocks[0] == "variable" && len(usage.Blocks) == 1:
	case usage.Name == "for_each":
		s.add(shapeOf(usage.Expr))
	default:
		s.use(usage.Expr)
	}
}

// useAllBlocks follows values through the modules that mention a pool, and their callers, and takes all that goes into
// any other module as read. Locals, and the arguments and outputs of the calls that it follows, count only as far as
// something reads them in turn.
func (s *search) useAllBlocks() bool {
	followed, entered := []*eval.Frame{s.root}, map[usedBlock]bool{}
	seen := map[*eval.Frame]bool{s.root: true}
	for _, frame := range s.root.FramesWith(func(text *tfsyntax.Module) bool { return text.Mentions("node_pool") }) {
		for ; !seen[frame]; frame = frame.Parent {
			seen[frame], entered[usedBlock{frame.Parent, frame.Call.Syntax}], followed = true, true, append(followed, frame)
		}
	}
	if len(s.root.Host().TofuFiles()) > 0 || slices.ContainsFunc(followed, func(frame *eval.Frame) bool { return frame.Text.Broken() }) {
		return false
	}
	for _, frame := range followed {
		for _, block := range frame.Text.BlocksWith("") {
			kind := block.Syntax.Type
			isEntered := kind == "module" && frame.Text.Lookup(block.Address) != nil && entered[usedBlock{frame, frame.Text.Lookup(block.Address).Syntax}]
			if kind != "locals" && (kind != "output" || frame == s.root) && !isEntered {
				s.useOnce(frame, block, block.Syntax)
				continue
			}
			for _, usage := range frame.Usages(block) {
				if len(usage.Blocks) > 1 || isEntered && (usage.Name == "count" || usage.Name == "for_each") {
					s.useArgument(usage)
				}
			}
		}
	}
	return true
}

func (s *search) among(objects iter.Seq[*hclsyntax.ObjectConsExpr]) suspects {
	found := suspects{}
	for object := range objects {
		if one := s.examine(object); len(one.unread) > 0 {
			found[object] = one
		}
	}
	return found
}

func (s *search) examine(object *hclsyntax.ObjectConsExpr) suspect {
	reads := s.Reads[object]
	if reads.All || reads.Downloaded || len(reads.Keys)+len(reads.Computed) == 0 {
		return suspect{}
	}
	index := s.root.Text.Index(object)
	found, items := suspect{keyReads: reads}, index.Items
	found.unread = slices.DeleteFunc(slices.Clone(index.Keys), func(key string) bool { return reads.Keys[key] || isNote(key) })
	if len(found.unread) == 0 {
		return suspect{}
	}
	found.written, found.unread = slices.Sorted(maps.Keys(items)), slices.Compact(slices.Sorted(slices.Values(found.unread)))
	for _, computed := range reads.Computed {
		keys := s.lookups.Get(computed, func() []string { return keysOf(computed) })
		found.unread = slices.DeleteFunc(found.unread, func(key string) bool {
			_, read := slices.BinarySearch(keys, key)
			return read
		})
		// One computed key often reads all, and then the others need no evaluation.
		if found.lookups = append(found.lookups, keys...); keys == nil || len(found.unread) == 0 {
			return suspect{}
		}
	}
	slices.Sort(found.lookups)
	lacksKey := slices.ContainsFunc(slices.Collect(maps.Keys(reads.Keys)), func(key string) bool { return items[key] == nil })
	found.unread = slices.DeleteFunc(found.unread, func(key string) bool {
		// An empty value loses nothing, and a table may hold more than is used. Both count only as a mistake for another key.
		harmless := isEmpty(items[key].ValueExpr) || !reads.OfEntry && !lacksKey
		return harmless && found.respelled(key) == ""
	})
	return found
}

// keysOf lists, in order, the values that a computed key takes with the present inputs. It is nil unless all are known.
func keysOf(key eval.Expr) []string {
	scopes, known := key.Scope.Iterations()
	keys := []string{}
	for _, scope := range scopes {
		// A key that fails is one that a filter, or a try(), keeps from being used.
		if computed := scope.Expr(key.Syntax); !eval.Fails(computed) {
			text, ok := computed.Evaluate().Text()
			keys, known = append(keys, text), known && ok
		}
	}
	if !known {
		return nil
	}
	slices.Sort(keys)
	return keys
}

func isEmpty(value hclsyntax.Expression) bool {
	text, literal := tfsyntax.LiteralText(value)
	return literal && text == "" || tfsyntax.WrittenEmpty(value)
}

// isNote tells whether a key is one that people write for each other, and not for Terraform.
func isNote(key string) bool {
	return strings.HasPrefix(key, "_") || slices.Contains([]string{"//", "comment", "description", "note", "owner", "team"}, key)
}
