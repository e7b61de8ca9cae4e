package module

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclwrite"
)

// KeyedIgnore is an entry of ignore_changes that ends in a string key, as in node_config["labels"].
type KeyedIgnore struct {
	Spot
	// Before is the entry's text up to the key, and Names the names in that without positions.
	Before string
	Names  []string
	Key    string
}

// KeyedIgnores lists a resource's entries that end in a string key. It leaves out one of which another entry
// covers all that stands before the key, since nothing more is hidden then.
func (b *Block) KeyedIgnores() []KeyedIgnore {
	var keyed []KeyedIgnore
	entries := b.ignoreEntries()
	for _, entry := range entries {
		last := len(entry.steps) - 1
		before := entry.steps[:last]
		followsName := entry.endsInKey() && !isPosition(entry.steps[last]) && !isPosition(entry.steps[last-1])
		if followsName && !slices.ContainsFunc(entries, func(other ignoreEntry) bool { return b.covers(other.steps, before) }) {
			text := string(hclwrite.TokensForTraversal(entry.traversal[:last]).Bytes())
			keyed = append(keyed, KeyedIgnore{b.At(entry.at), text, slices.DeleteFunc(slices.Clone(before), isPosition), entry.steps[last]})
		}
	}
	return keyed
}

func isPosition(step string) bool {
	_, err := strconv.Atoi(step)
	return err == nil
}
