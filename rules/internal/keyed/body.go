package keyed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// body is the places where a resource reads its instance's position or entry.
type body struct {
	resource   *module.Declaration
	repetition module.Argument
	newKey     key
	picks      []pick
	lists      []string // These are the texts of the lists that are picked from, the key's first.
	readsValue bool     // each.value is an entry, and is read.
	sensitive  bool     // Some list may be.
	unclear    bool     // Something that is picked from may be no list.
}

// pick is list[position] or element(list, position), or else each.value, which has no list.
type pick struct {
	whole, position hcl.Range
	list            string
}

func (b *body) counted() bool { return b.repetition.Name() == "count" }

// overSet tells whether each.value is the same as each.key.
func (b *body) overSet() bool {
	_, isMap := b.repetition.Keys()
	_, isLoop := may.Resolve(b.repetition.Expr).Node().(*hclsyntax.ForExpr)
	return !b.counted() && !isMap && !isLoop
}

func (b *body) isPosition(e module.Expr) bool {
	if b.counted() {
		return e.Names("count.index")
	}
	return e.Names("each.key") || b.overSet() && e.Names("each.value")
}

// readBody finds each place where the block reads its position or its entry, unless one of them cannot be
// rewritten.
func readBody(resource *module.Declaration, newKey key) (*body, obstacle) {
	b := &body{resource: resource, repetition: resource.Repetition(), newKey: newKey}
	usages := resource.Usages()
	at := slices.IndexFunc(usages, func(usage module.Usage) bool { return usage.Range().Overlaps(newKey.Range()) })
	usages[0], usages[at] = usages[at], usages[0]

	// A destroy-time provisioner may read count.index, but not each.value.
	onDestroy := slices.ContainsFunc(usages, func(usage module.Usage) bool { return usage.Name == "when" })
	lengths := map[int]bool{}
	for _, usage := range usages {
		before, rewritable := len(b.picks), true
		usage.Walk(func(e module.Expr) bool {
			if length, ok := b.read(e); ok {
				lengths[length] = true
				rewritable = rewritable && !e.Shadows("each")
				return false
			}
			rewritable = rewritable && !b.isPosition(e)
			return true
		})
		restricted := onDestroy && (slices.Contains(usage.Blocks, "provisioner") || slices.Contains(usage.Blocks, "connection"))
		if b.unclear {
			return nil, unclearList
		}
		if !rewritable || restricted && len(b.picks) > before {
			return nil, otherUse
		}
	}
	if len(lengths) > 1 && len(b.lists) > 1 {
		return nil, otherUse // Lists of different lengths do not lose an entry together.
	}
	if len(b.picks) == 0 || !newKey.Range().Overlaps(b.picks[0].whole) {
		return nil, constantName // A second entry would repeat the key.
	}
	if b.sensitive || !must.NeverSensitive(b.repetition.Expr).Holds() || !must.NeverSensitive(newKey.Expr).Holds() {
		return nil, maybeSensitive
	}
	return b, ""
}

// read records a pick that can be rewritten, and gives the length of its list.
func (b *body) read(e module.Expr) (length int, ok bool) {
	instances := len(b.resource.Instances())
	if !b.resource.Instances()[0].Certain() {
		instances = 0
	}
	if !b.counted() && !b.overSet() && e.Names("each.value") {
		traversal := e.Node().(*hclsyntax.ScopeTraversalExpr).Traversal
		b.picks, b.readsValue = append(b.picks, pick{whole: traversal[:2].SourceRange()}), true
		return instances, true
	}
	list, key, ok := asPick(e)
	if _, ofMap := e.Call("lookup"); !ok || ofMap {
		return 0, false
	}
	if converted, ok := key.Call("tonumber"); ok {
		key = converted[0]
	}
	if !b.isPosition(key) || list.UsesInstance() || ofOtherResource(e, list) {
		return 0, false
	}
	text, canCopy := list.ParenthesizedText()
	items, _ := list.Evaluate().Items()
	b.unclear = b.unclear || !may.BeList(list)
	if !canCopy || b.unclear || len(items) < instances { // element() would wrap around.
		return 0, false
	}
	b.sensitive = b.sensitive || !must.NeverSensitive(list).Holds()
	b.picks = append(b.picks, pick{whole: e.Node().Range(), position: key.Node().Range(), list: text})
	if !slices.Contains(b.lists, text) {
		b.lists = append(b.lists, text)
	}
	return len(items), true
}

// rewriter says what takes the place of each pick: an entry for the whole of it, or a position for the one in it. Where
// it has both, the entry is for the picks from one list, or from none.
type rewriter struct{ entry, position, list string }

func (r rewriter) apply(p pick) (hcl.Range, string) {
	if r.position == "" || p.list == r.list {
		return p.whole, r.entry
	}
	return p.position, r.position
}

// text is a range of the resource, with the picks in it rewritten.
func (b *body) text(whole hcl.Range, rewrite rewriter) string {
	source := b.resource.Module().Source(whole.Filename)
	inside := slices.DeleteFunc(slices.Clone(b.picks), func(p pick) bool { return !whole.Overlaps(p.whole) })
	slices.SortFunc(inside, func(p, q pick) int { return cmp.Compare(p.whole.Start.Byte, q.whole.Start.Byte) })
	var text strings.Builder
	copied := whole.Start.Byte
	for _, p := range inside {
		at, replacement := rewrite.apply(p)
		text.Write(source[copied:at.Start.Byte])
		text.WriteString(replacement)
		copied = at.End.Byte
	}
	return text.String() + string(source[copied:whole.End.Byte])
}

// key is the new key's expression, for use in a loop.
func (b *body) key(rewrite rewriter) string {
	text := b.text(b.newKey.Node().Range(), rewrite)
	if _, conditional := b.newKey.Node().(*hclsyntax.ConditionalExpr); conditional || strings.Contains(text, "\n") {
		text = "(" + text + ")"
	}
	if b.newKey.attribute != "" {
		text += "." + b.newKey.attribute
	}
	return text
}

func (b *body) edits(loop loop) []edit.Edit {
	m, name := b.resource.Module(), b.newKey.name
	_, canCopyKey := b.newKey.SourceText()
	edits := []edit.Edit{edit.ReplaceArgument(b.repetition, "for_each", loop.forEach).If(canCopyKey)}
	if name != nil {
		edits = append(edits, edit.ReplaceRange(m, name.Range(), "each.key"))
	}
	for _, p := range b.picks {
		if name == nil || !name.Range().Overlaps(p.whole) {
			at, text := loop.inBody.apply(p)
			edits = append(edits, edit.ReplaceRange(m, at, text))
		}
	}
	return edits
}
