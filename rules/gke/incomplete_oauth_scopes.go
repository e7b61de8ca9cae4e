package gke

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

const scopePrefix = "https://www.googleapis.com/auth/"

// addedScope is one that GKE adds to a pool while the cluster uses a service.
type addedScope struct {
	name      string
	service   string   // It starts the names of the cluster's arguments, as in logging_service.
	coveredBy []string // These are the scopes, and the provider's aliases, that make it needless.
}

var addedScopes = []addedScope{
	{"logging.write", "logging", []string{"cloud-platform", "logging.write", "logging-write", "logging.admin"}},
	{"monitoring", "monitoring", []string{"cloud-platform", "monitoring", "monitoring.write", "monitoring-write"}},
}

var incompleteOAuthScopes = lint.Rule{
	Name: poolType + "_incomplete_oauth_scopes",
	Harm: lint.Replaces,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(nodeConfigs, func(pass *lint.Pass, config nodeConfig) {
		list := config.Argument("oauth_scopes")
		scopes, complete := list.Texts()
		if !complete {
			return
		}
		var lacking, aliases []string
		for _, added := range addedScopes {
			covers := func(scope string) bool {
				return slices.Contains(added.coveredBy, strings.TrimPrefix(scope, scopePrefix))
			}
			if !slices.ContainsFunc(scopes, covers) && !mayTurnOff(config.pool, added.service) {
				lacking, aliases = append(lacking, added.name), append(aliases, edit.Quote(strings.ReplaceAll(added.name, ".", "-")))
			}
		}
		if len(lacking) == 0 || list.Ignored() || !config.lasts() {
			return
		}
		var edits []edit.Edit
		for _, alias := range aliases {
			// A list that varies may be complete elsewhere, where a further scope would replace the pool.
			edits = append(edits, edit.AddItem(list, alias).If(list.Constant()))
		}
		finding := pass.Report(config.pool, list, "%s on every apply, as GKE adds scopes. Add %s to %s.",
			replacement(config.pool), strings.Join(aliases, " and "), lint.Key(list)).
			Unsafe("the deployed pool has them", edits...)
		running.CheckFixAgainstState(pass, finding, config.pool, func(values module.Value) bool {
			held, listed := values.At("node_config", "0", list.Name()).Items()
			return listed && slices.ContainsFunc(lacking, func(name string) bool {
				return !slices.ContainsFunc(held, func(scope module.Value) bool { return scope.Is(scopePrefix + name).Yes() })
			})
		})
	}),
}

// mayTurnOff tells whether the pool's cluster is in view, and may do without logging or monitoring.
func mayTurnOff(pool pools.Pool, service string) bool {
	cluster, ok := clusterOf(pool)
	if !ok {
		return false
	}
	config := cluster.Nested(service + "_config")
	hasComponents := config.Exists().No() || hasItems(config.Argument("enable_components"))
	return !cluster.Argument(service+"_service").Is("none").No() || !hasComponents
}
