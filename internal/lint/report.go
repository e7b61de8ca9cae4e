package lint

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/project"
)

// maxFixedBytes is what tflint accepts from a plugin in one message, less room for its framing.
const maxFixedBytes = 4<<20 - 64<<10

// issueRule is a finding's rule as tflint prints it.
type issueRule struct {
	tflint.DefaultRule
	name     string
	severity Severity
}

func (f *Finding) issueRule() *issueRule { return &issueRule{name: f.rule.Name, severity: f.severity} }

func (r *issueRule) Name() string            { return r.name }
func (r *issueRule) Link() string            { return project.RuleLink(r.name) }
func (*issueRule) Enabled() bool             { return true }
func (*issueRule) Check(tflint.Runner) error { return nil }

func (r *issueRule) Severity() tflint.Severity {
	return map[Severity]tflint.Severity{Notice: tflint.NOTICE, Warning: tflint.WARNING, Error: tflint.ERROR}[r.severity]
}

// report emits the root module's findings and, under --fix, applies their fixes at once.
func (run *inspection) report(host *host, findings []*Finding) error {
	var batch edit.Batch
	var fixer tflint.Fixer
	ignores := annotations{sourceOf: host.module.Source}
	for _, finding := range findings {
		fixable := finding.fix.class == SafeFix || finding.fix.class == UnsafeFix && run.unsafeFixes
		if fixable && run.config.Fix {
			if ignores.cover(finding) {
				fixable = false
			} else if !batch.Add(finding.fix.edits) {
				continue // tflint's next pass finds it again, in the fixed text
			}
		}
		var err error
		if rule, message := finding.issueRule(), finding.text(run.unsafeFixes); fixable {
			// The edits wait until all are known, so that those on one block can be merged.
			err = host.runner.EmitIssueWithFix(rule, message, finding.place(), func(f tflint.Fixer) error {
				fixer = f
				return nil
			})
		} else {
			err = host.runner.EmitIssue(rule, message, finding.place())
		}
		if err != nil {
			return err
		}
	}
	return rewrite(fixer, batch.Apply(host.module.Source), host.module.Source)
}

func rewrite(fixer tflint.Fixer, changed map[string][]byte, sourceOf func(string) []byte) error {
	total := 0
	for _, content := range changed {
		total += len(content)
	}
	if total > maxFixedBytes/2 { // formatting, which the SDK does next, may add to it
		total = 0
		for _, content := range changed {
			total += len(hclwrite.Format(content))
		}
	}
	if total > maxFixedBytes {
		return fmt.Errorf("the fixes would rewrite %d files of %d bytes together, past tflint's limit of 4 MiB for one round; "+
			"fix fewer rules at a time with --only, or split the module", len(changed), total)
	}
	for filename, content := range changed {
		whole := hcl.Range{Filename: filename, Start: hcl.InitialPos, End: hcl.Pos{Byte: len(sourceOf(filename))}}
		if err := fixer.ReplaceText(whole, string(content)); err != nil {
			return err
		}
	}
	return nil
}
