package changes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/effects"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// redirected finds the arguments whose value is unknown and is still sure to change: a reference that now leads to
// another resource, and a pool's cluster that goes from its name to its ID or back.
func (with comparison) redirected(c *Change) []Cause {
	var causes []Cause
	add := func(path change.Path, from, to string) {
		cause := Cause{Difference: change.Difference{Path: path, Before: change.Unknown.Value, After: change.Unknown.Value}, words: nameOf(path) + " changes from " + from + " to " + to}
		cause.Effect, cause.InPlaceFrom = effects.Of(c.Type).EffectAt(path, with.Cloud.Release(c.Block))
		causes = append(causes, cause)
	}
	if from, to := with.clusterForms(c); from != "" && to != "" && from != to {
		add(change.Path{with.Cloud.ClusterArgument}, "the cluster's "+from, "its "+to)
	}
	if c.earlier == nil {
		return causes
	}
	eachUnknownPair(c.earlier, c.Block, nil, func(path change.Path, then, now module.Argument) {
		if c.Object == nil && may.DependenciesOf(now.Expr).Repeated {
			return // Nobody knows which instances there are, and so where each one's reference leads.
		}
		if from, to, differs := with.otherTarget(then, now); differs {
			add(path, from, to)
		} else if to, isNew := with.newTarget(then, now); isNew {
			add(path, cmp.Or(spell(then.Value), "its old value"), to)
		}
	})
	return causes
}

// clusterForms says whether a pool named its cluster by "name" or by "ID", before and now. It gives "" where that is
// unknown, or where both values are known and so are compared like any others.
func (with comparison) clusterForms(c *Change) (before, now string) {
	name := with.Cloud.ClusterArgument
	if c.Before.At(name).Known() && c.After.At(name).Known() {
		return "", ""
	}
	formOf := func(values module.Value, block *module.Block) string {
		switch text, known := values.At(name).Text(); {
		case known && strings.Contains(text, "/"):
			return "ID"
		case known:
			return "name"
		case block == nil:
			return ""
		}
		if reference, refers := block.Argument(name).Reference(); refers && strings.HasSuffix(reference.Target.Type(), with.Cloud.ClusterType) {
			return map[string]string{"id": "ID", "name": "name"}[reference.Attribute]
		}
		return ""
	}
	return formOf(c.Before, c.earlier), formOf(c.After, c.Block)
}

// eachUnknownPair visits the arguments of a block whose values are unknown, each with its earlier version.
func eachUnknownPair(earlier, present *module.Block, path change.Path, visit func(path change.Path, then, now module.Argument)) {
	for _, now := range present.Settings() {
		if !now.Known() {
			visit(append(slices.Clone(path), now.Name()), earlier.Argument(now.Name()), now)
		}
	}
	for _, name := range present.NestedNames() {
		then, now := earlier.Blocks(name), present.Blocks(name)
		if len(then) == 0 {
			then = []*module.Block{earlier.Nested(name)}
		}
		for i := range min(len(then), len(now)) {
			if len(then) == len(now) && !then[i].Exists().Unknown() && now[i].Exists().Yes() {
				eachUnknownPair(then[i], now[i], append(slices.Clone(path), name, strconv.Itoa(i)), visit)
			}
		}
	}
}

// newTarget tells whether a known or absent value gives way to an attribute of a resource that the edit adds, and
// names that. A value that holds the resource's name may mean the same object.
func (with comparison) newTarget(then, now module.Argument) (address string, isNew bool) {
	reference, refers := now.Reference()
	if !then.Known() || !refers || slices.Contains(running.PassedOn, reference.Attribute) || reference.Target.Syntax().Type != "resource" ||
		reference.Target.Imported() || !reference.Instance().Argument(reference.Attribute).Null() {
		return "", false
	}
	old, _ := then.Text()
	for _, naming := range namingArguments {
		if name, known := reference.Instance().Argument(naming).Text(); old != "" && (known && strings.Contains(old, name) || !reference.Instance().Argument(naming).Known()) {
			return "", false
		}
	}
	present, exact := running.AddressOf(reference.Instance())
	return present.String(), exact && with.IsNew(present)
}

// namingArguments lists the arguments from which the clouds make a resource's ID.
var namingArguments = []string{"name", "account_id"}

// otherTarget tells whether two references are sure to lead to different objects, and words each. A name alone
// shows nothing, as two resources may share one, and neither does an import, which may bring in the same object.
func (with comparison) otherTarget(then, now module.Argument) (from, to string, differs bool) {
	before, referred := then.Reference()
	after, refers := now.Reference()
	if !referred || !refers || before.Attribute != after.Attribute || slices.Contains(running.PassedOn, after.Attribute) || before.Target.Type() != after.Target.Type() {
		return "", "", false
	}
	if !after.Instance().Argument(after.Attribute).Null() || after.Target.Syntax().Type == "module" {
		return "", "", false
	}
	old, wasExact := running.AddressOf(before.Instance())
	present, isExact := running.AddressOf(after.Instance())
	if after.Target.Syntax().Type == "resource" && wasExact && isExact && !after.Target.Imported() && !with.Follow(old).Equal(present) {
		return old.String(), present.String(), true
	}
	for _, name := range namingArguments {
		first, second := before.Instance().Argument(name), after.Instance().Argument(name)
		oldName, wasKnown := first.Text()
		newName, isKnown := second.Text()
		if wasKnown && isKnown && !strings.EqualFold(oldName, newName) && !first.Ignored() && !second.Ignored() && !with.overridden(second) {
			return "that of " + lint.Quote(oldName), "that of " + lint.Quote(newName), true
		}
	}
	return "", "", false
}
