// Package changes says what the next apply does to the pools and clusters that are running. There is one model of
// that, whether a saved plan, a state or the compared commit tells how things were before.
//
// Doubt is silence: what is unknown or ignored on either side is no change.
package changes

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// Change is what the next apply does to one pool or cluster.
type Change struct {
	Witness deployed.Witness
	Type    string
	// Action is an update or one kind of replacement. It is Delete where another pool takes this one's place.
	Action deployed.Action
	Reason deployed.Reason
	// Before and After are the resource's arguments, with nested blocks as lists.
	Before, After module.Value
	// Causes lists the arguments that change, in the order in which they are written.
	Causes []Cause
	// Block is the instance. Where the present inputs do not show that, it is another one of its resource,
	// or the call of the module that cannot be read.
	Block *module.Block
	// Object is what is running. It is nil where Block stands for pools whose number is unknown.
	Object *deployed.Object
	// Address is where the object that takes the place of a deleted one is declared.
	Address deployed.Address

	earlier *module.Block // It is the instance in the compared commit, if that is the witness.
	exact   bool          // Block is the very instance.
}

// Cause is one argument that changes.
type Cause struct {
	change.Difference
	// IsKeeper is true where the name changes because a random resource in it is drawn anew.
	IsKeeper bool
	// at is the argument, or the nearest block around it where it is not written.
	at module.Subject
	// edited is true where an edit is known to be behind the difference, and not a change in the cloud.
	edited bool
	// words stands in for the usual description, where that would not say enough.
	words string
}

// IsLeftOut tells whether the configuration lacks a value that the running object has, with no sign of an edit.
func (c Cause) IsLeftOut() bool {
	_, written := c.at.(module.Argument)
	return !written && !c.edited && !c.Before.Unset() && c.After.Unset()
}

// With lists the causes that have an effect.
func (c *Change) With(effect change.Effect) []Cause {
	return slices.DeleteFunc(slices.Clone(c.Causes), func(cause Cause) bool { return cause.Effect != effect })
}

// Under lists the causes at a path, or inside it.
func (c *Change) Under(path ...string) []Cause {
	return slices.DeleteFunc(slices.Clone(c.Causes), func(cause Cause) bool { return !cause.Path.Under(path) })
}

// Replaces tells whether the running object goes.
func (c *Change) Replaces() bool { return c.Action != deployed.Update }

// KeepsName tells whether the object that replaces the running one is known to need its name.
func (c *Change) KeepsName() bool {
	name, known := c.Before.At("name").Text()
	return known && c.After.At("name").Is(name).Yes()
}

var changesOf module.Memo[*pools.Cloud, []*Change]

// Of lists the changes to a cloud's pools and clusters in one deployment. The pools of a cluster that is destroyed
// have none of their own. Callers share the list.
func Of(pass *lint.Pass, cloud *pools.Cloud) []*Change {
	return changesOf.Get(pass.Tree, cloud, func() []*Change {
		survey := running.Witnessed(pass, cloud)
		if survey == nil {
			return nil
		}
		if survey.Witness == deployed.ByCommit {
			return sinceCommit(pass, cloud)
		}
		find := comparison.compared
		if survey.Witness == deployed.ByPlan {
			find = comparison.planned
		}
		all := outsideLostClusters(survey, find(comparison{survey}))
		markEdited(all, pass, cloud)
		return all
	})
}

func sinceCommit(pass *lint.Pass, cloud *pools.Cloud) (all []*Change) {
	if survey := running.SurveyOfCommit(pass, cloud); survey != nil {
		pass.WithEarlier(nil, func(*module.Tree) {
			all = outsideLostClusters(survey, withoutCorrections(pass, survey, comparison{survey}.compared()))
		})
	}
	return all
}

// markEdited finds the differences from a state or a plan that the compared commit did not have yet.
func markEdited(all []*Change, pass *lint.Pass, cloud *pools.Cloud) {
	if len(all) == 0 {
		return
	}
	edits := map[*module.Block]*Change{}
	for _, edit := range sinceCommit(pass, cloud) {
		edits[edit.Block] = edit
	}
	for _, c := range all {
		for i, cause := range c.Causes {
			c.Causes[i].edited = edits[c.Block] != nil && len(edits[c.Block].Under(cause.Path...)) > 0
		}
	}
}

// outsideLostClusters drops the changes to the pools of a cluster that is replaced or destroyed.
func outsideLostClusters(survey *running.Survey, all []*Change) []*Change {
	cloud := survey.Cloud
	var lost []*deployed.Object
	replaced := map[*module.Declaration]bool{}
	for _, c := range all {
		switch {
		case c.Type != cloud.ClusterType || !c.Replaces():
		case c.Object != nil:
			lost = append(lost, c.Object)
		default:
			replaced[c.Block.Declaration()] = true
		}
	}
	for _, object := range survey.State.Objects {
		if object.Type() == cloud.ClusterType && survey.Rescue.Astray(object) {
			lost = append(lost, object)
		}
	}
	return slices.DeleteFunc(all, func(c *Change) bool {
		if c.Type != cloud.PoolType {
			return false
		}
		if c.Object != nil {
			return slices.ContainsFunc(lost, func(cluster *deployed.Object) bool { return survey.SameCluster(cluster, c.Object) })
		}
		cluster, declared := pools.Pool{Block: c.Block, Cloud: cloud}.Cluster()
		return declared && (replaced[cluster.Declaration()] || len(lost) > 0)
	})
}

// Before is the arguments that a pool or a cluster had, also where nothing changes. There are none for a new one.
func Before(pass *lint.Pass, cloud *pools.Cloud, instance *module.Block) (values module.Value, existed bool) {
	survey := running.Witnessed(pass, cloud)
	address, exact := running.AddressOf(instance)
	if survey == nil || !exact || survey.ObjectAt(address) == nil || survey.AwaitsStray(address) {
		return values, false
	}
	object := survey.ObjectAt(address)
	if survey.Witness != deployed.ByCommit {
		return object.Values(), true
	}
	pass.WithEarlier(nil, func(*module.Tree) { values, existed = object.Values(), true })
	return values, existed
}
