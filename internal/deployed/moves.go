package deployed

import (
	"slices"
	"sync"
)

// Move is a moved block. Where neither end has a key at its last step, it moves all instances of a
// resource or a call, and each keeps its key.
type Move struct {
	In       Address // It is the module that has the block, without keys, and is empty for the root.
	From, To Address // Both start from that module.
}

func (m Move) whole() bool { return m.From.Last().Key == NoKey && m.To.Last().Key == NoKey }

// ForAnyInput tells whether the block only follows a new name or place in the configuration. Such a block
// is right in every state, since it pairs no keys that the inputs decide.
func (m Move) ForAnyInput() bool {
	shared := 0
	for shared < min(len(m.From), len(m.To)) && m.From[shared] == m.To[shared] {
		shared++
	}
	from, to := m.From[shared:], m.To[shared:]
	return from.Equal(from.Unkeyed()) && to.Equal(to.Unkeyed())
}

// togglesCount tells whether the block only follows a module call that has gained or lost its count.
func (m Move) togglesCount() bool {
	plain, counted := m.From.WithKey(NoKey), m.From.WithKey(Index(0))
	return m.From.IsModule() && (m.From.Equal(plain) && m.To.Equal(counted) || m.From.Equal(counted) && m.To.Equal(plain))
}

func (m Move) reversed() Move { return Move{In: m.In, From: m.To, To: m.From} }

// apply is where the block takes an address, if it acts on it.
func (m Move) apply(address Address) (Address, bool) {
	start, end := len(m.In), len(m.In)+len(m.From)
	if end > len(address) || !address[:start].Unkeyed().Equal(m.In) {
		return nil, false
	}
	from, to := m.From, m.To
	if m.whole() {
		key := address[end-1].Key
		from, to = from.WithKey(key), to.WithKey(key)
	}
	if !address[start:end].Equal(from) {
		return nil, false
	}
	return slices.Concat(address[:start], to, address[end:]), true
}

// Configuration is what the logic of addresses has to know of a configuration.
type Configuration struct {
	Moves []Move
	// Forgotten lists, without keys, what removed blocks may drop from the state without destroying it.
	Forgotten []Address
	// Declares tells whether an instance of a resource or of a module call may be declared.
	Declares func(Address) bool
	// DeclaresBlock tells whether a resource or a call may be declared, with any instances or none.
	// The key at the end of the address does not count.
	DeclaresBlock func(Address) bool
}

// Forgets tells whether a removed block covers an address.
func (c Configuration) Forgets(address Address) bool {
	return slices.ContainsFunc(c.Forgotten, address.within)
}

// forgetsPartOf tells whether a removed block names something inside a module.
func (c Configuration) forgetsPartOf(module Address) bool {
	return slices.ContainsFunc(c.Forgotten, func(forgotten Address) bool { return forgotten.within(module) })
}

// Route is the way that an object takes before Terraform compares it with the configuration.
type Route struct {
	End Address
	Via []Move // These moved blocks act on the object, in order.
}

// Follow applies the moved blocks to a state as Terraform does, with the moves to and from [0] that
// it implies when count is added or removed.
func (c Configuration) Follow(state State) map[*Object]Route {
	blocks, held := indexMoves(c.Moves), sync.OnceValue(func() holdings { return holdingsOf(state) })
	routes := make(map[*Object]Route, len(state.Objects))
	for _, object := range state.Objects {
		route := Route{End: object.Address}
		for range c.Moves { // Terraform refuses a cycle, so no route is longer.
			move, next, found := blocks.next(route.End)
			if !found || held().block(move, route.End, next) {
				break
			}
			route = Route{End: next, Via: append(route.Via, move)}
		}
		if implied, found := c.impliedMove(object.Address); found && len(route.Via) == 0 && !blocks.mention(implied) && !held().instances[implied.String()] {
			route.End = implied
		}
		routes[object] = route
	}
	return routes
}

// impliedMove is where Terraform takes a resource by itself, to or from [0], when it has gained or lost its count.
func (c Configuration) impliedMove(address Address) (Address, bool) {
	var other Address
	switch address.Last().Key {
	case NoKey:
		other = address.WithKey(Index(0))
	case Index(0):
		other = address.WithKey(NoKey)
	default:
		return nil, false
	}
	return other, !c.Declares(address) && c.Declares(other)
}

// end is one end of a moved block, as a key of a map.
type end struct {
	in, address string
	whole       bool
}

// moveIndex finds the blocks that bear on an address without a look at all of them.
type moveIndex struct {
	from, to  map[end]Move
	resources map[string]bool // A block names these, which are without keys.
	entered   map[string]bool // A block moves something from outside into these resources and calls, also without keys.
}

func indexMoves(moves []Move) moveIndex {
	index := moveIndex{from: map[end]Move{}, to: map[end]Move{}, resources: map[string]bool{}, entered: map[string]bool{}}
	for _, move := range moves {
		index.from[end{move.In.String(), move.From.String(), move.whole()}] = move
		index.to[end{move.In.String(), move.To.String(), move.whole()}] = move
		from, to := slices.Concat(move.In, move.From).Unkeyed(), slices.Concat(move.In, move.To).Unkeyed()
		index.resources[from.String()], index.resources[to.String()] = true, true
		for ; len(to) > 0 && !to.Equal(from[:min(len(from), len(to))]); to = to[:len(to)-1] {
			index.entered[to.String()] = true
		}
	}
	return index
}

func (x moveIndex) mention(resource Address) bool { return x.resources[resource.Unkeyed().String()] }

// next is the block that acts first on an address. Terraform moves what is inside a resource or a
// module before it moves the whole.
func (x moveIndex) next(address Address) (Move, Address, bool) {
	for length := len(address); length > 0; length-- {
		for _, whole := range []bool{false, true} {
			if move, found := find(x.from, address[:length], whole); found {
				next, _ := move.apply(address)
				return move, next, true
			}
		}
	}
	return Move{}, nil, false
}

// find looks for a block with this end, in the root and in each module on the way.
func find(ends map[end]Move, address Address, whole bool) (Move, bool) {
	if whole {
		address = address.WithKey(NoKey)
	}
	for start := range address {
		if move, found := ends[end{address[:start].Unkeyed().String(), address[start:].String(), whole}]; found {
			return move, true
		}
	}
	return Move{}, false
}

// holdings is the addresses at which a state has something.
type holdings struct {
	instances map[string]bool      // These are the instances of resources and modules.
	blocks    map[string][]*Object // These are the same without their last key, each with the objects that arrive in it.
}

func holdingsOf(state State) holdings {
	held := holdings{instances: map[string]bool{}, blocks: map[string][]*Object{}}
	for _, object := range state.Objects {
		held.add(object.Address)
	}
	for _, module := range state.Modules {
		held.add(module)
	}
	return held
}

func (h holdings) add(address Address, arriving ...*Object) {
	for ; len(address) > 0; address = address[:len(address)-1] {
		block := address.WithKey(NoKey).String()
		h.instances[address.String()], h.blocks[block] = true, append(h.blocks[block], arriving...)
	}
}

func (h holdings) hasBlock(address Address) bool {
	_, held := h.blocks[address.WithKey(NoKey).String()]
	return held
}

// block tells whether a move's destination is taken. Terraform then warns, and leaves the object.
func (h holdings) block(move Move, from, to Address) bool {
	inside := len(from) - len(move.In) - len(move.From)
	destination := to[:len(to)-inside]
	if move.whole() && !destination.IsModule() {
		return h.hasBlock(destination)
	}
	return h.instances[destination.String()]
}
