package running

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// Declared is an instance of a pool or a cluster that the configuration is sure to have.
type Declared struct {
	Instance *module.Block
	Address  deployed.Address
	// Object is the deployed object of its name, at whichever address. It is nil where there is none, or no single one.
	Object *deployed.Object

	identity identity
	// namesCluster is false where the cluster is unknown, or known only by its address.
	namesCluster bool
}

// ClusterUnknown tells whether the configuration does not show which cluster the instance is in.
func (d *Declared) ClusterUnknown() bool { return d.identity.cluster[0] == "" }

// match pairs the declared instances with the deployed objects: first those that are in their place, and then
// whatever has one partner alone among the rest.
func (s *Survey) match() {
	for _, instance := range s.Cloud.Instances(s.Tree) {
		if declared, exact := s.identifyInstance(instance); exact {
			s.instances, s.byAddress[declared.Address.String()] = append(s.instances, declared), declared
			if object := s.ObjectAt(declared.Address); object != nil && declared.identity.fits(s.identities[object]) {
				declared.Object, s.Rescue.DeclaredAt[object] = object, declared.Address
			}
		}
	}
	unclaimed, claimants := s.unclaimedObjects(), map[*deployed.Object]int{}
	for _, declared := range s.instances {
		if declared.Object != nil || declared.identity.name == "" {
			continue
		}
		fitting := slices.DeleteFunc(slices.Clone(unclaimed[declared.identity.name]), func(object *deployed.Object) bool {
			return !declared.identity.fits(s.identities[object])
		})
		for _, object := range fitting {
			claimants[object]++
		}
		if len(fitting) == 1 {
			declared.Object = fitting[0]
		}
	}
	for _, declared := range s.instances {
		if claimants[declared.Object] > 1 {
			declared.Object = nil
		} else if declared.Object != nil {
			anchor := Anchor(declared.Instance).Address()
			s.Matches, s.byAnchor[anchor] = append(s.Matches, declared), append(s.byAnchor[anchor], declared)
			s.Rescue.DeclaredAt[declared.Object] = declared.Address
		}
	}
}

// unclaimedObjects lists by name the objects that the next apply is sure to destroy or replace for their address.
func (s *Survey) unclaimedObjects() map[string][]*deployed.Object {
	unclaimed := map[string][]*deployed.Object{}
	for _, object := range s.State.Objects {
		found, ofCloud := s.identities[object]
		end := s.Rescue.Route(object).End
		if ofCloud && s.Rescue.DeclaredAt[object] == nil && (s.Recognizes(end) || !s.declares(end)) && !s.Rescue.Config.Forgets(end) {
			unclaimed[found.name] = append(unclaimed[found.name], object)
			if found.prefix != "" {
				unclaimed[found.prefix+prefixMark] = append(unclaimed[found.prefix+prefixMark], object)
			}
		}
	}
	return unclaimed
}
