// Package running sets a deployment's configuration beside its state: it finds the deployed object of each
// pool and cluster, by name.
package running

import (
	"cmp"
	"slices"
	"sync"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// Survey is one cloud's pools and clusters, as the configuration declares them and as a state has them.
type Survey struct {
	*deployed.Snapshot
	Tree  *module.Tree
	Cloud *pools.Cloud
	// SetAside is why the state is not to be compared with the tree, and Rival the other deployment that fits it.
	SetAside SetAside
	Rival    *module.Tree
	// Rescue holds the addresses alone.
	Rescue *deployed.Rescue
	// Matches lists the instances that have an object, in the configuration's order.
	Matches []*Declared
	// With a commit as the witness, Earlier looks at its configuration, and EarlierInstances has each object's
	// instance there.
	Earlier          *Survey
	EarlierInstances map[*deployed.Object]*module.Block

	identities map[*deployed.Object]identity // It has the cloud's pools and clusters.
	arriving   map[string]*deployed.Object   // It holds each object by the address at which its route ends.
	replaced   map[string]bool               // It tells, by the address in the state, what the plan replaces.
	instances  []*Declared                   // It is empty where there is nothing to compare them with.
	byAddress  map[string]*Declared
	byAnchor   map[string][]*Declared
	keys       eval.Cache[*module.Declaration, instanceKeys]
	undeployed func() []*module.Declaration
}

// SurveyOf sets a cloud's pools and clusters beside the state. It is nil without a state. It is nil too where the
// deployment has no pool or cluster of the cloud, which spares reading the file.
func SurveyOf(pass *lint.Pass, cloud *pools.Cloud) *Survey {
	if len(cloud.Declarations(pass.Tree)) == 0 {
		return nil
	}
	return SurveyOfState(pass, cloud)
}

// SurveyOfState is SurveyOf whether or not the configuration shows a pool, for a rule that knows of a cluster in a module
// which cannot be read.
func SurveyOfState(pass *lint.Pass, cloud *pools.Cloud) *Survey {
	// What a plan says it will do is true even where its addresses cannot be compared.
	if survey := SurveyOfFiles(pass, cloud); survey != nil && survey.Tree == pass.Tree && (survey.SetAside == 0 || survey.Witness == deployed.ByPlan) {
		return survey
	}
	return nil
}

// InView is a survey of each deployment that a fix has to suit. One of which nothing speaks has NoWitness.
func InView(pass *lint.Pass, cloud *pools.Cloud) []*Survey {
	trees := pass.InView()
	if files := SurveyOfFiles(pass, cloud); files != nil && !slices.Contains(trees, files.Tree) {
		trees = append(slices.Clip(trees), files.Tree)
	}
	surveys := make([]*Survey, len(trees))
	for i, tree := range trees {
		if surveys[i] = cmp.Or(SurveyOfState(pass.In(tree), cloud), SurveyOfCommit(pass.In(tree), cloud)); surveys[i] == nil {
			surveys[i] = NewSurvey(tree, cloud, &deployed.Snapshot{Witness: deployed.NoWitness})
		}
	}
	return surveys
}

// NewSurvey sets a cloud's pools and clusters in one deployment beside what a state or a plan says of it.
func NewSurvey(tree *module.Tree, cloud *pools.Cloud, evidence *deployed.Snapshot) *Survey {
	identities := map[*deployed.Object]identity{}
	for _, object := range evidence.State.Objects {
		if object.Type() == cloud.PoolType || object.Type() == cloud.ClusterType {
			identities[object] = identifyObject(cloud, object)
		}
	}
	return newSurvey(tree, cloud, evidence, identities)
}

func newSurvey(tree *module.Tree, cloud *pools.Cloud, evidence *deployed.Snapshot, identities map[*deployed.Object]identity) *Survey {
	s := &Survey{
		Snapshot: evidence, Cloud: cloud, Tree: tree, identities: identities, arriving: map[string]*deployed.Object{}, replaced: map[string]bool{},
		byAddress: map[string]*Declared{}, byAnchor: map[string][]*Declared{},
	}
	s.undeployed = sync.OnceValue(s.findUndeployed)
	config := deployed.Configuration{Moves: movesOf(tree), Forgotten: forgottenIn(tree), Declares: s.declares, DeclaresBlock: s.declaresBlock}
	s.Rescue = deployed.NewRescue(config, evidence.State, deployed.DeclaredAddresses{})
	for _, object := range evidence.State.Objects {
		s.arriving[s.Rescue.Route(object).End.String()] = object
	}
	for _, change := range evidence.Changes {
		s.replaced[change.Previous.String()] = change.Action != deployed.Update
	}
	switch {
	case len(identities) == 0:
		s.SetAside = NothingDeployed
	case s.TofuFile() != "":
		s.SetAside = TofuAddresses
	default:
		if s.match(); len(s.instances) > 0 && !slices.ContainsFunc(s.instances, s.clusterMayBeDeployed) {
			s.SetAside = OtherClusters
		}
	}
	return s
}

// MatchesUnder lists the matches whose instances a resource or a call of the root declares.
func (s *Survey) MatchesUnder(anchor *module.Declaration) []*Declared {
	return s.byAnchor[anchor.Address()]
}

// Strays lists the objects of some matches that arrive elsewhere than where they are declared.
func (s *Survey) Strays(matches []*Declared) (objects []*deployed.Object) {
	for _, match := range matches {
		if s.Rescue.Astray(match.Object) {
			objects = append(objects, match.Object)
		}
	}
	return objects
}

// objectOf is the object of the pool or the cluster that a block is, or lies in. It is nil where there is none.
func (s *Survey) objectOf(block *module.Block) *deployed.Object {
	if address, exact := AddressOf(block); s != nil && exact && s.Recognizes(address) {
		return s.byAddress[address.String()].Object
	}
	return nil
}

// Recognizes tells whether the configuration says enough of an instance to find its object, or to know that it has none.
func (s *Survey) Recognizes(address deployed.Address) bool {
	declared := s.byAddress[address.String()]
	return declared != nil && declared.identity.name != ""
}

// AddressOf is the address of the top-level instance that a block is, or lies in, if it is sure to be declared.
func AddressOf(block *module.Block) (deployed.Address, bool) {
	for block.Parent() != nil {
		block = block.Parent()
	}
	var address deployed.Address
	for ; block != nil; block = block.Declaration().Module().CallInstance() {
		key, known := deployed.KeyOf(eval.Raw(block.Key()))
		if !known || !block.Certain() {
			return nil, false
		}
		address = slices.Insert(address, 0, deployed.Step{Type: block.Declaration().Type(), Name: block.Declaration().Name(), Key: key})
	}
	return address, true
}
