package deployed

import (
	"slices"
	"strconv"
	"strings"
)

// Command makes the move in one state, from a POSIX shell.
func (m Move) Command() string {
	return "terraform state mv " + shellWord(m.From.String()) + " " + shellWord(m.To.String())
}

func shellWord(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// Commands takes some objects to where they are declared by changing this state alone. state mv
// refuses a destination that is taken, so whatever is in the way moves first: to its own address if
// it is declared, and else to one that is not, where the next apply destroys it as it would have.
// It fails where the configuration's moved blocks would undo the commands.
func (r *Rescue) Commands(objects []*Object) ([]Move, bool) {
	s := r.newShuffle()
	s.rekeyCalls(objects)
	s.settleAll(objects)
	return s.commands, r.rescued(objects, s.routesAfterwards())
}

func (r *Rescue) newShuffle() *shuffle {
	s := &shuffle{Rescue: r, now: map[*Object]Address{}, waiting: map[*Object]bool{}, modules: slices.Clone(r.state.Modules)}
	for _, object := range r.state.Objects {
		s.now[object] = object.Address
	}
	return s
}

func (s *shuffle) settleAll(objects []*Object) {
	s.holder = map[string]*Object{}
	for object, address := range s.now {
		s.holder[address.String()] = object
	}
	for _, object := range objects {
		if s.Astray(object) {
			s.settle(object)
		}
	}
}

// shuffle is a state while the commands are being made.
type shuffle struct {
	*Rescue
	holder   map[string]*Object
	now      map[*Object]Address
	modules  []Address
	waiting  map[*Object]bool // These wait for their destination to be cleared.
	spares   int
	commands []Move
}

func (s *shuffle) settle(object *Object) {
	destination := s.destination(object)
	if s.now[object].Equal(destination) {
		return
	}
	s.waiting[object] = true
	if other := s.holder[destination.String()]; other != nil {
		if s.Astray(other) && !s.waiting[other] {
			s.settle(other)
		} else {
			s.move(other, s.spareBeside(destination)) // It is not declared, or the objects form a ring.
		}
	}
	s.move(object, destination)
}

// destination is where an object has to be before the configuration's moved blocks act. A block for a whole
// module or resource does nothing once part of it has arrived, so such moves are left to the block.
func (s *shuffle) destination(object *Object) Address {
	address := s.DeclaredAt[object]
	for _, move := range slices.Backward(s.routes[object].Via) {
		if earlier, acts := move.reversed().apply(address); acts && (move.whole() || move.From.IsModule()) {
			address = earlier
		}
	}
	return address
}

func (s *shuffle) move(object *Object, to Address) {
	s.commands = append(s.commands, Move{From: s.now[object], To: to})
	delete(s.holder, s.now[object].String())
	s.holder[to.String()], s.now[object] = object, to
}

// spareBeside is an address that is free, not declared, and left alone by the moved blocks for instances.
func (s *shuffle) spareBeside(taken Address) Address {
	const tries = 1000 // With an unknown count, every index may be declared.
	for try := 0; ; try++ {
		spare := taken.WithKey(Index(len(s.state.Objects) + s.spares))
		if s.spares++; taken.Last().Key == NoKey || try > tries {
			spare = taken.WithKey(NoKey)
			spare[len(spare)-1].Name += "_old" + strconv.Itoa(s.spares)
		}
		_, moves := find(s.blocks.from, spare, false)
		if s.holder[spare.String()] == nil && !moves && (try > tries || !s.Config.Declares(spare)) {
			return spare
		}
	}
}

func (s *shuffle) routesAfterwards() map[*Object]Route {
	state := State{Modules: s.modules}
	for _, object := range s.state.Objects {
		state.Objects = append(state.Objects, &Object{Address: s.now[object]})
	}
	followed, routes := s.Config.Follow(state), map[*Object]Route{}
	for i, object := range s.state.Objects {
		routes[object] = followed[state.Objects[i]]
	}
	return routes
}
