package lint

import (
	"slices"

	"github.com/terraform-linters/tflint-plugin-sdk/hclext"
	"github.com/terraform-linters/tflint-plugin-sdk/plugin"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/project"
)

// oldestTFLint is the oldest release that CI runs the plugin with (OLDEST_TFLINT in the Makefile).
// tflint 0.54 does not mark ephemeral values, and one could end up in a message.
const oldestTFLint = ">= 0.58.1"

// Serve runs the rules as a tflint plugin, until tflint ends it. Of a state, it keeps only some types of resource.
func Serve(rules []Rule, parser *tfsyntax.Parser, deployedTypes ...string) {
	paceCollector()
	go workAhead(parser)
	plugin.Serve(&plugin.ServeOpts{RuleSet: &ruleSet{
		BuiltinRuleSet: tflint.BuiltinRuleSet{Name: project.Name, Version: project.Version(), Constraint: oldestTFLint},
		rules:          rules,
		parser:         parser,
		states:         &deployed.Cache{Types: deployedTypes},
	}})
}

// ruleSet gives the SDK a single rule that runs all of ours. The SDK rewrites the files after each
// of its rules, which would leave the next one with stale ranges and cost a parse each time.
type ruleSet struct {
	tflint.BuiltinRuleSet
	rules  []Rule
	parser *tfsyntax.Parser
	global *tflint.Config
	states *deployed.Cache
}

func (r *ruleSet) RuleNames() []string {
	names := make([]string, len(r.rules))
	for i, rule := range r.rules {
		names[i] = rule.Name
	}
	return names
}

func (r *ruleSet) ApplyGlobalConfig(config *tflint.Config) error {
	r.global = config
	return nil
}

func (r *ruleSet) ConfigSchema() *hclext.BodySchema {
	return hclext.ImpliedBodySchema(pluginBlock{})
}

// ApplyConfig reads the plugin's block. It keeps nothing of an earlier call, as the language server calls it for
// every edit.
func (r *ruleSet) ApplyConfig(content *hclext.BodyContent) error {
	repaceCollector()
	options, err := readOptions(content, r.rules)
	if err != nil {
		return err
	}
	run := &inspection{options: options, config: r.global, parser: r.parser, states: r.states}
	// The rules on changes come last, which gives git the most time to answer.
	for _, judgesChanges := range []bool{false, true} {
		for i := range r.rules {
			if rule := &r.rules[i]; rule.JudgesChanges == judgesChanges && r.enabled(rule, options.Preset) {
				run.rules = append(run.rules, rule)
			}
		}
	}
	r.EnabledRules = nil
	if len(run.rules) > 0 {
		r.EnabledRules = []tflint.Rule{run}
	}
	return nil
}

// enabled tells whether a rule runs. The settings win over each other in the same order as in tflint's bundled
// ruleset.
func (r *ruleSet) enabled(rule *Rule, preset preset) bool {
	switch configured := r.global.Rules[rule.Name]; {
	case len(r.global.Only) > 0:
		return slices.Contains(r.global.Only, rule.Name)
	case configured != nil:
		return configured.Enabled
	case preset == allRules:
		return true
	case preset == "" && r.global.DisabledByDefault:
		return false
	}
	return !rule.Optional
}
