package running

import (
	"slices"
	"strconv"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// holdsAll tells whether a finding's pool or cluster is running with the values that it rests on. Those
// of its grounds that lie in other kinds of resource count as changed, since the state keeps none of them.
func (s *Survey) holdsAll(grounds []module.Subject) bool {
	return s != nil && !slices.ContainsFunc(grounds, func(ground module.Subject) bool {
		switch ground := ground.(type) {
		case module.Argument:
			values, running := s.Running(ground.Block())
			return !running || !ground.Ignored() && !s.holdsArgument(ground, values.At(ground.Name()))
		case *module.Block:
			return !s.holdsBlock(ground)
		case pools.Pool:
			return !s.holdsBlock(ground.Block)
		}
		return true
	})
}

// holdsArgument tells whether the deployed object has an argument's value. A pool's reference to its cluster
// counts as held, since the pool was matched by that.
func (s *Survey) holdsArgument(argument module.Argument, value module.Value) bool {
	return argument.Name() == s.Cloud.ClusterArgument || argument.Null() && s.Cloud.Computed(argument.Block(), argument.Name()) || Agrees(argument.Value, value)
}

func (s *Survey) holdsBlock(block *module.Block) bool {
	values, running := s.Running(block)
	switch {
	case !running || block.Parent() == nil:
		return running
	case !block.Exists().Yes():
		return block.Exists().No() && (values.Unset() || s.Cloud.Computed(block.Parent(), block.Type()))
	}
	return !values.Unset() && !slices.ContainsFunc(block.ArgumentNames(), func(name string) bool {
		argument := block.Argument(name)
		return !argument.Null() && !argument.Ignored() && !Agrees(argument.Value, values.At(name))
	})
}

// CheckFixAgainstState withholds an unsafe fix where the deployed values of a pool contradict what it assumes.
// A state never makes a fix safe, since the same configuration may serve other states.
func CheckFixAgainstState(pass *lint.Pass, finding *lint.Finding, pool pools.Pool, contradicts func(module.Value) bool) {
	if object := SurveyOf(pass, pool.Cloud).objectOf(pool.Block); object != nil && contradicts(within(object.Values(), pool.Block)) {
		finding.ContradictFix()
	}
}

// IsDeployed contradicts a fix that suits only a new pool.
func IsDeployed(module.Value) bool { return true }

// Inside lists the deployed values of the objects of a type in one instance of a call.
func (s *Survey) Inside(call *module.Block, resourceType string) []module.Value {
	address, exact := AddressOf(call)
	if s == nil || !exact {
		return nil
	}
	var found []module.Value
	for _, object := range s.State.Objects {
		if end := s.Rescue.Route(object).End; object.Type() == resourceType && end[:len(end)-1].Equal(address) {
			found = append(found, object.Values())
		}
	}
	return found
}

// Running is the deployed values of a pool, a cluster or a block inside one. There are none where the
// next apply is known to create it anew.
func (s *Survey) Running(block *module.Block) (module.Value, bool) {
	object := s.objectOf(block)
	if object == nil || object.Tainted || s.Rescue.Astray(object) || s.replaced[object.Address.String()] {
		return module.Value{}, false
	}
	return within(object.Values(), block), true
}

// within finds a nested block by its name where it has one, as an inline pool does, and else by its position.
func within(values module.Value, block *module.Block) module.Value {
	parent := block.Parent()
	if parent == nil {
		return values
	}
	siblings := within(values, parent).At(block.Type())
	if items, _ := siblings.Items(); len(items) > 0 && block.Writes("name") {
		if at := slices.IndexFunc(items, func(item module.Value) bool { return Agrees(block.Argument("name").Value, item.At("name")) }); at >= 0 {
			return items[at]
		}
		return module.Value{}
	}
	position := slices.IndexFunc(parent.Blocks(block.Type()), func(sibling *module.Block) bool { return sibling == block })
	return siblings.At(strconv.Itoa(max(position, 0)))
}

// Agrees tells whether a value of the configuration is known to be the deployed one. Lists compare in any order,
// as many are sets, and a deployed map may have further keys, which the cloud adds.
func Agrees(written module.Value, held module.Value) bool {
	if !written.Known() || !held.Known() {
		return false
	}
	if text, isScalar := written.Text(); isScalar {
		return held.Is(text).Yes() || held.Unset() && slices.Contains([]string{"", "0", "false"}, text)
	}
	if keys, isMap := written.Keys(); isMap && len(keys) > 0 {
		return !slices.ContainsFunc(keys, func(key string) bool {
			_, present := held.At(key).Text()
			return !present || !Agrees(written.At(key), held.At(key))
		})
	}
	items, _ := written.Items()
	heldItems, _ := held.Items()
	if len(items) == 0 {
		return held.Unset()
	}
	return len(items) == len(heldItems) && !slices.ContainsFunc(items, func(item module.Value) bool {
		return !slices.ContainsFunc(heldItems, func(other module.Value) bool { return Agrees(item, other) })
	})
}
