package lint

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/terraform-linters/tflint-plugin-sdk/hclext"
	"github.com/terraform-linters/tflint-plugin-sdk/plugin"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/project"
)

// oldestTFLint is the oldest release that CI runs the plugin with (OLDEST_TFLINT in the Makefile).
// tflint 0.54 does not mark ephemeral values, and one could end up in a message.
const oldestTFLint = ">= 0.58.1"

// Serve runs the rules as a tflint plugin, until tflint ends it.
func Serve(rules []Rule) {
	// Parsing makes garbage fast, and a run is short. The limit keeps huge modules in bounds.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(600 << 20)
	plugin.Serve(&plugin.ServeOpts{RuleSet: &ruleSet{
		BuiltinRuleSet: tflint.BuiltinRuleSet{Name: project.Name, Version: project.Version(), Constraint: oldestTFLint},
		rules:          rules,
	}})
}

// ruleSet gives the SDK a single rule that runs all of ours. The SDK rewrites the files after each
// of its rules, which would leave the next one with stale ranges and cost a parse each time.
type ruleSet struct {
	tflint.BuiltinRuleSet
	rules  []Rule
	global *tflint.Config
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
	return &hclext.BodySchema{Attributes: []hclext.AttributeSchema{{Name: "preset"}, {Name: "unsafe_fixes"}}}
}

// ApplyConfig starts from nothing each time: the language server calls it for every edit.
func (r *ruleSet) ApplyConfig(content *hclext.BodyContent) error {
	preset, err := choice(content, "preset", "recommended", "all")
	if err != nil {
		return err
	}
	unsafeFixes, err := choice(content, "unsafe_fixes", "true", "false")
	if err != nil {
		return err
	}
	run := &inspection{config: r.global, unsafeFixes: unsafeFixes == "true"}
	for i := range r.rules {
		if r.enabled(&r.rules[i], preset) {
			run.rules = append(run.rules, &r.rules[i])
		}
	}
	r.EnabledRules = nil
	if len(run.rules) > 0 {
		r.EnabledRules = []tflint.Rule{run}
	}
	return nil
}

// enabled follows the order of tflint's bundled ruleset.
func (r *ruleSet) enabled(rule *Rule, preset string) bool {
	switch configured := r.global.Rules[rule.Name]; {
	case len(r.global.Only) > 0:
		return slices.Contains(r.global.Only, rule.Name)
	case configured != nil:
		return configured.Enabled
	case preset == "all":
		return true
	case preset == "" && r.global.DisabledByDefault:
		return false
	}
	return !rule.Optional
}

// choice reads an option that takes one of a few values. It is "" where the option is not given.
func choice(content *hclext.BodyContent, name string, allowed ...string) (string, error) {
	option := content.Attributes[name]
	if option == nil {
		return "", nil
	}
	value, diags := option.Expr.Value(nil)
	text, err := convert.Convert(value, cty.String)
	if diags.HasErrors() || err != nil || text.IsNull() || !slices.Contains(allowed, text.AsString()) {
		return "", fmt.Errorf("%s: %s must be %s", option.Range, name, alternatives(allowed))
	}
	return text.AsString(), nil
}

func alternatives(values []string) string {
	text := Quote(values[0])
	for i, value := range values[1:] {
		if i == len(values)-2 {
			text += " or " + Quote(value)
		} else {
			text += ", " + Quote(value)
		}
	}
	return text
}
