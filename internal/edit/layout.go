package edit

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const dependsOn = "depends_on"

// Authors keep these at the end of a resource.
var trailing = []string{dependsOn, "lifecycle", "timeouts", "provisioner"}

func lastLeadingArgument(body *hclsyntax.Body) (last span) {
	for name, attribute := range body.Attributes {
		at := spanOf(attribute.SrcRange)
		leads := len(body.Blocks) == 0 || at.start < body.Blocks[0].Range().Start.Byte
		if leads && at.start > last.start && !slices.Contains(trailing, name) {
			last = at
		}
	}
	return last
}

func lastSetting(body *hclsyntax.Body) span {
	last := lastLeadingArgument(body)
	for _, block := range body.Blocks {
		if !slices.Contains(trailing, block.Type) {
			last = spanOf(block.Range())
		}
	}
	return last
}

// splice puts text in the place of a range of a file's bytes, which may be empty.
type splice struct {
	start, end int
	text       string
}

func insertion(offset int, text string) splice { return splice{offset, offset, text} }

var annotation = regexp.MustCompile(`tflint-ignore: [^\r\n*/#]+`)

// additions writes new arguments and blocks into a block.
func additions(source []byte, block *hclsyntax.Block, edits []Edit) []splice {
	opening, closing := spanOf(block.OpenBraceRange), spanOf(block.CloseBraceRange)
	oneLine := !gapAfter(source, opening.end, closing.start).newline
	empty := len(block.Body.Attributes)+len(block.Body.Blocks) == 0

	var splices []splice
	if oneLine {
		splices = append(splices, insertion(opening.end, "\n"+carriedAnnotations(source, opening)))
		if !empty {
			splices = append(splices, insertion(closing.start, "\n"))
		}
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return int(a.kind) - int(b.kind) })
	for _, addition := range edits {
		text := addition.text + "\n"
		if !empty && (addition.kind == addBlock || addition.name == dependsOn) {
			text = "\n" + text
		}
		offset := closing.start
		if after := addition.after; after.file != "" && !oneLine {
			// An annotation at the end of a line also covers the next one, which has to stay next.
			if end := lineEnd(source, after.end); !annotation.Match(source[after.end:end]) {
				offset = end
			}
		}
		splices = append(splices, insertion(offset, text))
	}
	return splices
}

// carriedAnnotations repeats the annotations of a one-line block for its argument, which is about
// to move out of their reach.
func carriedAnnotations(source []byte, opening span) string {
	start := lineStart(source, max(lineStart(source, opening.start)-1, 0))
	end := opening.end + max(bytes.IndexByte(source[opening.end:], '\n'), 0)
	var names []string
	for _, found := range annotation.FindAll(source[start:end], -1) {
		names = append(names, strings.TrimSpace(strings.TrimPrefix(string(found), "tflint-ignore:")))
	}
	if len(names) == 0 {
		return ""
	}
	return "# tflint-ignore: " + strings.Join(names, ", ") + "\n"
}

// appended writes new items at the end of a list or a map, in its style.
func appended(source []byte, list hclsyntax.Expression, items []string) []splice {
	whole := spanOf(list.Range())
	last, closing, separator, isMap := whole.start+1, whole.end-1, ",", false
	switch list := list.(type) {
	case *hclsyntax.TupleConsExpr:
		if count := len(list.Exprs); count > 0 {
			last = list.Exprs[count-1].Range().End.Byte
		}
	case *hclsyntax.ObjectConsExpr:
		isMap = true
		if count := len(list.Items); count > 0 {
			last = list.Items[count-1].ValueExpr.Range().End.Byte
		}
	}
	empty, gap := last == whole.start+1, gapAfter(source, last, closing)
	if !gap.newline {
		text := strings.Join(items, ", ")
		if !empty {
			text = ", " + text
		}
		return []splice{insertion(last, text)}
	}
	var splices []splice
	switch {
	case gap.comma:
	case isMap:
		separator = ""
	case endsInHeredoc(source[whole.start:closing]):
		splices = append(splices, insertion(closing, separator)) // A heredoc's marker has to end the line.
	case !empty:
		splices = append(splices, insertion(last, separator))
	}
	return append(splices, insertion(closing, strings.Join(items, separator+"\n")+separator+"\n"))
}
