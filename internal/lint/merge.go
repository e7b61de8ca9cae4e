package lint

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// issue is what tflint is told: all findings of one rule that stand at one place.
type issue struct {
	placed
	rule     *Rule
	severity Severity
	fix      fix
	// fixInFolder is the fix that a local module gets when its own folder is linted.
	fixInFolder fix
	// ignored is true where a tflint-ignore in the root covers the issue. tflint decides whether that counts.
	ignored bool

	names       []string
	named       map[string]bool
	deployments []string
}

type issueKey struct {
	at       hcl.Range
	part     string
	dataFile string
	ignored  bool
}

// merge places a rule's findings, and leaves one issue for each place however many instances and
// deployments share it. The first of the most severe gives the message, and a real pool before a
// hypothetical one.
func (c *check) merge(rule *Rule, findings []*Finding, unfit map[hcl.Range]bool) []*issue {
	fixes := c.agreedFixes(findings, unfit)
	var issues []*issue
	byKey, silenced := map[issueKey]*issue{}, map[hcl.Range]bool{}
	for _, finding := range findings {
		finding.softenIfDormant()
		// A state may still hold what the text rules out.
		if finding.silent || !rule.JudgesChanges && finding.who.ruledOut() {
			continue
		}
		next, shown := c.place(finding, fixes[finding.home()].class != NoFix)
		if c.moveToEdit(&next); c.isIntended(next) {
			continue
		}
		comment, ignored := c.ignores.covering(rule.Name, next.way)
		if silenced[finding.home()] = silenced[finding.home()] || ignored; !shown || ignored && c.folder.Text.File(comment.Filename) == nil {
			continue
		}
		if ignored {
			next.at = comment
		}
		key, severity := issueKey{next.at, next.part + finding.apart, next.dataFile, ignored}, c.severityOf(finding)
		merged := byKey[key]
		if merged == nil {
			merged = &issue{rule: rule, ignored: ignored}
			byKey[key], issues = merged, append(issues, merged)
		}
		if severity > merged.severity || severity == merged.severity && finding.who.exists() && !merged.lead.who.exists() {
			merged.placed, merged.severity = next, severity
		}
		merged.add(finding)
	}
	return slices.DeleteFunc(issues, func(merged *issue) bool {
		// A fix changes the resource for all its pools, and one whose finding is ignored is never fixed.
		if home := merged.lead.home(); !silenced[home] {
			merged.fix = fixes[home]
		}
		return c.leftToOwnFolder(merged)
	})
}

func (i *issue) add(finding *Finding) {
	// A message lists only a few names, but counts them all.
	if name := Quote(finding.who.Text); finding.who.Text != "" && finding.who.exists() && !i.named[name] {
		if i.named == nil {
			i.named = map[string]bool{}
		}
		i.named[name], i.names = true, append(i.names, name)
	}
	if file := finding.tree.Deployment.File; file != nil && (len(i.deployments) == 0 || i.deployments[len(i.deployments)-1] != Word(file.Path)) {
		i.deployments = append(i.deployments, Word(file.Path))
	}
}

func (c *check) severityOf(finding *Finding) Severity {
	if configured := c.ruleOptions[finding.rule].severity; configured != 0 {
		return configured
	}
	if slices.Contains(c.ErrorOn, finding.harm) {
		return Error
	}
	return finding.severity
}

// agreedFixes keeps a fix only where all instances in all deployments ask for the same edits, and those
// change nothing but files that belong to the linted folder alone.
func (c *check) agreedFixes(findings []*Finding, unfit map[hcl.Range]bool) map[hcl.Range]fix {
	fixes := map[hcl.Range]fix{}
	for _, next := range findings {
		switch first, seen := fixes[next.home()]; {
		case unfit[next.home()] || seen && !slices.Equal(first.edits, next.fix.edits):
			fixes[next.home()] = fix{}
		case !seen || next.fix.class == UnsafeFix:
			fixes[next.home()] = next.fix
		}
	}
	var own eval.Cache[string, bool]
	isOthers := func(name string) bool {
		return !own.Get(name, func() bool {
			return c.folder.Text.File(name) != nil && !c.folder.Shared(name) && !c.folder.HasOtherValuesInOpenTofu()
		})
	}
	maps.DeleteFunc(fixes, func(home hcl.Range, agreed fix) bool {
		return agreed.class == NoFix || slices.ContainsFunc(append(edit.Files(agreed.edits), home.Filename), isOthers)
	})
	return fixes
}

// leftToOwnFolder tells whether an issue in a local module is dropped here, because linting the module's own
// folder reports it. It also notes the fix that the issue would get there, for the message to mention.
func (c *check) leftToOwnFolder(merged *issue) bool {
	if merged.ignored || merged.frame.Parent == nil || merged.frame.Text.File(merged.at.Filename) == nil {
		return false
	}
	text := merged.frame.Text
	// Under only_new, the module's own folder may take for old what is new for this caller.
	repeats := !c.OnlyNew && isLintedInThisRun(c.folder.Path(text.Dir))
	if !c.ModulesLintedSeparately && !repeats && merged.rule.Fix == NoFix {
		return false
	}
	there := c.inOwnFolder(text, merged.rule, merged.at)
	if there == nil {
		return false
	}
	merged.fixInFolder = there.fix
	repeats = repeats && len(c.alone[text].folder.NearbyValues()) == 0 && there.describe(fullDetail, 1) == merged.describe(fullDetail, len(c.trees))
	// The module's own folder only warns of what is an error for this caller.
	return (c.ModulesLintedSeparately || repeats) && there.lead.severity >= merged.lead.severity
}
