package lint

import (
	"cmp"
	"fmt"

	"github.com/terraform-linters/tflint-plugin-sdk/tflint"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/project"
)

// inspection is one run of tflint with one configuration.
type inspection struct {
	tflint.DefaultRule
	options
	rules  []*Rule
	parser *tfsyntax.Parser
	config *tflint.Config
	states *deployed.Cache
}

func (*inspection) Name() string              { return project.Name }
func (*inspection) Enabled() bool             { return true }
func (*inspection) Severity() tflint.Severity { return tflint.ERROR }

// Check judges the whole module tree when tflint asks about the root, and so has nothing left to do
// when it asks about a called module.
func (run *inspection) Check(runner tflint.Runner) (err error) {
	c := &check{activity: "reading the folder"}
	defer func() {
		// A panic would reach the user as "EOF".
		switch cause := recover().(type) {
		case nil:
		case *eval.Refusal:
			err = cause
		default:
			err = fmt.Errorf("a bug in %s stopped the check: %v; please report it", c.activity, cause)
		}
	}()

	h := newHost(runner)
	defer func() { err = cmp.Or(err, h.wait()) }()
	folder, err := run.open(h)
	if folder == nil || err != nil {
		return err
	}
	commit := compare(folder, run.CompareWith)
	deployments, err := folder.Deployments(run.Deployments)
	if err != nil {
		return err
	}
	c = newCheck(run.options, folder, deployments)
	issues, err := run.judge(h, c, commit)
	if whole, failure := commit.outcome(); err != nil || failure != nil {
		return cmp.Or(failure, err)
	} else if !whole {
		// Half a commit would look like an edit that removed the rest.
		c = newCheck(run.options, folder, deployments)
		if issues, err = run.judge(h, c, nil); err != nil {
			return err
		}
	}
	return run.report(h, c, issues)
}

// judge runs the rules, and reports each one's issues at once where it can. It gives the others: those with fixes to
// be applied together, and those that hold only if git gives all of the commit.
func (run *inspection) judge(h *host, c *check, commit *comparedCommit) (held []*issue, err error) {
	c.stateFiles, c.commit = c.findStateFiles(run.states), commit
	for i, rule := range run.rules {
		c.activity = "the rule " + rule.Name
		if c.ruleOptions[rule], err = readRuleOptions(h.runner, run.config, rule); err != nil {
			return nil, err
		}
		switch issues := c.judge(rule); {
		case i < h.reported:
		case run.config.Fix || commit != nil && commit.consulted:
			held = append(held, issues...)
		default:
			h.reported++
			if err := run.report(h, c, issues); err != nil {
				return nil, err
			}
		}
	}
	return held, nil
}

// open reads the folder that tflint asks about. It gives nil for a called module, which the root's check has
// judged.
func (run *inspection) open(h *host) (*repository.Folder, error) {
	if path, err := h.runner.GetModulePath(); err != nil || !path.IsRoot() {
		return nil, err
	}
	// The plugin's own working directory is the wrong one in the language server.
	start, err := h.runner.GetOriginalwd()
	if err != nil {
		return nil, err
	}
	text := run.parser.Module(".", sourcesOf(h.runner))
	text.Accepted = true
	folder := repository.Open(text, start, h)
	h.expectInputs(text)
	return folder, nil
}
