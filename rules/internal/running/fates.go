package running

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// Fates is what the addresses alone say of the next apply. It leaves out what is declared at another address than
// it arrives at, and whatever may be declared out of sight.
type Fates struct {
	// Kept lists the instances at whose address an object arrives, whatever its name.
	Kept, Added []*Declared
	Removed     []*deployed.Object
}

// Fates pairs objects and instances as Terraform does, by address.
func (s *Survey) Fates() (fates Fates) {
	for _, declared := range s.instances {
		switch object := s.ObjectAt(declared.Address); {
		case s.Rescue.Astray(declared.Object) || s.Rescue.Astray(object):
		case object != nil:
			fates.Kept = append(fates.Kept, declared)
		case !declared.Instance.Declaration().Imported() && (s.Earlier == nil || !s.Earlier.declares(declared.Address)) && !s.runsElsewhere(declared):
			fates.Added = append(fates.Added, declared)
		}
	}
	fates.Removed = slices.DeleteFunc(slices.Clone(s.State.Objects), func(object *deployed.Object) bool {
		_, ofCloud := s.identities[object]
		return !ofCloud || !s.isRemoved(object)
	})
	return fates
}

// runsElsewhere tells whether an instance may be an object that stays at another address, as before an import.
func (s *Survey) runsElsewhere(declared *Declared) bool {
	return slices.ContainsFunc(s.State.Objects, func(object *deployed.Object) bool {
		return declared.identity.fits(s.identities[object]) && !s.isRemoved(object)
	})
}

// isRemoved tells whether nothing declares an object any more, so that the next apply destroys it.
func (s *Survey) isRemoved(object *deployed.Object) bool {
	end := s.Rescue.Route(object).End
	return s.Rescue.DeclaredAt[object] == nil && !s.declares(end) && !s.Rescue.Config.Forgets(end)
}

// AwaitsStray tells whether the instance at an address declares an object that arrives elsewhere.
func (s *Survey) AwaitsStray(address deployed.Address) bool {
	declared := s.byAddress[address.String()]
	return declared != nil && s.Rescue.Astray(declared.Object)
}

// Follow is where the moved blocks take any resource's instance.
func (s *Survey) Follow(address deployed.Address) deployed.Address {
	object := &deployed.Object{Address: address}
	return s.Rescue.Config.Follow(deployed.State{Objects: []*deployed.Object{object}, ImpliesCallMoves: s.State.ImpliesCallMoves})[object].End
}

// IsNew tells whether the compared commit surely had nothing that is now at an address, of any type of resource.
func (s *Survey) IsNew(address deployed.Address) bool {
	return !s.Earlier.declares(address) && !slices.ContainsFunc(s.Earlier.Tree.Instances(address.Last().Type), func(instance *module.Block) bool {
		old, exact := AddressOf(instance)
		return exact && s.Follow(old).Equal(address)
	})
}

// ObjectAt is the object, of any type that is kept, that arrives at an address. It is nil where there is none.
func (s *Survey) ObjectAt(address deployed.Address) *deployed.Object {
	return s.arriving[address.String()]
}
