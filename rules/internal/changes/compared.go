package changes

import (
	"cmp"
	"math"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/effects"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// comparison sets the present configuration beside a plan, a state or a commit.
type comparison struct{ *running.Survey }

// compared works out what a plan would show, from a state or a commit.
func (with comparison) compared() []*Change {
	fates, candidates := with.Fates(), with.uncounted()
	for _, kept := range fates.Kept {
		if object := with.ObjectAt(kept.Address); !object.Tainted {
			candidates = append(candidates, &Change{Object: object, Block: kept.Instance, earlier: with.EarlierInstances[object], exact: true})
		}
	}
	var all []*Change
	same := unedited{}
	for _, c := range candidates {
		if same.instance(c.earlier, c.Block) && with.Cloud.Release(c.earlier).Equal(with.Cloud.Release(c.Block)) {
			continue
		}
		if with.compare(c); len(c.Causes) > 0 {
			all = append(all, c)
		}
	}
	return append(all, with.successions(fates)...)
}

// uncounted pairs the blocks whose instances are unknown both in the commit and now. An edit that does not
// depend on the instance reaches them all.
func (with comparison) uncounted() (candidates []*Change) {
	if with.Earlier == nil {
		return nil
	}
	then := map[string]*module.Block{}
	for _, instance := range with.Cloud.Instances(with.Earlier.Tree) {
		if isUncounted(instance) {
			address, _ := instance.Address()
			then[address] = instance
		}
	}
	for _, instance := range with.Cloud.Instances(with.Tree) {
		if address, _ := instance.Address(); then[address] != nil && isUncounted(instance) {
			candidates = append(candidates, &Change{Block: instance, earlier: then[address]})
		}
	}
	return candidates
}

// isUncounted tells a block whose instances are unknown from one that has known ones, or none.
func isUncounted(instance *module.Block) bool {
	for block := instance.Declaration(); block != nil && !instance.Certain(); block = block.Module().Call() {
		if repetition := block.Repetition(); repetition.Written() && (repetition.Empty() || repetition.Null()) {
			return false
		}
	}
	return !instance.Certain()
}

// compare fills in what changes between an object, or its earlier instance, and the present one.
func (with comparison) compare(c *Change) {
	c.Witness, c.Type, c.Action, c.After = with.Witness, c.Block.Declaration().Type(), deployed.Update, running.Configured(c.Block)
	release := with.Cloud.Release(c.Block)
	before := change.Side{Release: release, Deployed: c.earlier == nil}
	if before.Deployed {
		c.Before = c.Object.Values()
	} else {
		c.Before = running.Configured(c.earlier)
		// What looks like a downgrade is a version that was open and has been pinned, most likely to the one in use.
		if then := with.Cloud.Release(c.earlier); release == nil || then != nil && then.LessThan(release) {
			before.Release = then
		}
	}
	before.Values = c.Before
	var causes []Cause
	for _, difference := range effects.Of(c.Type).Diff(before, change.Side{Values: c.After, Release: release}) {
		causes = append(causes, Cause{Difference: difference})
	}
	for _, cause := range slices.Concat(causes, with.redirected(c), with.redrawnName(c, causes)) {
		if !with.inDoubt(c.earlier, cause.Path) && !with.inDoubt(c.Block, cause.Path) && !upgradesKubernetes(cause) {
			cause.at, cause.edited = cmp.Or(cause.at, locate(c.Block, cause.Path).subject), c.earlier != nil
			c.Causes = append(c.Causes, cause)
		}
	}
	sortAsWritten(c.Causes)
	if len(c.With(change.Replaces)) > 0 {
		c.Action = replacementOf(c.Block)
	}
}

// upgradesKubernetes is true for a new version of a pool's nodes. Everyone expects that to recreate them, and a
// state has whatever version auto-upgrade has reached.
func upgradesKubernetes(cause Cause) bool {
	return cause.Effect == change.RecreatesNodes && slices.Contains([]string{"version", "node_version"}, cause.Path[len(cause.Path)-1])
}

func replacementOf(block *module.Block) deployed.Action {
	switch lifecycle := block.Nested("lifecycle"); {
	case lifecycle.Argument("destroy").False().Yes():
		return deployed.ForgetAndCreate
	case lifecycle.Argument("create_before_destroy").True().Yes():
		return deployed.CreateThenDestroy
	}
	return deployed.DestroyThenCreate
}

// inDoubt tells whether the argument at a path may not be what is deployed, or what will be.
func (with comparison) inDoubt(block *module.Block, path change.Path) bool {
	return block != nil && (block.Ignores(path...) || slices.ContainsFunc(locate(block, path).deciding, with.overridden))
}

// overridden tells whether an argument rests on a variable that tfvars files set which tflint was not given. Any one
// of them may have made a state. An edit of a commit's default still reaches those that leave the variable alone.
func (with comparison) overridden(argument module.Argument) bool {
	deployment := argument.Module().Tree().Deployment
	loaded := len(slices.DeleteFunc(slices.Clone(deployment.NearbyValues()), func(file *repository.ValuesFile) bool { return !file.Loaded }))
	return slices.ContainsFunc(may.DependenciesOf(argument.Expr).Variables(), func(input module.Input) bool {
		setters := len(deployment.Unapplied(input.Variable()))
		return input.OfRoot() && setters > 0 && (with.Witness != deployed.ByCommit || setters == len(deployment.NearbyValues())-loaded)
	})
}

// sortAsWritten orders causes as their arguments are written, with those that are not written last.
func sortAsWritten(causes []Cause) {
	position := func(cause Cause) int {
		if argument, written := cause.at.(module.Argument); written {
			return argument.Place().Start.Byte
		}
		return math.MaxInt
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(position(a), position(b)) })
}
