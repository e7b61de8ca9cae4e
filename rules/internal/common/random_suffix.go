package common

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// suffix is a random_* resource in a pool's name. It is drawn anew only when one of its arguments changes.
type suffix struct {
	resource   *module.Declaration
	hasKeepers bool
	// keepersIgnored is true where ignore_changes lists the keepers, so that they draw no new suffix.
	keepersIgnored bool
	// inputs is all that its arguments draw on, in any instance.
	inputs []module.Input
	// opaque is true where it may also be drawn anew for a reason that inputs does not show.
	opaque bool
}

// suffixes keeps each resource's suffix for all the pools that use it.
var suffixes module.Memo[*module.Declaration, suffix]

// suffixOf is the suffix of a name that draws on one random_* resource, and on no other object.
func suffixOf(tree *module.Tree, pool pools.Pool, objects []string) (suffix, bool) {
	if objects = slices.Compact(objects); len(objects) != 1 || !strings.HasPrefix(objects[0], "random_") {
		return suffix{}, false
	}
	resource := pool.Declaration().Module().Lookup(objects[0])
	if resource == nil {
		return suffix{}, false
	}
	found := suffixes.Get(tree, resource, func() suffix { return readSuffix(resource) })
	return found, !found.opaque
}

func readSuffix(resource *module.Declaration) suffix {
	found := suffix{resource: resource}
	for _, instance := range resource.Instances() {
		keepers := instance.Argument("keepers")
		_, isWrittenOut := keepers.Node().(*hclsyntax.ObjectConsExpr)
		found.hasKeepers, found.keepersIgnored = keepers.Written(), keepers.Ignored()
		found.opaque = found.opaque || keepers.Written() && !isWrittenOut && !keepers.Ignored() || instance.Nested("lifecycle").Writes("replace_triggered_by")
		for _, setting := range instance.Settings() {
			if setting.Ignored() {
				continue
			}
			on := may.DependenciesOf(setting.Expr)
			found.inputs = append(found.inputs, on.Inputs...)
			found.opaque = found.opaque || slices.ContainsFunc(on.Functions, func(function string) bool {
				return function == "uuid" || strings.HasSuffix(function, "timestamp")
			})
		}
	}
	return found
}

func (s suffix) check(pass *lint.Pass, pool pools.Pool, setting module.Argument) {
	if s.keepersIgnored && len(s.inputs) == 0 {
		pass.Report(pool, setting, "cannot be replaced: its name never changes, as %s ignores its keepers. "+
			"Stop ignoring them, which may replace the pool once.", s.resource.Address()).AtResource()
		return
	}
	if !s.hasKeepers && len(s.inputs) == 0 {
		pass.Report(pool, setting, "cannot be replaced: its name never changes, as %s has no keepers. "+
			"Add a keeper for each value that replaces the pool; that replaces it once.", s.resource.Address()).AtResource()
		return
	}
	renaming := slices.Concat(s.inputs, may.DependenciesOf(pool.Argument("name").Expr).Inputs)
	for _, argument := range pool.Cloud.ReplacingArguments(pool.Block, pool.Cloud.Release(pool.Block)) {
		// A pool under another name, or in another cluster, is in nobody's way.
		if name := argument.Name(); name == "name" || name == pool.Cloud.ClusterArgument || slices.Contains(pool.Cloud.Locators, name) {
			continue
		}
		for _, input := range may.DependenciesOf(argument.Expr).Variables() {
			if !argument.Ignored() && !covers(renaming, input) {
				advice := ""
				if s.keepersIgnored {
					advice = " and stop ignoring them"
				}
				pass.Report(pool, setting, "cannot be replaced when variable %s changes its %s: its name stays. "+
					"Add that value to the keepers of %s%s; that replaces it once.",
					lint.Quote(input.Variable()), argument.Name(), s.resource.Address(), advice).AtResource()
				return
			}
		}
	}
}

// covers tells whether an input is among some others, or is a part of one.
func covers(inputs []module.Input, part module.Input) bool {
	return part.Among(inputs) || slices.ContainsFunc(inputs, func(whole module.Input) bool {
		return part.IsBeside(whole) && strings.HasPrefix(part.String(), whole.String())
	})
}
