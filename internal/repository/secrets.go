package repository

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// ShowsSecret tells whether a sensitive value is written on the lines of a range. tflint prints those lines whole
// below a finding, and a JSON file may have only one.
func (f *Folder) ShowsSecret(at hcl.Range) bool {
	sharesLine := func(other hcl.Range) bool {
		return other.Filename == at.Filename && other.Start.Line <= at.End.Line && at.Start.Line <= other.End.Line
	}
	if file := f.valuesFiles[at.Filename]; file != nil {
		assignments, _ := file.assignments()
		for variable, written := range assignments {
			if sharesLine(written.SrcRange) && f.Text.Variable(variable).Secret {
				return true
			}
		}
	}
	for _, text := range f.modules {
		// Only in JSON can a variable's default share a line with anything else.
		if file := text.File(at.Filename); file != nil && file.JSON && slices.ContainsFunc(text.Blocks("variable"), func(block *tfsyntax.Block) bool {
			return tfsyntax.IsSecret(block) && block.Argument("default") != nil && sharesLine(block.Argument("default").SrcRange)
		}) {
			return true
		}
	}
	return bytes.Contains(wholeLines(f.Source(at.Filename), at), []byte(`sensitive("`))
}

func wholeLines(source []byte, at hcl.Range) []byte {
	if at.End.Byte > len(source) {
		return nil
	}
	rest, _, _ := bytes.Cut(source[at.End.Byte:], []byte("\n"))
	return source[bytes.LastIndexByte(source[:at.Start.Byte], '\n')+1 : at.End.Byte+len(rest)]
}
