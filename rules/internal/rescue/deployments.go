package rescue

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

const (
	otherDeployment deployed.Obstacle = "another deployment may need other moved blocks"
	otherCallers    deployed.Obstacle = "each caller of this module needs its own moved blocks"
)

// blocksForAll is the moved blocks that rescue the group's resource or call in every deployment in view, once some
// of the root's own blocks are dropped. A moved block acts on every state, so none may harm another deployment.
func blocksForAll(g *group, inView []*running.Survey, isDropped func(deployed.Move) bool) ([]deployed.Move, deployed.Obstacle) {
	rescue, objects := g.concernedIn(g.survey, nil)
	added, obstacle := rescue.Edited(isDropped, nil).Blocks(objects)
	if obstacle != "" {
		return nil, obstacle
	}
	others := slices.DeleteFunc(slices.Clone(inView), func(other *running.Survey) bool { return other.Tree == g.survey.Tree })
	for _, other := range others {
		rescue, objects := g.concernedIn(other, added)
		more, obstacle := rescue.Edited(isDropped, added).Blocks(objects)
		if added = append(added, more...); obstacle != "" {
			return nil, otherDeployment
		}
	}
	if g.survey.Tree.Deployment.Kind() == repository.Reusable && slices.ContainsFunc(added, pairsKeys) {
		return nil, otherCallers
	}
	for _, survey := range inView {
		rescue, objects := g.concernedIn(survey, added)
		if slices.ContainsFunc(objects, rescue.Edited(isDropped, added).Astray) || g.contradicts(survey, added) {
			return nil, otherDeployment
		}
	}
	return added, ""
}

func pairsKeys(move deployed.Move) bool { return !move.ForAnyInput() }

// concernedIn is the part of a deployment that the group's fix can bear on, given its blocks so far. The objects have
// to be at their addresses afterwards: they are all in that part but those that are astray in another resource or call.
func (g *group) concernedIn(survey *running.Survey, added []deployed.Move) (*deployed.Rescue, []*deployed.Object) {
	var addresses []deployed.Address
	var objects []*deployed.Object
	for _, move := range added {
		addresses = append(addresses, move.From)
	}
	for _, match := range g.matches {
		addresses = append(addresses, match.Address, match.Object.Address)
	}
	for _, match := range survey.MatchesUnder(g.anchor) {
		addresses, objects = append(addresses, match.Object.Address), append(objects, match.Object)
	}
	rescue, nearby := survey.Rescue.Around(addresses)
	return rescue, append(objects, slices.DeleteFunc(slices.Clone(nearby), rescue.Astray)...)
}

// contradicts tells whether a deployment's configuration speaks against some blocks. Where no witness shows what it
// has deployed, it has to list the pools as the group's deployment does.
func (g *group) contradicts(other *running.Survey, moves []deployed.Move) bool {
	compared := map[*module.Declaration]bool{}
	return slices.ContainsFunc(moves, func(move deployed.Move) bool {
		switch {
		case other.HasInstance(move.From).Yes():
			return true // Terraform refuses such a block.
		case other.Witness != deployed.NoWitness:
			return false
		case !pairsKeys(move):
			return g.survey.HasNewResourceBeside(move.To) // The other deployment's pool may have become that one.
		}
		for length := range move.To {
			own, theirs := g.survey.BlockAt(move.To[:length+1]), other.BlockAt(move.To[:length+1])
			if own == nil || theirs == nil || !theirs.Instances()[0].Certain() {
				return false
			}
			if other.HasInstance(move.To[:length+1]).No() || own.Repeats() && !compared[own] && !slices.Equal(g.namesByPosition(own), g.namesByPosition(theirs)) {
				return true
			}
			compared[own] = true
		}
		return false
	})
}

// namesByPosition gives, for each entry of the lists that a block is repeated over, the texts in it that are part of
// a name in the group. A for_each hides the order of such a list, and the old addresses may rest on it.
func (g *group) namesByPosition(block *module.Declaration) []string {
	var positions []string
	may.Resolve(block.Repetition().Expr).Walk(func(part module.Expr) bool {
		list := part.Evaluate()
		if !list.Ordered() {
			return true
		}
		entries, _ := list.Items()
		for _, entry := range entries {
			var names []string
			for _, value := range cty.DeepValues(eval.Raw(entry)) {
				if text, _ := eval.ValueOf(value).Text(); value.Type() == cty.String && g.hasNameWith(text) {
					names = append(names, text)
				}
			}
			positions = append(positions, strings.Join(names, " "))
		}
		return false
	})
	return positions
}

func (g *group) hasNameWith(text string) bool {
	return slices.ContainsFunc(g.matches, func(match *running.Declared) bool { return strings.Contains(g.survey.NameOf(match.Object), text) })
}
