package pools

import (
	"cmp"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// Named starts a message about the pool.
func (p Pool) Named() lint.Name {
	switch {
	case p.IsResource():
		name := NameOf("Pool", p.Block)
		// A label such as "this" would read as the pool's name.
		if name.From.Written() && !hasKnownName(p.Block) && name.Text == p.Declaration().Name() {
			name.Kind = "Pool resource"
		}
		return name
	case p.Cloud.OneInlinePool || p.Parent() == nil:
		return p.namedAfterCluster("The default pool of cluster")
	case hasKnownName(p.Block):
		return NameOf("Inline pool", p.Block)
	}
	return p.namedAfterCluster("An inline pool of cluster")
}

func (p Pool) namedAfterCluster(kind string) lint.Name {
	name := NameOf(kind, cmp.Or(p.Parent(), p.Block))
	name.Part = p.Block
	return name
}

// NameOf names a block by its name where that is known, else by its key, else by its label.
func NameOf(kind string, block *module.Block) lint.Name {
	name := lint.Name{Kind: kind, Text: block.Declaration().Name(), From: block.Argument("name")}
	if hasKnownName(block) {
		name.Text, _ = name.From.Text()
		return name
	}
	for instance := block; instance != nil; instance = instance.Declaration().Module().CallInstance() {
		if key, known := instance.Key().Text(); known && instance.Key().IsString() && key != "" {
			name.Text = key
			break
		}
	}
	return name
}

// hasKnownName tells whether a block's name argument has a value to print. A template over empty defaults leaves only
// its separators, such as "-".
func hasKnownName(block *module.Block) bool {
	name, known := block.Argument("name").Text()
	return known && strings.Trim(name, "-_") != ""
}

// QuoteAll lists users' texts in a message.
func QuoteAll(texts []string) string {
	const most = 5
	var quoted []string
	for _, text := range texts[:min(len(texts), most)] {
		quoted = append(quoted, lint.Quote(text))
	}
	if len(texts) > most {
		quoted = append(quoted, "and more")
	}
	return strings.Join(quoted, ", ")
}
