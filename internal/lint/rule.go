// Package lint runs rules on a folder's deployments and hands their findings and fixes to tflint. It is the only
// package that talks to tflint.
package lint

import (
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// Severity is how loudly tflint reports a finding.
type Severity uint8

// The severities, from least to most.
const (
	Notice Severity = iota + 1
	Warning
	Error
)

var severityNames = map[Severity]string{Notice: "notice", Warning: "warning", Error: "error"}

func (s Severity) String() string { return severityNames[s] }

// Harm is what a pitfall does to its owner.
type Harm string

// The harms, as docs/rules/README.md explains them.
const (
	Fails      Harm = "fails"
	FailsLater Harm = "fails later"
	Replaces   Harm = "replaces"
	Drifts     Harm = "drifts"
	Surprises  Harm = "surprises"
)

var harms = []Harm{Fails, FailsLater, Replaces, Drifts, Surprises}

// UsualSeverity is an error for what fails now, and a warning for any other harm.
func (h Harm) UsualSeverity() Severity {
	if h == Fails {
		return Error
	}
	return Warning
}

// FixClass says what a fix promises. A rule's class is the union of those of its findings.
type FixClass uint8

// The classes, as docs/fixes.md explains them.
const (
	NoFix     FixClass = 0
	SafeFix   FixClass = 1
	UnsafeFix FixClass = 2
)

func (c FixClass) String() string {
	return [...]string{"none", "safe", "unsafe", "safe or unsafe"}[c]
}

// Rule is one pitfall.
type Rule struct {
	Name string
	Harm Harm
	// Severity may be left out where it is the usual one for the harm.
	Severity Severity
	Fix      FixClass
	// Optional is true for a rule that is off unless the preset is "all" or it is enabled by name.
	Optional bool
	// GivesFixCommand is true for a rule whose unsafe fix is urgent, so that its message says how to apply it alone.
	GivesFixCommand bool
	// Migrates is true for a rule that takes the option rewrite_reusable_module.
	Migrates bool
	// FailsWhileRunning is true where a pitfall that Fails does so for a deployed object too, at each plan or update.
	FailsWhileRunning bool
	// JudgesChanges is true for a rule that needs a plan, a state or a commit to tell how things were before.
	JudgesChanges bool
	// ChecksUnlistedTfvars is true for a rule whose fix an instance may Withhold. Before it offers one, it is also run
	// on the deployments in view that are not judged, for that answer alone.
	ChecksUnlistedTfvars bool
	Check                func(*Pass)
}

// Each makes a rule's Check of a function that judges one item of a list, such as one pool.
func Each[T any](list func(*module.Tree) []T, judge func(*Pass, T)) func(*Pass) {
	return func(pass *Pass) {
		for _, item := range list(pass.Tree) {
			judge(pass, item)
		}
	}
}

// shortName is the name without its resource type.
func (r Rule) shortName() string {
	for _, endOfType := range []string{"_cluster_node_pool_", "_container_node_pool_", "_cluster_"} {
		if _, short, found := strings.Cut(r.Name, endOfType); found {
			return short
		}
	}
	return r.Name
}

// Pass is one rule's look at one deployment.
type Pass struct {
	Tree *module.Tree
	// Deployments is all that are judged in this run, with Tree among them.
	Deployments []*module.Tree
	// InView is all deployments that a fix has to suit: the judged ones, the defaults, and each other nearby tfvars file.
	InView func() []*module.Tree
	// AllPreset is true under preset = "all", which asks for findings that no edit clears.
	AllPreset bool
	// RewriteReusableModule is the option of a rule that Migrates.
	RewriteReusableModule bool
	StateFiles            StateFiles

	rule     *Rule
	check    *check // It is nil where the pass is no part of what is shown.
	findings []*Finding
	unfit    map[hcl.Range]bool
}
