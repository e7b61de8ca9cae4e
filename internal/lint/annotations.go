package lint

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
)

var annotationPattern = regexp.MustCompile(`tflint-ignore(-file)?: ([^\n*/#]+)`)

const wholeFile = -1

// annotations reads tflint-ignore comments from the present text. tflint records their lines once,
// so after a fix has moved lines it would let an ignored finding be fixed.
type annotations struct {
	sourceOf func(filename string) []byte
	byFile   map[string]map[annotation]bool
}

type annotation struct {
	line int
	rule string
}

func (a *annotations) in(filename string) map[annotation]bool {
	if a.byFile == nil {
		a.byFile = map[string]map[annotation]bool{}
	}
	if a.byFile[filename] == nil {
		a.byFile[filename] = annotationsIn(a.sourceOf(filename))
	}
	return a.byFile[filename]
}

// movedBy tells whether some edits may move an annotation for a rule to another line.
func (a *annotations) movedBy(edits []edit.Edit, rule string) bool {
	for _, change := range edits {
		filename, offset, moves := change.MovesLinesAfter(a.sourceOf)
		if !moves {
			continue
		}
		for found := range a.in(filename) {
			if found.rule == rule && found.line > bytes.Count(a.sourceOf(filename)[:offset], []byte("\n")) {
				return true
			}
		}
	}
	return false
}

func (a *annotations) cover(finding *Finding) bool {
	at := finding.place()
	for _, line := range []int{wholeFile, at.Start.Line - 1, at.Start.Line} {
		if found := a.in(at.Filename); found[annotation{line, finding.rule.Name}] || found[annotation{line, "all"}] {
			return true
		}
	}
	return false
}

func annotationsIn(source []byte) map[annotation]bool {
	found := map[annotation]bool{}
	if !bytes.Contains(source, []byte("tflint-ignore")) {
		return found
	}
	tokens, _ := hclsyntax.LexConfig(source, "", hcl.InitialPos)
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenComment {
			continue
		}
		for _, match := range annotationPattern.FindAllStringSubmatch(string(token.Bytes), -1) {
			line := token.Range.Start.Line
			if match[1] != "" {
				line = wholeFile
			}
			for rule := range strings.SplitSeq(match[2], ",") {
				found[annotation{line, strings.TrimSpace(rule)}] = true
			}
		}
	}
	return found
}
