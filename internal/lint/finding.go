package lint

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// Subject is an argument or a block that a finding is about.
type Subject interface {
	Place() hcl.Range
	Causes() []module.Input
}

// Finding is one pitfall at one place.
type Finding struct {
	rule     *Rule
	severity Severity
	message  string
	subjects []Subject // the place, then further causes
	fix      fix
	byHand   string
}

type fix struct {
	class FixClass
	edits []edit.Edit
	check string // what the user has to make sure of before an unsafe fix
}

// Report records a finding. The message is one line that names the block, and says what will happen
// and what to do. Users' text goes into it through Quote.
func (p *Pass) Report(at Subject, format string, args ...any) *Finding {
	finding := &Finding{rule: p.rule, severity: p.rule.Severity, message: fmt.Sprintf(format, args...), subjects: []Subject{at}}
	p.findings = append(p.findings, finding)
	return finding
}

// Withhold records that an instance has no finding at a place, and that the fix for the other
// instances would harm it.
func (p *Pass) Withhold(at Subject) {
	if p.unfit == nil {
		p.unfit = map[hcl.Range]bool{}
	}
	p.unfit[at.Place()] = true
}

const longestQuote = 80

// Quote makes users' text fit for a message: in quotes, on one line and short.
func Quote(text string) string {
	if characters := []rune(text); len(characters) > longestQuote {
		text = string(characters[:longestQuote]) + "…"
	}
	return strconv.Quote(text)
}

// Because names what else brings the pitfall about. In a called module, the finding is shown at the
// caller's argument behind its place, or else behind one of these.
func (f *Finding) Because(causes ...Subject) *Finding {
	f.subjects = append(f.subjects, causes...)
	return f
}

// As makes this finding less severe than its rule.
func (f *Finding) As(severity Severity) *Finding {
	f.severity = severity
	return f
}

// Safe offers a fix after which the plan holds no new change, and no input has stopped working.
// The edits have to suit every instance of the block with any inputs, the silent ones too.
func (f *Finding) Safe(edits ...edit.Edit) *Finding {
	return f.offer(fix{class: SafeFix, edits: edits})
}

// Unsafe offers a fix that destroys nothing as long as something holds that the text cannot show.
// check completes the sentence "Check that ...".
func (f *Finding) Unsafe(check string, edits ...edit.Edit) *Finding {
	return f.offer(fix{class: UnsafeFix, edits: edits, check: check})
}

// SafeIf offers a fix that is safe under a condition, and unsafe otherwise.
func (f *Finding) SafeIf(safe bool, check string, edits ...edit.Edit) *Finding {
	if safe {
		return f.Safe(edits...)
	}
	return f.Unsafe(check, edits...)
}

// ByHand adds a sentence for where the finding ends up without a fix.
func (f *Finding) ByHand(advice string) *Finding {
	f.byHand = advice
	return f
}

func (f *Finding) offer(offered fix) *Finding {
	if f.rule.Fix&offered.class == 0 {
		panic("the rule does not declare a fix that is " + offered.class.String())
	}
	if edit.AllPossible(offered.edits) {
		f.fix = offered
	}
	return f
}

func (f *Finding) place() hcl.Range { return f.subjects[0].Place() }

// text is the message, with what the user needs to know about its fix.
func (f *Finding) text(unsafeFixes bool) string {
	switch {
	case f.fix.class == UnsafeFix && unsafeFixes:
		return f.message + " The fix is unsafe: check that " + f.fix.check + "."
	case f.fix.class == UnsafeFix:
		return f.message + " With unsafe_fixes = true, --fix does this; check that " + f.fix.check + "."
	case f.fix.class == NoFix && f.byHand != "":
		return f.message + " " + f.byHand
	}
	return f.message
}

// mergeByPlace leaves one finding for each place, however many instances share it: the first of
// the most severe. A fix stays only where all instances ask for the same edits.
func (p *Pass) mergeByPlace() []*Finding {
	var merged []*Finding
	byPlace := map[hcl.Range]*Finding{}
	for _, next := range p.findings {
		if p.unfit[next.place()] {
			next.fix = fix{}
		}
		first := byPlace[next.place()]
		if first == nil {
			byPlace[next.place()] = next
			merged = append(merged, next)
			continue
		}
		if next.severity > first.severity {
			first.severity, first.message = next.severity, next.message
		}
		if !slices.Equal(first.fix.edits, next.fix.edits) {
			first.fix = fix{}
		} else if next.fix.class == UnsafeFix {
			first.fix = next.fix
		}
	}
	return merged
}
