package lint

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/terraform-linters/tflint-plugin-sdk/tflint"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/project"
)

// inspection is one run of tflint with one configuration. tflint checks called modules
// concurrently, so all that belongs to one module lives in Check.
type inspection struct {
	tflint.DefaultRule
	rules       []*Rule
	config      *tflint.Config
	unsafeFixes bool

	root         sharedRoot
	shownAtCalls sync.Map // the instances of a repeated module call give the same findings
}

func (*inspection) Name() string              { return project.Name }
func (*inspection) Enabled() bool             { return true }
func (*inspection) Severity() tflint.Severity { return tflint.ERROR }

func (run *inspection) Check(runner tflint.Runner) (err error) {
	activity := "reporting"
	defer func() {
		// A panic would reach the user as "EOF".
		switch cause := recover().(type) {
		case nil:
		case *module.Refusal:
			err = cause
		default:
			err = fmt.Errorf("a bug in %s stopped the check: %v; please report it", activity, cause)
		}
	}()

	host, err := connect(runner, &run.root)
	if err != nil {
		return err
	}
	defer host.disconnect()
	var findings []*Finding
	for _, rule := range run.rules {
		activity = "the rule " + rule.Name
		pass := Pass{Module: host.module, rule: rule}
		rule.Check(&pass)
		severity, err := run.configuredSeverity(runner, rule)
		if err != nil {
			return err
		}
		for _, finding := range pass.mergeByPlace() {
			findings = append(findings, finding.As(cmp.Or(severity, finding.severity)))
		}
	}
	activity = "reporting"
	slices.SortStableFunc(findings, func(a, b *Finding) int {
		return cmp.Or(cmp.Compare(a.place().Filename, b.place().Filename), cmp.Compare(a.place().Start.Byte, b.place().Start.Byte))
	})
	if len(host.path) > 0 {
		return run.reportAtCall(host, findings)
	}
	return run.report(host, findings)
}

// configuredSeverity is 0 where the user has set none. Each question is a call to tflint, so only
// the rules that the configuration names are asked about.
func (run *inspection) configuredSeverity(runner tflint.Runner, rule *Rule) (Severity, error) {
	if run.config.Rules[rule.Name] == nil {
		return 0, nil
	}
	var options struct {
		Severity *string `hclext:"severity,optional"`
	}
	if err := runner.DecodeRuleConfig(rule.Name, &options); err != nil || options.Severity == nil {
		return 0, err
	}
	for severity, name := range severityNames {
		if name == *options.Severity {
			return severity, nil
		}
	}
	return 0, fmt.Errorf("the severity of rule %q must be %s", rule.Name, alternatives([]string{Error.String(), Warning.String(), Notice.String()}))
}
