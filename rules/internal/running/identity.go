package running

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// prefixMark sets a name_prefix apart from a name, which cannot hold it.
const prefixMark = "*"

// identity is what the cloud knows a pool or a cluster by. A part that is not known is "".
type identity struct {
	resourceType string
	name         string   // In a configuration it may be a name_prefix, with the mark.
	prefix       string   // Only a state has both a name and a prefix.
	cluster      []string // These go with the cloud's ClusterID.
}

// fits tells whether a declared instance has a name, and may be a deployed object.
func (i identity) fits(object identity) bool {
	return i.name != "" && i.resourceType == object.resourceType && (i.name == object.name || i.name == object.prefix+prefixMark) && i.mayShareCluster(object)
}

// mayShareCluster tells whether no known part of the two clusters differs. It disregards case, as Azure does.
func (i identity) mayShareCluster(other identity) bool {
	for part := range min(len(i.cluster), len(other.cluster)) {
		if a, b := i.cluster[part], other.cluster[part]; a != "" && b != "" && !strings.EqualFold(a, b) {
			return false
		}
	}
	return true
}

// NameOf is the name_prefix or else the name of a deployed object. It is "" if that is sensitive.
func (s *Survey) NameOf(object *deployed.Object) string {
	return cmp.Or(s.identities[object].prefix, strings.TrimSuffix(s.identities[object].name, prefixMark))
}

func identifyObject(cloud *pools.Cloud, object *deployed.Object) identity {
	text := func(name string) string { return object.Values().At(name).TextOr("") }
	found := identity{resourceType: object.Type(), name: text("name"), prefix: text("name_prefix")}
	cluster := text(cloud.ClusterArgument)
	if object.Type() == cloud.ClusterType {
		cluster = found.name
	}
	found.cluster = clusterIn(cloud, cluster, text)
	for part, inID := range partsOf(cloud, text("id")) {
		found.cluster[part] = cmp.Or(inID, found.cluster[part])
	}
	return found
}

// partsOf reads an id such as projects/P/locations/L/clusters/C.
func partsOf(cloud *pools.Cloud, id string) []string {
	parts, segments := make([]string, len(cloud.ClusterID)), strings.Split(strings.TrimPrefix(id, "/"), "/")
	for i := 0; i+1 < len(segments); i += 2 {
		for part, known := range cloud.ClusterID {
			if strings.EqualFold(segments[i], known.Segment) {
				parts[part] = segments[i+1]
			}
		}
	}
	return parts
}

// clusterIn reads a cluster's id, or its bare name with the arguments beside it.
func clusterIn(cloud *pools.Cloud, nameOrID string, argument func(string) string) []string {
	if strings.Contains(nameOrID, "/") {
		return partsOf(cloud, nameOrID)
	}
	parts := []string{nameOrID}
	for _, part := range cloud.ClusterID[1:] {
		parts = append(parts, argument(part.Argument))
	}
	return parts
}

// identifyInstance reads from the configuration what the cloud would know an instance by. It leaves the name out where
// the configuration cannot tell which object is meant. It fails for an instance that may not exist.
func (s *Survey) identifyInstance(instance *module.Block) (*Declared, bool) {
	at, exact := AddressOf(instance)
	if !exact {
		return nil, false
	}
	wanted := identity{resourceType: instance.Declaration().Type(), name: settingOf(instance, "name")}
	if prefix := settingOf(instance, "name_prefix"); prefix != "" && instance.Argument("name").Null() {
		wanted.name = prefix + prefixMark
	}
	cluster, naming := instance, "name"
	if wanted.resourceType == s.Cloud.PoolType {
		reference, refers := instance.Argument(s.Cloud.ClusterArgument).Reference()
		if refers && strings.TrimPrefix(reference.Target.Type(), "data.") == s.Cloud.ClusterType {
			cluster = reference.Instance()
		} else {
			naming = s.Cloud.ClusterArgument
		}
	}
	clusterSetting := func(name string) string {
		holder := cluster
		if provider := cluster.Declaration().ProviderBlock(); provider != nil && name != naming && cluster.Argument(name).Null() {
			holder = provider
		}
		return settingOf(holder, name)
	}
	wanted.cluster = clusterIn(s.Cloud, clusterSetting(naming), clusterSetting)
	namesCluster := wanted.cluster[0] != ""
	if !namesCluster && cluster != instance && cluster.Declaration().Is(s.Cloud.ClusterType) {
		// A cluster with a computed name is the one at its address. Without one there, it may be new.
		address, _ := AddressOf(cluster)
		if object := s.ObjectAt(address); object != nil && wanted.mayShareCluster(s.identities[object]) {
			wanted.cluster = s.identities[object].cluster
		} else {
			wanted.name = ""
		}
	}
	return &Declared{Instance: instance, Address: at, identity: wanted, namesCluster: namesCluster}, true
}

// settingOf is an argument's text. An ignored argument may be stale, and so says nothing.
func settingOf(block *module.Block, name string) string {
	argument := block.Argument(name)
	if argument.Ignored() && argument.Written() {
		return ""
	}
	return plannedValue(argument).TextOr("")
}

// SameCluster tells whether two pools or clusters are known to be of one cluster.
func (s *Survey) SameCluster(a, b *deployed.Object) bool {
	first, second := s.identityOf(a), s.identityOf(b)
	return first.cluster[0] != "" && second.cluster[0] != "" && first.mayShareCluster(second)
}

// identityOf also takes an object that a plan creates.
func (s *Survey) identityOf(object *deployed.Object) identity {
	if known, ok := s.identities[object]; ok {
		return known
	}
	return identifyObject(s.Cloud, object)
}

// JoinsClusterOf tells whether the pool or cluster that is declared at an address is known to be of the same cluster as a deployed one.
func (s *Survey) JoinsClusterOf(object *deployed.Object, address deployed.Address) bool {
	declared, held := s.byAddress[address.String()], s.identities[object]
	if !declared.ClusterUnknown() && held.cluster[0] != "" {
		return declared.identity.mayShareCluster(held)
	}
	// An unknown cluster is the same one where all instances of a block get it from the same place.
	naming := s.Cloud.ClusterArgument
	if object.Type() == s.Cloud.ClusterType {
		naming = "name"
	}
	cluster := declared.Instance.Argument(naming)
	if reference, refers := cluster.Reference(); refers && reference.Target.Is(s.Cloud.ClusterType) || may.DependenciesOf(cluster.Expr).Repeated {
		return false
	}
	if earlier := s.EarlierInstances[object]; earlier != nil {
		then := may.DependenciesOf(earlier.Argument(naming).Expr)
		now := may.DependenciesOf(cluster.Expr)
		return !then.Repeated && (naming != "name" || sameText(earlier.Argument(naming), cluster)) && slices.Equal(then.Objects, now.Objects) &&
			slices.EqualFunc(then.Inputs, now.Inputs, func(a, b module.Input) bool { return a.String() == b.String() })
	}
	return s.Rescue.Route(object).End.Unkeyed().Equal(address.Unkeyed())
}

// sameText tells two names apart that are made from the same inputs, such as "${var.env}-a" and "${var.env}-b".
func sameText(a, b module.Argument) bool {
	first, copied := a.SourceText()
	second, _ := b.SourceText()
	return copied && first == second
}
