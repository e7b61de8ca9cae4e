package keyed

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// Migration is the rewrite of a block of the root that is keyed by position, where a witness shows which pool is
// where. It is empty for any other block.
func Migration(pass *lint.Pass, cloud *pools.Cloud, declaration *module.Declaration) running.Fix {
	if !keyedByPosition(declaration) || keyedByCaller(declaration.Repetition()) {
		return running.Fix{}
	}
	for _, block := range repeatedBlocks(pass.Tree, cloud) {
		if block.Declaration == declaration {
			planned := migrationOf(pass, block)
			if !planned.followsWitness {
				planned.Edits = nil
			}
			return planned.Fix
		}
	}
	return running.Fix{}
}

// followWitnesses works out the moves of each deployment whose witness says where the block's pools are.
func followWitnesses(inView []*running.Survey, block *repeated, newKey key) ([]*rekeying, obstacle) {
	var followed []*rekeying
	for _, survey := range inView {
		if survey.Witness == deployed.NoWitness {
			continue
		}
		r := newRekeying(survey, block, newKey)
		if !r.understood {
			if len(r.astray) > 0 || r.contradictsOrder() {
				return nil, otherNames
			}
			if r.moves = earlierMoves(survey, block, newKey); len(r.moves) > 0 {
				followed = append(followed, r)
			}
			continue
		}
		if _, cannot := survey.Rescue.Blocks(r.astray); len(r.astray) > 0 && cannot == "" {
			return nil, addressFirst
		}
		if blocked := r.findMoves(); blocked != "" {
			return nil, blocked
		}
		followed = append(followed, r)
	}
	return followed, ""
}

// earlierMoves follows the list of the compared commit. That shows the old order also where the pools' whole names
// are unknown, as with a random suffix.
func earlierMoves(survey *running.Survey, block *repeated, newKey key) []deployed.Move {
	if survey.Earlier == nil || block.Refactored() {
		return nil
	}
	earlier := survey.Earlier.Tree.Root().Lookup(block.Address())
	if earlier == nil || !earlier.Repeats() {
		return nil
	}
	moves, _ := movesOf(earlier, newKey)
	return moves
}
