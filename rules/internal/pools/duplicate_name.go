package pools

import (
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// DuplicateName is the rule for two pools of one name in one cluster. builtIn lists the pools that
// clusters describe themselves; they take their names first, and are never reported.
func DuplicateName(cloud *Cloud, builtIn func(*module.Module) []Pool) lint.Rule {
	return lint.Rule{
		Name:     cloud.PoolType + "_duplicate_name",
		Harm:     lint.Fails,
		Severity: lint.Error,
		Check: func(pass *lint.Pass) {
			type identity struct{ cluster, name string }
			owners := map[identity]Pool{}
			for _, pool := range append(builtIn(pass.Module), cloud.Resources(pass.Module)...) {
				argument := pool.Argument("name")
				name, known := argument.Text()
				if !known || name == "" || !pool.Certain() {
					continue
				}
				cluster, known := pool.ClusterKey()
				if !known {
					continue
				}
				if owner, taken := owners[identity{cluster, name}]; !taken {
					owners[identity{cluster, name}] = pool
				} else if pool.IsResource() {
					pass.Report(argument, "%s cannot be created, because %s in the same cluster is named %s too. Give each pool its own name.",
						pool, pool.Mention(owner), lint.Quote(name)).Because(pool.Declaration().Repetition())
				}
			}
		},
	}
}

// Mention names another pool in the middle of a message about this one.
func (p Pool) Mention(other Pool) string {
	if other.Syntax() == p.Syntax() {
		return "another of its instances"
	}
	label := other.String()
	return strings.ToLower(label[:1]) + label[1:]
}
