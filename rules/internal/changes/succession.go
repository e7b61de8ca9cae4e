package changes

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// successions finds the pools that are destroyed while others are created in their cluster, as after a renamed key.
// It also finds a cluster of unknown name that has only changed its address.
func (with comparison) successions(fates running.Fates) []*Change {
	removed := slices.DeleteFunc(fates.Removed, func(object *deployed.Object) bool { return with.repetitionInDoubt(with.EarlierInstances[object]) })
	var created []*Change
	for _, added := range fates.Added {
		if instance := added.Instance; len(removed) > 0 && !with.repetitionInDoubt(instance) {
			created = append(created, &Change{Witness: with.Witness, Type: instance.Declaration().Type(), Block: instance, Address: added.Address, After: running.Configured(instance)})
		}
	}
	return pairUp(removed, created, func(object *deployed.Object, c *Change) bool { return with.JoinsClusterOf(object, c.Address) })
}

func (with comparison) repetitionInDoubt(instance *module.Block) bool {
	for ; instance != nil; instance = instance.Declaration().Module().CallInstance() {
		if with.overridden(instance.Declaration().Repetition()) {
			return true
		}
	}
	return false
}

// pairUp gives a change for each removed object whose place one of the created ones takes.
func pairUp(removed []*deployed.Object, created []*Change, sharesCluster func(*deployed.Object, *Change) bool) (all []*Change) {
	for _, object := range removed {
		if at := slices.IndexFunc(created, func(c *Change) bool { return c.Type == object.Type() && sharesCluster(object, c) }); at >= 0 {
			successor := created[at]
			all = append(all, succession(object, *successor))
			// The next pool that goes is paired with another new one, as long as there is one.
			created = append(slices.Delete(created, at, at+1), successor)
		}
	}
	return all
}

// succession turns the creation of an object into the change in which that takes the place of a running one.
func succession(object *deployed.Object, c Change) *Change {
	c.Action, c.Reason, c.Object, c.Before, c.exact = deployed.Delete, "", object, object.Values(), true
	name := Cause{Difference: c.differenceAt(change.Path{"name"}), at: locate(c.Block, change.Path{"name"}).subject}
	if key, keyed := c.Block.Key().Text(); keyed && c.Block.Key().IsString() && !name.After.Known() {
		name.at = c.Block.Declaration().Repetition().Holding(key)
	}
	name.Effect = change.Replaces
	c.Causes = []Cause{name}
	return &c
}
