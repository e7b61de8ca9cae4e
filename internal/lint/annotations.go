package lint

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

var (
	annotationPattern     = regexp.MustCompile(`tflint-ignore(-file)?: ([^\n*/#]+)`)
	jsonAnnotationPattern = regexp.MustCompile(`"//"\s*:\s*"tflint-ignore(-file): ([^"*/#]+)`)
)

const wholeFile = -1

// annotations reads tflint-ignore comments from the present text. tflint reads them only in the root's
// .tf files, and records their lines once, so after a fix has moved lines it would let an ignored
// finding be fixed.
type annotations struct {
	sourceOf func(filename string) []byte
	byFile   eval.Cache[string, map[annotation]bool]
}

type annotation struct {
	line int
	rule string
}

func (a *annotations) in(filename string) map[annotation]bool {
	return a.byFile.Get(filename, func() map[annotation]bool { return annotationsIn(filename, a.sourceOf(filename)) })
}

// covering is one of some places at which a comment silences a rule.
func (a *annotations) covering(rule string, places []hcl.Range) (hcl.Range, bool) {
	for _, at := range places {
		found := a.in(at.Filename)
		for _, line := range []int{wholeFile, at.Start.Line - 1, at.Start.Line} {
			if len(found) > 0 && (found[annotation{line, rule}] || found[annotation{line, "all"}]) {
				return at, true
			}
		}
	}
	return hcl.Range{}, false
}

// unusedDeclarations is the bundled rule whose fix deletes variables, locals, data sources and provider
// aliases. It goes by tflint's first record of annotations, and so disregards one that a fix has moved.
const unusedDeclarations = "terraform_unused_declarations"

// exposedBy tells whether some edits may move a declaration away from the comment that protects it.
func (a *annotations) exposedBy(edits []edit.Edit, text *tfsyntax.Module) bool {
	for _, change := range edits {
		filename, offset, moves := change.MovesLinesAfter(a.sourceOf)
		if found := a.in(filename); !moves || len(found) == 0 || found[annotation{wholeFile, unusedDeclarations}] || found[annotation{wholeFile, "all"}] {
			continue
		}
		below := slices.DeleteFunc(deletable(text), func(at hcl.Range) bool { return at.Filename != filename || at.Start.Byte < offset })
		if _, protected := a.covering(unusedDeclarations, below); protected {
			return true
		}
	}
	return false
}

// deletable lists the declarations that the bundled rule may find unused.
func deletable(text *tfsyntax.Module) []hcl.Range {
	var places []hcl.Range
	for _, kind := range []string{"variable", "data", "provider", "locals"} {
		for _, block := range text.Blocks(kind) {
			if kind != "locals" {
				places = append(places, block.Syntax.DefRange())
				continue
			}
			for _, local := range block.Syntax.Body.Attributes {
				places = append(places, local.SrcRange)
			}
		}
	}
	return places
}

func annotationsIn(filename string, source []byte) map[annotation]bool {
	found := map[annotation]bool{}
	add := func(matches [][]string, line int) {
		for _, match := range matches {
			at := line
			if match[1] != "" {
				if line > 1 {
					continue // As in tflint, a comment for the whole file has to open it.
				}
				at = wholeFile
			}
			for rule := range strings.SplitSeq(match[2], ",") {
				found[annotation{at, strings.TrimSpace(rule)}] = true
			}
		}
	}
	switch {
	case !bytes.Contains(source, []byte("tflint-ignore")):
	case strings.HasSuffix(filename, ".json"):
		add(jsonAnnotationPattern.FindAllStringSubmatch(string(source), 1), wholeFile)
	default:
		for line, comment := range commentsInHCL(source) {
			add(annotationPattern.FindAllStringSubmatch(comment, -1), line)
		}
	}
	return found
}

// commentsInHCL gives the comments that start on each line.
func commentsInHCL(source []byte) map[int]string {
	comments := map[int]string{}
	tokens, _ := hclsyntax.LexConfig(source, "", hcl.InitialPos)
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			comments[token.Range.Start.Line] += string(token.Bytes)
		}
	}
	return comments
}
