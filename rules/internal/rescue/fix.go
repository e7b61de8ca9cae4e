package rescue

import (
	"cmp"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/keyed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// fixes holds the fixes by their anchors. One configuration serves all deployments, so they are kept with the first.
var fixes module.Memo[string, running.Fix]

// fixOf tries in turn plain moved blocks, a migration to keys by name, and a correction of the root's own blocks.
func fixOf(pass *lint.Pass, g *group, inView []*running.Survey) running.Fix {
	if !allowsBlocks(g) {
		return running.Fix{Obstacle: "required_version rules out moved blocks"}
	}
	moves, obstacle := blocksForAll(g, inView, func(deployed.Move) bool { return false })
	if obstacle == "" {
		comment, check := onReturn(g.survey, moves)
		return editable(running.Fix{Edits: []edit.Edit{edit.AppendAfter(g.anchor, comment+running.MovedBlocks(moves))}, Check: cmp.Or(check, g.check())})
	}
	migration := keyed.Migration(pass, g.survey.Cloud, g.anchor)
	if len(migration.Edits) > 0 {
		return migration
	}
	if edits := replaceWrongBlocks(g, inView); len(edits) > 0 {
		return editable(running.Fix{Edits: edits, Check: "no other state needs the old moved blocks"})
	}
	return running.Fix{Obstacle: cmp.Or(migration.Obstacle, obstacle)}
}

func editable(offered running.Fix) running.Fix {
	if !edit.AllPossible(offered.Edits) {
		return running.Fix{Obstacle: "the block cannot be edited, so add moved blocks yourself"}
	}
	return offered
}

// check is what moved blocks for the group rest on.
func (g *group) check() string {
	if slices.ContainsFunc(g.matches, (*running.Declared).ClusterUnknown) {
		return "the cluster is unchanged, " + g.survey.Assumption()
	}
	return g.survey.Assumption()
}

// onReturn warns of a block whose old address may be declared again, which Terraform then refuses. The comment
// announces that in the configuration. Where a variable decides it, the apply may have a value that tflint lacks.
func onReturn(survey *running.Survey, moves []deployed.Move) (comment, check string) {
	seen := map[*module.Declaration]bool{}
	for _, move := range moves {
		if block := survey.MayReturn(move.From); block != nil && !seen[block] {
			seen[block] = true
			comment = "# Remove after the apply: a plan fails if an old address is declared again.\n"
			if inputs := may.DependenciesOf(block.Repetition().Expr).Variables(); len(inputs) > 0 {
				check = "no deployed var." + inputs[0].Variable() + " keeps the old address"
			}
		}
	}
	return comment, check
}

// allowsBlocks tells whether required_version allows the moved blocks. They came with Terraform 1.1, and can reach
// into a downloaded module from 1.3.
func allowsBlocks(g *group) bool {
	needed := "1.1.0"
	if slices.ContainsFunc(g.matches, func(match *running.Declared) bool { return match.Instance.Declaration().Module().Text().Downloaded }) {
		needed = "1.3.0"
	}
	return g.anchor.Module().TerraformVersions().MayBeAtLeast(needed)
}

// replaceWrongBlocks drops the root's blocks for single instances that take the group's objects astray, or
// that bring something else to their addresses, and writes those that the deployments then call for.
func replaceWrongBlocks(g *group, inView []*running.Survey) []edit.Edit {
	suspects := map[string]bool{}
	for _, match := range g.matches {
		for length := range match.Address {
			suspects[match.Address[:length+1].String()] = true
		}
		for _, move := range g.survey.Rescue.Route(match.Object).Via {
			suspects[move.To.String()] = true
		}
	}
	isWrong := func(move deployed.Move) bool {
		return len(move.In) == 0 && !move.ForAnyInput() && suspects[move.To.String()]
	}
	moves, obstacle := blocksForAll(g, inView, isWrong)
	if obstacle != "" {
		return nil
	}
	var edits []edit.Edit
	for _, statement := range g.anchor.Module().Blocks("moved") {
		if move, ok := running.MoveOf(statement); ok && isWrong(move) {
			edits = append(edits, edit.RemoveBlock(statement.Instances()[0]))
		}
	}
	if len(moves) > 0 {
		edits = append(edits, edit.AppendAfter(g.anchor, running.MovedBlocks(moves)))
	}
	return edits
}
