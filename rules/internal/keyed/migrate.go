package keyed

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// obstacle says why a migration cannot be right. It completes "No autofix:".
type obstacle = deployed.Obstacle

const (
	notEditable        obstacle = "it, or a reference to it, is in JSON or has an override"
	noInstances        obstacle = "the present values do not show which pools are deployed"
	unclearNames       obstacle = "the pools' names are unknown, sensitive or not distinct"
	positionInName     obstacle = "the pools' names hold their position"
	constantName       obstacle = "the pool's name does not come from the list"
	severalParts       obstacle = "no one part of an entry gives the pool's name"
	severalClusters    obstacle = "each entry picks its cluster, so the key needs that too"
	environmentInName  obstacle = "the names hold a variable, so each deployment has its own"
	differentOrders    obstacle = "the pool order differs by deployment"
	unseenEnvironments obstacle = "the workspace or a --var picks one of several lists"
	otherUse           obstacle = "the position is used for more than picking a list's entry"
	unclearList        obstacle = "no type or value shows that the position picks from a list"
	maybeSensitive     obstacle = "the list may be sensitive, which for_each refuses"
	refactored         obstacle = "a moved, removed or import block already names it"
	oldTerraform       obstacle = "required_version rules out moved blocks; use terraform state mv"
	fixedReference     obstacle = "replace_triggered_by names one of its instances"
	shadowedLocal      obstacle = "a loop that refers to it has a variable named local"
	awkwardText        obstacle = "a comment or a heredoc is in the way"
	reusable           obstacle = "other folders may call this module; see rewrite_reusable_module"
	foreignState       obstacle = "the state may be of another deployment"
	otherNames         obstacle = "the deployed pools are not those that the list gives"
	addressFirst       obstacle = "a changed address has to be fixed first"
	renamedPool        obstacle = "apply first, or the renamed pool loses create_before_destroy"
)

// migration is the edits that key a block by name, or the reason why there are none.
type migration struct {
	running.Fix
	moved          string // It is the text of the moved blocks.
	followsWitness bool
	commands       string // They migrate one state alone, where no moved blocks suit all.
}

func withheld(reason obstacle) migration { return migration{Fix: running.Fix{Obstacle: reason}} }

// migrate rewrites a block of the root as a for_each keyed by name, so that every expression in the
// module keeps its value and every deployed pool its object.
func migrate(pass *lint.Pass, block *repeated) migration {
	block = inSomeDeployment(pass, block)
	switch {
	case !block.Editable():
		return withheld(notEditable)
	case block.Imported():
		return withheld(refactored)
	case !block.Module().TerraformVersions().MayBeAtLeast("1.1.0"):
		return withheld(oldTerraform)
	}
	newKey, blocked := chooseKey(block)
	if blocked != "" {
		return withheld(blocked)
	}
	planned := planMoves(pass, block, newKey)
	if planned.Obstacle != "" && planned.Obstacle != reusable {
		return planned
	}
	// What would keep the block from being rewritten at all is the more useful thing to hear.
	edits, blocked := rewrite(block, newKey, planned.moved)
	if blocked = cmp.Or(blocked, harmBeside(block, newKey), planned.Obstacle); blocked != "" {
		return withheld(blocked)
	}
	planned.Edits = edits
	return planned
}

// planMoves is a migration without its edits.
func planMoves(pass *lint.Pass, block *repeated, newKey key) migration {
	kind, files := pass.Tree.Deployment.Kind(), running.SurveyOfFiles(pass, block.cloud)
	// A state shows a folder of unclear kind to be a root.
	isRoot := kind == repository.Root || kind == repository.Unclear && files != nil && files.SetAside != running.NothingDeployed
	switch {
	case isRoot:
	case block.Refactored():
		return withheld(refactored)
	case pass.RewriteReusableModule:
		return migration{Fix: running.Fix{Check: "each caller adds moved blocks: one without them loses every pool"}}
	case kind == repository.Reusable || len(may.DependenciesOf(newKey.Expr).Variables()) > 0:
		return withheld(reusable)
	}
	if files != nil && (files.SetAside == running.OtherClusters || files.SetAside == running.SeveralDeployments) {
		return withheld(foreignState)
	}
	inView := running.InView(pass, block.cloud)
	followed, blocked := followWitnesses(inView, block, newKey)
	if blocked != "" {
		return withheld(blocked)
	}
	if block.Refactored() && len(followed) == 0 {
		return withheld(refactored)
	}
	moves, blocked := movesForAll(inView, followed, block, newKey)
	planned := migration{Fix: running.Fix{Obstacle: blocked}, moved: running.MovedBlocks(moves), followsWitness: len(followed) > 0}
	if !planned.followsWitness {
		planned.moved = "# These assume that the pools were deployed in this order: the next plan must show only moves.\n" + planned.moved
		planned.Check = "the pools were deployed in the list's order"
		return planned
	}
	best := slices.MaxFunc(followed, func(a, b *rekeying) int { return cmp.Compare(a.survey.Witness, b.survey.Witness) })
	if planned.Check = cmp.Or(best.check, best.survey.Assumption()); blocked != "" {
		planned.commands = best.commands()
	}
	return planned
}

// rewrite gives the edits of the block and of all that refers to it, with some moved blocks after it.
func rewrite(block *repeated, newKey key, moved string) ([]edit.Edit, obstacle) {
	body, blocked := readBody(block.Declaration, newKey)
	if blocked != "" {
		return nil, blocked
	}
	loop, blocked := newLoop(body)
	if blocked != "" {
		return nil, blocked
	}
	order := firstFree(block.cloud.Abbreviation+"_"+block.Name()+"_names", "_", block.Module().Text().HasLocal)
	references := referenceRewriter{resource: block.Declaration, order: "local." + order, counted: body.counted()}
	if blocked := references.rewriteAll(); blocked != "" {
		return nil, blocked
	}

	var appendix []string
	if references.needOrder {
		appendix = append(appendix, fmt.Sprintf("locals {\n# The pools' names by position, for what reads them that way.\n%s = %s\n}\n", order, loop.order))
	}
	if moved != "" {
		appendix = append(appendix, moved)
	}
	edits := slices.Concat(body.edits(loop), references.edits, []edit.Edit{edit.Claim(block.Syntax().Range())})
	if len(appendix) > 0 {
		edits = append(edits, edit.AppendAfter(block.Declaration, strings.Join(appendix, "\n")))
	}
	if len(references.edits) > 0 {
		edits = append(edits, edit.ClaimReferences(block.Address()))
	}
	if !edit.AllPossible(edits) {
		return nil, awkwardText
	}
	return edits, ""
}

// firstFree is the wanted name, or else that with the first number from 2 on which makes it free.
func firstFree(wanted, separator string, isTaken func(string) bool) string {
	name := wanted
	for n := 2; isTaken(name); n++ {
		name = wanted + separator + strconv.Itoa(n)
	}
	return name
}

// freeName is a loop variable's name that none of the texts in its reach uses.
func freeName(wanted string, texts ...string) string {
	return firstFree(wanted, "", func(name string) bool { return uses(strings.Join(texts, " "), name) })
}

func uses(text, name string) bool {
	tokens, _ := hclsyntax.LexExpression([]byte(text), "", hcl.InitialPos)
	for i, token := range tokens {
		if token.Type == hclsyntax.TokenIdent && string(token.Bytes) == name && (i == 0 || tokens[i-1].Type != hclsyntax.TokenDot) {
			return true
		}
	}
	return false
}
