package keyed

import (
	"maps"
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// rekeying works out the moved blocks of one migration from what a witness says of one deployment.
type rekeying struct {
	survey *running.Survey
	block  *module.Declaration
	own    deployed.Address

	// understood is true where the configuration shows the block's instances, and the names of all their pools.
	understood   bool
	positional   []deployed.Move // These would be right if the state agreed with the configuration.
	matches      []*running.Declared
	astray       []*deployed.Object
	withPools    map[deployed.Key]bool
	createsFirst bool // Some pool has create_before_destroy.

	rescue  *deployed.Rescue
	objects []*deployed.Object
	moves   []deployed.Move
	check   string
}

func newRekeying(survey *running.Survey, block *repeated, newKey key) *rekeying {
	tree := survey.Tree
	r := &rekeying{survey: survey, block: tree.Root().Lookup(block.Address()), own: addressOf(block.Declaration), withPools: map[deployed.Key]bool{}}
	r.positional, _ = movesOf(r.block, newKey)
	r.understood = len(r.positional) > 0
	for _, pool := range block.cloud.Resources(tree) {
		if running.Anchor(pool.Block) != r.block || pool.Declaration().Repeats() && pool.Declaration().Repetition().Empty() {
			continue
		}
		r.createsFirst = r.createsFirst || pool.Nested("lifecycle").Argument("create_before_destroy").True().Yes()
		address, exact := running.AddressOf(pool.Block)
		if r.understood = r.understood && exact && survey.Recognizes(address); exact {
			r.withPools[address[0].Key] = true
		}
	}
	r.matches = survey.MatchesUnder(r.block)
	r.astray = survey.Strays(r.matches)
	return r
}

func (r *rekeying) holds(address deployed.Address) bool { return address[:1].Unkeyed().Equal(r.own) }

// contradictsOrder tells whether the list has been edited since the deployment, where the configuration cannot name the
// pools in full, as with a random suffix. A pool's name still holds its key, so a position whose deployed pools
// all lack the key has another entry now.
func (r *rekeying) contradictsOrder() bool {
	keys, agrees := map[deployed.Key]string{}, map[deployed.Key]bool{}
	for _, move := range r.positional {
		keys[move.From[0].Key] = strings.ToLower(move.To[0].Key.Name())
	}
	for _, object := range r.survey.State.Objects {
		end, name := r.survey.Rescue.Route(object).End, strings.ToLower(r.survey.NameOf(object))
		if key, listed := keys[end[0].Key]; listed && r.holds(end) && name != "" {
			agrees[end[0].Key] = agrees[end[0].Key] || strings.Contains(name, key)
		}
	}
	return slices.Contains(slices.Collect(maps.Values(agrees)), false)
}

func underKey(address deployed.Address, key deployed.Key) deployed.Address {
	return slices.Concat(address[:1].WithKey(key), address[1:])
}

// findMoves takes each deployed instance to the key of its name.
func (r *rekeying) findMoves() obstacle {
	newKeys, oldKeys := map[deployed.Key]deployed.Key{}, map[deployed.Key]deployed.Key{}
	for _, move := range r.positional {
		newKeys[move.From[0].Key], oldKeys[move.To[0].Key] = move.To[0].Key, move.From[0].Key
	}
	// Only its pools tell which instance of a module is which.
	if len(r.withPools) < len(newKeys) && len(r.astray) > 0 {
		return otherNames
	}
	config, declaredAt := r.survey.Rescue.Config, maps.Clone(r.survey.Rescue.DeclaredAt)
	config.Declares = func(address deployed.Address) bool {
		if !r.holds(address) {
			return r.survey.Rescue.Config.Declares(address)
		}
		old, declared := oldKeys[address[0].Key]
		return declared && r.survey.Rescue.Config.Declares(underKey(address, old))
	}
	if slices.ContainsFunc(config.Moves, func(move deployed.Move) bool {
		return len(move.In) == 0 && r.holds(move.From) && config.Declares(move.From)
	}) {
		return refactored
	}
	for _, match := range r.matches {
		declaredAt[match.Object], r.objects = underKey(match.Address, newKeys[match.Address[0].Key]), append(r.objects, match.Object)
	}
	if blocked := r.keyRemoved(declaredAt, oldKeys); blocked != "" {
		return blocked
	}
	r.rescue = deployed.NewRescue(config, r.survey.State, declaredAt)
	slices.SortStableFunc(r.objects, func(a, b *deployed.Object) int { return a.Address[0].Key.Compare(b.Address[0].Key) })
	moves, cannot := r.rescue.Blocks(r.objects)
	switch {
	case cannot == deployed.MovedAlready:
		return refactored
	case cannot == deployed.StillDeclared || slices.ContainsFunc(moves, func(move deployed.Move) bool { return len(move.To) > 1 }):
		return addressFirst // A block for less than a whole instance would leave the rest of its module behind.
	case cannot != "":
		return unclearNames
	}
	r.moves = r.withUndeployed(moves)
	return ""
}

// keyRemoved gives the instances that have left the list their keys too. The plan destroys them
// either way, but the blocks then hold if an entry comes back, or if tflint lacks the real list.
func (r *rekeying) keyRemoved(declaredAt deployed.DeclaredAddresses, taken map[deployed.Key]deployed.Key) obstacle {
	settled, keyFor := map[deployed.Key]bool{}, r.keyPatterns(declaredAt)
	for _, object := range r.survey.State.Objects {
		if end := r.survey.Rescue.Route(object).End; r.holds(end) && declaredAt[object] != nil {
			settled[end[0].Key] = true
		}
	}
	hasNewEntry := len(settled) < len(r.positional)
	taken = maps.Clone(taken)
	left := map[deployed.Key]bool{}
	for _, object := range r.survey.State.Objects {
		end := r.survey.Rescue.Route(object).End
		if !r.holds(end) || settled[end[0].Key] {
			continue
		}
		key, found := keyFor(end, r.survey.NameOf(object))
		if _, declared := taken[key]; len(r.matches) == 0 || found && declared {
			return otherNames
		}
		if r.createsFirst && hasNewEntry {
			return renamedPool // One replacement would become a destroy and a create in no order.
		}
		if left[end[0].Key] = !found; found {
			declaredAt[object], r.objects = underKey(end, key), append(r.objects, object)
			settled[end[0].Key], taken[key] = true, end[0].Key
		}
	}
	if slices.Contains(slices.Collect(maps.Values(left)), true) {
		r.check = "the deployed pools that the list lacks may go"
	}
	return ""
}

// keyPatterns learns from the pools that are still declared what stands around the key in a name.
func (r *rekeying) keyPatterns(declaredAt deployed.DeclaredAddresses) func(at deployed.Address, name string) (deployed.Key, bool) {
	type pattern struct {
		before, after string
		holds         bool
	}
	patterns := map[string]pattern{}
	for _, match := range r.matches {
		var next pattern
		next.before, next.after, next.holds = strings.Cut(r.survey.NameOf(match.Object), declaredAt[match.Object][0].Key.Name())
		inside := match.Address[1:].String()
		if earlier, seen := patterns[inside]; seen && earlier != next {
			next = pattern{}
		}
		patterns[inside] = next
	}
	return func(at deployed.Address, name string) (deployed.Key, bool) {
		around := patterns[at[1:].String()]
		name, starts := strings.CutPrefix(name, around.before)
		name, ends := strings.CutSuffix(name, around.after)
		return deployed.Named(name), around.holds && starts && ends && name != ""
	}
}

// withUndeployed adds a block for each entry of which the state has no pool, where its position is free.
// Such a block does nothing, unless the entry has been deployed since the state was pulled.
func (r *rekeying) withUndeployed(moves []deployed.Move) []deployed.Move {
	used := map[string]bool{}
	for _, move := range moves {
		used[move.From.String()], used[move.To.String()] = true, true
	}
	for _, object := range r.survey.State.Objects {
		used[r.rescue.Route(object).End[:1].String()] = true
	}
	for _, move := range r.positional {
		if !used[move.From.String()] && !used[move.To.String()] && r.rescue.Admits(move) {
			moves = append(moves, move)
		}
	}
	return moves
}

// commands does for this state alone what the moved blocks would do for all. Where pools have gone
// astray, another finding has commands for them, and whoever ran both lines would mix the pools up.
func (r *rekeying) commands() string {
	if len(r.astray) > 0 || r.survey.Witness == deployed.ByCommit {
		return ""
	}
	if commands := running.CommandsFor(r.rescue, r.objects); commands != "" {
		return " Move each state." + commands
	}
	return ""
}
