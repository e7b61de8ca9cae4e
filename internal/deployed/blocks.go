package deployed

import (
	"slices"
	"sync"
)

// DeclaredAddresses says at which address the configuration declares some deployed objects. An object that is not
// listed has been removed from the configuration, or could not be recognized.
type DeclaredAddresses map[*Object]Address

// Obstacle says why moved blocks cannot take an object to its address. It completes "No autofix:".
type Obstacle string

// The obstacles.
const (
	StillDeclared Obstacle = "the old address is still declared"
	Taken         Obstacle = "another object holds the new address"
	MovedAlready  Obstacle = "a moved block already names one of the addresses"
)

// Rescue works out how to take the objects of one state to their addresses in one configuration.
type Rescue struct {
	Config Configuration
	// DeclaredAt may be filled in after NewRescue, since the routes do not depend on it.
	DeclaredAt DeclaredAddresses

	state  State
	routes map[*Object]Route
	blocks moveIndex

	// Only a rescue needs these, and most checks find nothing astray.
	branches func() map[Step]*branch
	held     func() holdings // It has the addresses both before and after the configuration's own moves.
}

// NewRescue follows the configuration's moved blocks once, for all the questions that come after.
func NewRescue(config Configuration, state State, declaredAt DeclaredAddresses) *Rescue {
	r := &Rescue{Config: config, DeclaredAt: declaredAt, state: state, routes: config.Follow(state), blocks: indexMoves(config.Moves)}
	r.branches = sync.OnceValue(r.findBranches)
	r.held = sync.OnceValue(func() holdings {
		held := holdingsOf(state)
		for _, object := range state.Objects {
			held.add(r.routes[object].End, object)
		}
		return held
	})
	return r
}

// Edited is the rescue for the configuration without some of its moved blocks, and with others added.
func (r *Rescue) Edited(isDropped func(Move) bool, added []Move) *Rescue {
	if len(added) == 0 && !slices.ContainsFunc(r.Config.Moves, isDropped) {
		return r
	}
	config := r.Config
	config.Moves = append(slices.DeleteFunc(slices.Clone(config.Moves), isDropped), added...)
	return NewRescue(config, r.state, r.DeclaredAt)
}

// Route is the way that the configuration's own moved blocks take an object.
func (r *Rescue) Route(object *Object) Route { return r.routes[object] }

// Astray tells whether Terraform will look for an object elsewhere than where it is declared.
func (r *Rescue) Astray(object *Object) bool {
	wanted, declared := r.DeclaredAt[object]
	return declared && !wanted.Equal(r.routes[object].End)
}

// Blocks is the moved blocks to add to the root, so that some objects arrive where they are declared.
// A block moves a whole module or resource where it can: that takes along the resources of other
// types, and it is right for other states too.
func (r *Rescue) Blocks(objects []*Object) ([]Move, Obstacle) {
	var added []Move
	covered, tried := map[*Object]bool{}, map[string]bool{}
	for _, object := range objects {
		if !r.Astray(object) || covered[object] {
			continue
		}
		move, along := r.widestMove(object, tried)
		if obstacle := r.obstacleTo(move); obstacle != "" {
			return nil, obstacle
		}
		for _, other := range along {
			covered[other] = true
		}
		added = append(added, move)
	}
	// The old and the new blocks are followed together, as they may bear on one another.
	after := r.Config
	after.Moves = slices.Concat(after.Moves, added)
	if !r.rescued(objects, after.Follow(r.state)) || len(indexMoves(added).to) < len(added) {
		return nil, MovedAlready
	}
	return added, ""
}

// MovesImplicitly tells whether the program that wrote the state takes some objects to their addresses by
// itself, since their calls have only gained or lost count.
func (r *Rescue) MovesImplicitly(objects []*Object) bool {
	if !r.state.ImpliesCallMoves || slices.ContainsFunc(objects, func(object *Object) bool { return len(r.routes[object].Via) > 0 }) {
		return false
	}
	moves, obstacle := r.Blocks(objects)
	return obstacle == "" && !slices.ContainsFunc(moves, func(move Move) bool { return !move.togglesCount() || r.blocks.mention(move.From) })
}

// widestMove is the block that takes an object to its address together with as much else as suits, and the other
// objects that it takes along. A destination is tried only once, since Terraform refuses two blocks that share
// one.
func (r *Rescue) widestMove(object *Object, tried map[string]bool) (Move, []*Object) {
	from, to := r.routes[object].End, r.DeclaredAt[object]
	for _, wide := range widerMoves(from, to) {
		if destination := wide.To.String(); !tried[destination] {
			tried[destination] = true
			if along, suits := r.takenAlong(wide); suits && r.obstacleTo(wide) == "" {
				return wide, along
			}
		}
	}
	return Move{From: from, To: to}, nil
}

// widerMoves lists the blocks that would take one address to another together with more, the widest first.
func widerMoves(from, to Address) []Move {
	var wider []Move
	for {
		if from.Last().Key == to.Last().Key {
			wider = append(wider, Move{From: from.WithKey(NoKey), To: to.WithKey(NoKey)})
		}
		if from.Last() != to.Last() || len(from) == 1 || len(to) == 1 {
			break
		}
		from, to = from[:len(from)-1], to[:len(to)-1]
		if move := (Move{From: from, To: to}); !move.whole() {
			wider = append(wider, move)
		}
	}
	slices.Reverse(wider)
	return wider
}

// takenAlong lists the objects that a block acts on, if it suits them all.
func (r *Rescue) takenAlong(move Move) ([]*Object, bool) {
	// A removed block protects by address, so whatever leaves that address is destroyed after all.
	if r.Config.forgetsPartOf(move.From) && !move.From.Unkeyed().Equal(move.To.Unkeyed()) {
		return nil, false
	}
	var along []*Object
	for _, object := range r.held().blocks[move.From.WithKey(NoKey).String()] {
		if end, acts := move.apply(r.routes[object].End); acts {
			wanted, declared := r.DeclaredAt[object]
			if declared && !wanted.Equal(end) || !declared && !end[:len(move.To)].IsModule() && r.Config.Declares(end) {
				return nil, false // It would land on the address of another.
			}
			along = append(along, object)
		}
	}
	return along, true
}

func (r *Rescue) obstacleTo(move Move) Obstacle {
	declares, taken := r.Config.Declares, r.held().instances[move.To.String()]
	if move.whole() {
		declares, taken = r.Config.DeclaresBlock, r.held().hasBlock(move.To)
	}
	_, leaves := find(r.blocks.from, move.From, move.whole())
	_, arrives := find(r.blocks.to, move.To, move.whole())
	_, leadsOn := find(r.blocks.from, move.To, move.whole())
	switch {
	case declares(move.From):
		return StillDeclared
	case taken:
		return Taken
	case leaves || arrives:
		return MovedAlready // Terraform refuses two blocks with one source, or one destination.
	case leadsOn:
		return MovedAlready // That block would take the object on, or back in a cycle.
	case (move.whole() || move.To.IsModule()) && r.blocks.entered[move.To.Unkeyed().String()]:
		return MovedAlready // Terraform could find no order for the two blocks.
	}
	return ""
}

// Admits tells whether one more block would be valid beside the configuration's own.
func (r *Rescue) Admits(move Move) bool { return r.obstacleTo(move) == "" }

// rescued tells whether new routes take some objects to their addresses, and no other away from its own.
func (r *Rescue) rescued(objects []*Object, routes map[*Object]Route) bool {
	arrives := func(object *Object) bool {
		wanted, declared := r.DeclaredAt[object]
		return !declared || wanted.Equal(routes[object].End)
	}
	return !slices.ContainsFunc(objects, func(object *Object) bool { return !arrives(object) }) &&
		!slices.ContainsFunc(r.state.Objects, func(object *Object) bool { return !r.Astray(object) && !arrives(object) })
}
