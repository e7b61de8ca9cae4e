// Package pools is a pool on either cloud: how it is named in a message, how it finds its cluster, and the questions
// that the rules of both clouds ask about its arguments.
package pools

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// Cloud says how one provider writes pools and clusters.
type Cloud struct {
	// ModuleSource matches the sources of modules that are known to make such pools.
	ModuleSource *regexp.Regexp
	// ImpliedVersions, where it is set, lists the constraints on the provider that a deployment's spellings imply.
	ImpliedVersions func(*module.Tree) []string
	// LooksExported, where it is set, tells a cluster that was written down while it ran.
	LooksExported func(cluster *module.Block) bool

	Abbreviation    string // It starts the names that a fix makes up.
	PoolType        string
	ClusterType     string
	InlineType      string   // It is the block in which a cluster describes a pool itself.
	OneInlinePool   bool     // A cluster has exactly one such block.
	ClusterArgument string   // This argument of a pool names its cluster.
	Locators        []string // These further arguments tell clusters of one name apart.
	ClusterID       []IDPart // These tell a cluster from all others. Its name comes first.
}

// IDPart is one part of a cluster's identity.
type IDPart struct {
	Argument string // It gives the part, in the cluster or else in its provider.
	Segment  string // It comes before the part in the id of the cluster, and of its pools.
}

// Pool is one instance of a pool resource, or of a pool that a cluster describes itself.
type Pool struct {
	*module.Block
	Cloud *Cloud
}

// Declarations lists the cloud's pool resources and then its cluster resources, in all modules.
func (c *Cloud) Declarations(tree *module.Tree) []*module.Declaration {
	return slices.Concat(tree.Resources(c.PoolType), tree.Resources(c.ClusterType))
}

// Instances lists the instances of the cloud's cluster resources and then of its pool resources.
func (c *Cloud) Instances(tree *module.Tree) []*module.Block {
	return slices.Concat(tree.Instances(c.ClusterType), tree.Instances(c.PoolType))
}

// Resources lists the instances of the cloud's pool resources, in all modules.
func (c *Cloud) Resources(tree *module.Tree) []Pool {
	instances := tree.Instances(c.PoolType)
	all := make([]Pool, len(instances))
	for i, instance := range instances {
		all[i] = Pool{instance, c}
	}
	return all
}

var inlinePools module.Memo[*Cloud, []Pool]

// InlinePools lists the pools that the cloud's clusters describe themselves. Callers share the list.
func (c *Cloud) InlinePools(tree *module.Tree) []Pool {
	return inlinePools.Get(tree, c, func() (all []Pool) {
		for _, cluster := range tree.Instances(c.ClusterType) {
			for _, inline := range cluster.BlocksOrHypothetical(c.InlineType) {
				if c.OneInlinePool {
					inline = inline.AtPosition(0)
				}
				all = append(all, Pool{inline, c})
			}
		}
		return all
	})
}

// Pools lists the pool resources, and then the inline pools.
func (c *Cloud) Pools(tree *module.Tree) []Pool {
	return slices.Concat(c.Resources(tree), c.InlinePools(tree))
}

// IsResource tells a pool resource from a pool inside a cluster.
func (p Pool) IsResource() bool { return p.Declaration().Is(p.Cloud.PoolType) }

// ClusterReference is how a pool resource refers to a cluster resource, in any module, if it does.
func (p Pool) ClusterReference() (module.Reference, bool) {
	reference, ok := p.Argument(p.Cloud.ClusterArgument).Reference()
	return reference, ok && reference.Target.Is(p.Cloud.ClusterType)
}

// Cluster is the pool's cluster, if the tree declares it, as it is when the pool exists.
func (p Pool) Cluster() (*module.Block, bool) {
	if !p.IsResource() {
		return cmp.Or(p.Parent(), p.Block), true
	}
	if reference, ok := p.ClusterReference(); ok {
		return reference.Instance(), true
	}
	return nil, false
}

// ClusterKey is equal for pools that are sure to share a cluster.
func (p Pool) ClusterKey() (string, bool) {
	if !p.IsResource() {
		return p.Address()
	}
	cluster := p.Argument(p.Cloud.ClusterArgument)
	key := KeyOf(cluster)
	if reference, ok := cluster.Reference(); ok {
		instance, certain := reference.InstanceAddress()
		if reference.Target.Is(p.Cloud.ClusterType) || reference.Target.Is("data."+p.Cloud.ClusterType) {
			return instance, certain
		}
		// Anything else, such as a module or a remote state, may give out several clusters.
		if certain && reference.Attribute != "" {
			key = instance + "." + strconv.Quote(reference.Attribute)
		}
	}
	key += p.Declaration().ProviderKey()
	for _, name := range p.Cloud.Locators {
		key += KeyOf(p.Argument(name))
	}
	return key, true
}

// AlwaysInOneCluster proves that no input can put the pool in another cluster resource.
func (p Pool) AlwaysInOneCluster() must.Proof {
	if reference, ok := p.ClusterReference(); ok {
		return must.Unconditional(reference.Reference)
	}
	return must.NotWritten(p, p.Cloud.ClusterArgument) // It is an inline pool.
}
