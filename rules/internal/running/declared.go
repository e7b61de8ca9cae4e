package running

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// instanceKeys is the instances of a resource or a call.
type instanceKeys struct {
	known     bool
	instances map[deployed.Key]*module.Block
	called    map[deployed.Key]*module.Module
}

// KeyOf is the key of a top-level instance.
func KeyOf(instance *module.Block) deployed.Key {
	key, _ := deployed.KeyOf(eval.Raw(instance.Key()))
	return key
}

func (s *Survey) keysOf(block *module.Declaration) instanceKeys {
	return s.keys.Get(block, func() instanceKeys {
		keys := instanceKeys{known: true, instances: map[deployed.Key]*module.Block{}, called: map[deployed.Key]*module.Module{}}
		if block.Repetition().Empty() {
			return keys
		}
		for _, instance := range block.Instances() {
			_, exact := AddressOf(instance)
			keys.known, keys.instances[KeyOf(instance)] = keys.known && exact, instance
		}
		if block.Is(deployed.ModuleType) {
			for _, called := range block.Called() {
				keys.called[KeyOf(called.CallInstance())] = called
			}
		}
		return keys
	})
}

// blockAt is the declaration at the end of an address, whatever the key there. Without one, it tells
// whether there may be one out of sight.
func (s *Survey) blockAt(address deployed.Address) (block *module.Declaration, mayExist bool) {
	m := s.Tree.Root()
	for i, step := range address {
		if block = m.Lookup(step.Type + "." + step.Name); block == nil {
			return nil, m.Text().Broken()
		}
		if i < len(address)-1 {
			keys := s.keysOf(block)
			if m = keys.called[step.Key]; m == nil || !keys.known {
				return nil, !keys.known || keys.instances[step.Key] != nil
			}
		}
	}
	return block, true
}

func (s *Survey) declaresBlock(address deployed.Address) bool {
	_, mayExist := s.blockAt(address)
	return mayExist
}

// BlockAt is the declaration at the end of an address, or nil where none is in sight.
func (s *Survey) BlockAt(address deployed.Address) *module.Declaration {
	block, _ := s.blockAt(address)
	return block
}

// HasInstance tells whether the configuration declares an instance of a resource or a call.
func (s *Survey) HasInstance(address deployed.Address) module.Answer {
	block, mayExist := s.blockAt(address)
	switch {
	case !mayExist:
		return module.No
	case block == nil || !s.keysOf(block).known:
		return module.Unknown
	}
	return module.Known(s.keysOf(block).instances[address.Last().Key] != nil)
}

func (s *Survey) declares(address deployed.Address) bool { return !s.HasInstance(address).No() }

// HasNewResourceBeside tells whether a resource of the same type as the one at an address, and other than that, has
// no deployed object at all.
func (s *Survey) HasNewResourceBeside(address deployed.Address) bool {
	own := s.BlockAt(address)
	return slices.ContainsFunc(s.undeployed(), func(block *module.Declaration) bool { return block != own && block.Is(address.Last().Type) })
}

// findUndeployed lists the pool and cluster resources that have no deployed object.
func (s *Survey) findUndeployed() []*module.Declaration {
	hasObject := map[*module.Declaration]bool{}
	for _, match := range s.Matches {
		hasObject[match.Instance.Declaration()] = true
	}
	for _, object := range s.State.Objects {
		hasObject[s.BlockAt(s.Rescue.Route(object).End)] = true
	}
	return slices.DeleteFunc(s.Cloud.Declarations(s.Tree), func(block *module.Declaration) bool { return hasObject[block] })
}

// MayReturn is the resource or the call of the configuration in which an address could be declared again, by a
// further entry or a switch. It is nil where there is none.
func (s *Survey) MayReturn(address deployed.Address) *module.Declaration {
	for length := range address {
		block, _ := s.blockAt(address[:length+1])
		if block == nil {
			return nil
		}
		if key := address[length].Key; s.keysOf(block).instances[key] == nil {
			if key == deployed.NoKey || !takesKey(block, key) {
				return nil
			}
			return block
		}
	}
	return nil
}

// takesKey tells whether a key is of the kind that a block's instances have.
func takesKey(block *module.Declaration, key deployed.Key) bool {
	return block.Repeats() == (key != deployed.NoKey) && (block.Repetition().Name() == "count") == key.IsIndex()
}

// Anchor is the root's block that declares an instance: its own resource, or the call above it.
func Anchor(instance *module.Block) *module.Declaration {
	block := instance.Declaration()
	for !block.Module().IsRoot() {
		block = block.Module().Call()
	}
	return block
}

// Nearest is the instance that stands for a planned address. The present inputs need not declare that address,
// since a plan is often made with values that tflint is not given. There is none where the key is of the
// other kind, which shows that the configuration has changed since.
func (s *Survey) Nearest(address deployed.Address) (instance *module.Block, exact bool) {
	m, exact := s.Tree.Root(), true
	for _, step := range address {
		block := m.Lookup(step.Type + "." + step.Name)
		if block == nil {
			return nil, false
		}
		keys := s.keysOf(block)
		if instance, m = keys.instances[step.Key], keys.called[step.Key]; instance == nil || !keys.known {
			if !takesKey(block, step.Key) {
				return nil, false
			}
			if instance, exact = block.Instances()[0], false; block.Is(deployed.ModuleType) && block.Loads() {
				m = block.Called()[0]
			}
		}
		if m == nil {
			return instance, exact && step.Type != deployed.ModuleType
		}
	}
	return instance, exact
}
