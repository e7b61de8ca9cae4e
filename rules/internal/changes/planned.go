package changes

import (
	"slices"

	"github.com/hashicorp/go-version"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/effects"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// planned reads the changes of a saved plan. It leaves out those that an edit of the addresses has overtaken since
// the plan was made, and those that come of a changed address.
func (with comparison) planned() []*Change {
	cloud, objects := with.Cloud, map[string]*deployed.Object{}
	for _, object := range with.State.Objects {
		objects[object.Address.String()] = object
	}
	var all, created []*Change
	var deleted []*deployed.Object
	for _, shown := range with.Changes {
		resourceType, object := shown.Address.Last().Type, objects[shown.Previous.String()]
		if resourceType != cloud.PoolType && resourceType != cloud.ClusterType || object != nil && with.Rescue.Astray(object) {
			continue
		}
		if shown.Action == deployed.Delete && object != nil && resourceType == cloud.PoolType {
			deleted = append(deleted, object)
		}
		block, exact := with.Nearest(shown.Address)
		if block == nil || with.AwaitsStray(shown.Address) || object != nil && exact && !with.Rescue.Route(object).End.Equal(shown.Address) {
			continue
		}
		c := &Change{
			Witness: deployed.ByPlan, Type: resourceType, Action: shown.Action, Reason: shown.Reason,
			Before: shown.Before, After: shown.After, Block: block, Object: object, Address: shown.Address, exact: exact,
		}
		switch shown.Action {
		case deployed.Delete:
		case deployed.Create:
			c.Object, created = objectWith(shown.Address, shown.After), append(created, c)
		default:
			if object == nil {
				c.Object = objectWith(shown.Previous, shown.Before)
			}
			if c.Causes = with.plannedCauses(c, shown); len(c.With(change.Replaces)) > 0 || len(shown.Forcing) == 0 {
				all = append(all, c)
			}
		}
	}
	return append(all, pairUp(deleted, created, func(object *deployed.Object, c *Change) bool { return with.SameCluster(object, c.Object) })...)
}

// objectWith stands for an object that the state lacks.
func objectWith(address deployed.Address, values module.Value) *deployed.Object {
	return &deployed.Object{Address: address, Values: func() module.Value { return values }}
}

// plannedCauses lists what a plan changes. The plan says what replaces, and the table what an update hides.
func (with comparison) plannedCauses(c *Change, shown *deployed.Change) []Cause {
	var release *version.Version
	if !c.Block.Declaration().Is(deployed.ModuleType) {
		release = with.Cloud.Release(c.Block)
	}
	differences := c.forcing(shown, release)
	if shown.Action == deployed.Update {
		differences = c.updated(shown, release)
	}
	var causes []Cause
	for _, difference := range differences {
		at := locate(c.Block, difference.Path)
		if c.isUndone(difference.Path, at) {
			continue
		}
		cause := Cause{Difference: difference, at: at.subject}
		if slices.ContainsFunc(shown.Unknown, difference.Path.Under) {
			cause.words = nameOf(difference.Path) + " is known only after the apply"
		}
		var keepers []Cause
		if c.exact && cause.Path[0] == "name" {
			keepers = with.redrawnName(c, nil)
		}
		if causes = append(causes, keepers...); len(keepers) == 0 {
			causes = append(causes, cause)
		}
	}
	sortAsWritten(causes)
	return causes
}

func (c *Change) differenceAt(path change.Path) change.Difference {
	return change.Difference{Path: path, Before: c.Before.At(path...), After: c.After.At(path...)}
}

// forcing lists the innermost parts that differ under the arguments which force a replacement.
func (c *Change) forcing(shown *deployed.Change, release *version.Version) []change.Difference {
	var all []change.Difference
	for _, outer := range shown.Forcing {
		inner := slices.DeleteFunc(slices.Clone(shown.Changed), func(path change.Path) bool { return !path.Under(outer) })
		if len(inner) == 0 {
			inner = []change.Path{outer}
		}
		for _, path := range inner {
			// A list is named whole, since one new item may shift all the others.
			if last := len(path) - 1; last > 0 && deployed.IsPosition(path[last]) {
				path = path[:last]
			}
			if !slices.ContainsFunc(all, func(other change.Difference) bool { return path.Under(other.Path) }) {
				difference := c.differenceAt(path)
				_, difference.InPlaceFrom = effects.Of(c.Type).EffectAt(path, release)
				difference.Effect = change.Replaces
				all = append(all, difference)
			}
		}
	}
	return all
}

// updated lists what an update changes. The table cannot compare what is sensitive or still unknown, so there the
// plan's word counts, if the configuration gives the value. It also counts for whatever rotates a pool, since the
// provider does that for any difference, also one that the cloud has made.
func (c *Change) updated(shown *deployed.Change, release *version.Version) []change.Difference {
	all := effects.Of(c.Type).Diff(change.Side{Values: c.Before, Release: release, Deployed: true}, change.Side{Values: c.After, Release: release, Deployed: true})
	for _, path := range shown.Changed {
		if slices.ContainsFunc(all, func(found change.Difference) bool { return path.Under(found.Path) }) {
			continue
		}
		difference := c.differenceAt(path)
		difference.Effect, _ = effects.Of(c.Type).EffectAt(path, release)
		if compared := difference.Before.Known() && difference.After.Known(); compared && difference.Effect == change.Rotates ||
			!compared && locate(c.Block, path).steps > 0 {
			all = append(all, difference)
		}
	}
	return slices.DeleteFunc(all, func(difference change.Difference) bool {
		isShown := func(path change.Path) bool { return path.Under(difference.Path) || difference.Path.Under(path) }
		return difference.Effect == change.Replaces || !slices.ContainsFunc(shown.Changed, isShown)
	})
}

// isUndone tells whether the configuration no longer asks for a planned change. Only an ignored argument or a
// constant shows that, as any other value may have come from inputs that tflint was not given.
func (c *Change) isUndone(path change.Path, at located) bool {
	argument, written := at.subject.(module.Argument)
	if !written || !c.exact {
		return false
	}
	before, after := c.Before.At(path[:at.steps]...), c.After.At(path[:at.steps]...)
	return argument.Ignored() || argument.Constant() && running.Agrees(argument.Value, before) && !running.Agrees(argument.Value, after)
}
