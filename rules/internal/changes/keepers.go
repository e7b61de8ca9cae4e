package changes

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// RandomTypes lists the resources that people draw a part of a name from. Each is drawn anew when its keepers change.
var RandomTypes = []string{"random_id", "random_integer", "random_pet", "random_string", "random_uuid"}

// redrawnName finds the keepers that change in the random resources from which a name is made. others lists what
// else changes in the pool, which such a keeper usually repeats.
func (with comparison) redrawnName(c *Change, others []Cause) []Cause {
	var causes []Cause
	for _, read := range c.Block.Argument("name").Reads() {
		if !slices.Contains(RandomTypes, read.Target.Type()) || slices.Contains([]string{"keepers", "prefix"}, read.Attribute) {
			continue
		}
		keepers := read.Instance().Argument("keepers")
		before, witnessed := with.earlierKeepers(c, read)
		if !witnessed || !keepers.Known() || with.overridden(keepers) {
			continue
		}
		oldKeys, _ := before.Keys()
		newKeys, _ := keepers.Keys()
		for _, key := range slices.Compact(slices.Sorted(slices.Values(append(oldKeys, newKeys...)))) {
			then, now := before.At(key), keepers.At(key)
			if surelyDiffer(then, now) && !keepers.Block().Ignores("keepers", key) {
				causes = append(causes, Cause{
					Difference: change.Difference{Path: change.Path{"name"}, Before: change.Unknown.Value, After: change.Unknown.Value, Effect: change.Replaces},
					at:         sourceOfKeeper(c.Block, keepers, key, others),
					words:      "keeper " + lint.Word(key) + " of " + read.Target.Address() + keeperTransition(then, now),
					IsKeeper:   true,
				})
			}
		}
	}
	return causes
}

// keeperTransition tells a keeper that comes or goes from an empty one, since the provider does.
func keeperTransition(then, now module.Value) string {
	switch {
	case then.Null():
		return " is added"
	case now.Null():
		return " is removed"
	}
	return transition(then, now)
}

// sourceOfKeeper is the pool's own argument that a keeper is named after, if that changes too. Its value is traced
// more closely than one key of a computed map can be.
func sourceOfKeeper(pool *module.Block, keepers module.Argument, key string, others []Cause) module.Subject {
	for _, other := range others {
		if slices.ContainsFunc(other.Path, func(step string) bool { return step == key || step+"s" == key }) {
			return locate(pool, other.Path).subject
		}
	}
	return keepers
}

// earlierKeepers is what the witness has for the keepers of the random resource that a name reads now.
func (with comparison) earlierKeepers(c *Change, read module.Reference) (keepers module.Value, witnessed bool) {
	address, exact := running.AddressOf(read.Instance())
	if c.earlier == nil {
		object := with.ObjectAt(address)
		if !exact || object == nil {
			return keepers, false
		}
		keepers = object.Values().At("keepers")
		return keepers, keepers.Known()
	}
	for _, earlier := range c.earlier.Argument("name").Reads() {
		old, wasExact := running.AddressOf(earlier.Instance())
		if exact && wasExact && with.Follow(old).Equal(address) || c.Object == nil && earlier.Target.Address() == read.Target.Address() {
			then := earlier.Instance().Argument("keepers")
			return then.Value, then.Known() && !then.Ignored()
		}
	}
	return keepers, false
}

// surelyDiffer compares two keepers as the provider does: as strings, with null for one that is absent.
func surelyDiffer(then, now module.Value) bool {
	return then.Known() && now.Known() && (then.Null() != now.Null() || then.TextOr("") != now.TextOr(""))
}
