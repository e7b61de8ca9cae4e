package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
)

// maxFixedBytes is what tflint accepts from a plugin in one message, less room for its framing.
const maxFixedBytes = 4<<20 - 64<<10

// mayDeleteUnused tells whether the bundled rule that deletes unused declarations may run beside ours.
func (run *inspection) mayDeleteUnused() bool {
	if len(run.config.Only) > 0 {
		return slices.Contains(run.config.Only, unusedDeclarations)
	}
	configured := run.config.Rules[unusedDeclarations]
	return configured == nil || configured.Enabled
}

// report emits some issues and, under --fix, applies their fixes at once.
func (run *inspection) report(h *host, c *check, issues []*issue) error {
	if len(issues) == 0 {
		return nil
	}
	c.activity = "reporting"
	issues = slices.SortedStableFunc(slices.Values(issues), func(a, b *issue) int {
		return cmp.Or(cmp.Compare(a.at.Filename, b.at.Filename), cmp.Compare(a.at.Start.Byte, b.at.Start.Byte))
	})
	var requests []emitRequest
	var batch edit.Batch
	for _, found := range issues {
		fixable := found.fix.class == SafeFix || found.fix.class == UnsafeFix && run.allowsUnsafeFix(found.rule)
		message := found.message(len(c.trees), run.allowsUnsafeFix(found.rule))
		if fixable && run.mayDeleteUnused() && c.ignores.exposedBy(found.fix.edits, c.folder.Text) {
			fixable = false
			message += " Autofix: run `tflint --fix --only=" + found.rule.Name + "`, which keeps an ignored declaration below."
		}
		if fixable && run.config.Fix && !batch.Add(found.fix.edits) {
			continue // tflint's next pass finds it again, in the fixed text.
		}
		if c.folder.ShowsSecret(found.at) {
			// There is no other place, as in a .tf.json file of one line. tflint prints no source for an empty range.
			found.at.End = found.at.Start
		}
		requests = append(requests, newEmitRequest(found, message, fixable))
	}
	h.emit(requests)
	return rewrite(fixerOf(h.runner), batch.Apply(c.folder.Source), c.folder.Source)
}

// rewrite hands the fixed files to tflint, unless they are too large for it.
func rewrite(fixer tflint.Fixer, changed map[string][]byte, sourceOf func(string) []byte) error {
	total := 0
	for _, content := range changed {
		total += len(content)
	}
	if total > maxFixedBytes/2 { // Formatting, which the SDK does next, may add to it.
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
