package common

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/changes"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// A name made with one of these may differ after a replacement.
var variesName = regexp.MustCompile(`^(uuid|uuidv5|timestamp|plantimestamp|bcrypt|(file)?(base64)?(md5|sha\d+))$`)

// createBeforeDestroyFixedName is the rule for a replacement that needs the name of the pool that it replaces.
func createBeforeDestroyFixedName(facts Facts) lint.Rule {
	cloud, advice := facts.Cloud, facts.WayToNewName
	return lint.Rule{
		Name: cloud.PoolType + "_create_before_destroy_fixed_name",
		Harm: lint.FailsLater,
		Check: func(pass *lint.Pass) {
			creatingFirst := slices.DeleteFunc(cloud.Resources(pass.Tree), func(pool pools.Pool) bool { return !createsFirst(pool).True().Yes() })
			// Only a plan shows the setting where a pool inherits it, or lies in a module that cannot be read.
			if len(creatingFirst) == 0 && len(pass.StateFiles.Present) == 0 {
				return
			}
			failing := reportFailingReplacements(pass, cloud, advice)
			for _, pool := range creatingFirst {
				setting, name := createsFirst(pool), pool.Argument("name")
				if !pools.IsSet(name) || failing[pool.Declaration()] {
					continue
				}
				on := may.DependenciesOf(name.Expr)
				objects := slices.DeleteFunc(slices.Clone(on.Objects), func(address string) bool { return strings.HasPrefix(address, cloud.ClusterType+".") })
				switch {
				case slices.ContainsFunc(on.Functions, variesName.MatchString):
				case len(objects) == 0:
					pass.Report(pool, setting, "cannot be replaced: create_before_destroy needs a new name for the new pool. "+
						"Remove that setting, or %s.", advice).AtResource()
				case facts.JudgesSuffix:
					if suffix, ok := suffixOf(pass.Tree, pool, objects); ok {
						suffix.check(pass, pool, setting)
					}
				}
			}
		},
	}
}

func createsFirst(pool pools.Pool) module.Argument {
	return pool.Nested("lifecycle").Argument("create_before_destroy")
}

// reportFailingReplacements reports the pools that the next apply replaces under their own names, and gives their resources.
func reportFailingReplacements(pass *lint.Pass, cloud *pools.Cloud, advice string) map[*module.Declaration]bool {
	failing := map[*module.Declaration]bool{}
	for _, c := range changes.Of(pass, cloud) {
		if c.Type == cloud.PoolType && c.Action == deployed.CreateThenDestroy && c.KeepsName() {
			failing[c.Block.Declaration()] = true
			c.Report(pass, cloud, changes.Message{
				Who: c.Who("Pool"), Causes: c.With(change.Replaces), Severity: lint.Error,
				Harm: "fails at apply, as create_before_destroy replaces it under the same name", Advice: "Rename the pool, or " + advice + ".",
			}).Harms(lint.Fails)
		}
	}
	return failing
}
