package gke

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

const workloadPoolSuffix = ".svc.id.goog"

var (
	// These grant a role to members, on whatever kind of object.
	isBindingType = matches(`^google_\w+_iam_(member|binding)$`)
	// These blocks cannot be created or read before a cluster is there. Most wait for it through their provider.
	needsCluster = matches(`^(data\.)?(google_container_(cluster|node_pool)\.|google_gke_hub_membership\.|kubernetes_|kubectl_|helm_release\.)`)
	// A project's name counts as known only where the text before it shows that it starts there.
	spelledProject = regexp.MustCompile(`[:/]([a-z][-a-z0-9]*)` + regexp.QuoteMeta(workloadPoolSuffix))
)

var workloadPoolUsedBeforeCreation = lint.Rule{
	Name:     clusterType + "_workload_pool_used_before_creation",
	Harm:     lint.Fails,
	Severity: lint.Notice,
	Fix:      lint.SafeFix,
	Optional: true,
	Check: func(pass *lint.Pass) {
		creators := slices.DeleteFunc(slices.Clone(clusters(pass.Tree)), func(c cluster) bool {
			return !c.autopilot().Yes() && !c.Nested("workload_identity_config").Exists().Yes()
		})
		if len(creators) == 0 {
			return
		}
		var early []earlyBinding
		for _, resource := range pass.Tree.ResourcesLike("_iam_", isBindingType) {
			waits := sync.OnceValue(func() bool { return !must.NeverWaitsForAny(resource, needsCluster).Holds() })
			for _, binding := range resource.Instances() {
				members := binding.Argument("member")
				if !members.Written() {
					members = binding.Argument("members")
				}
				projects := workloadProjects(members)
				if len(projects) == 0 || waits() {
					continue
				}
				candidates := slices.DeleteFunc(slices.Clone(creators), func(c cluster) bool {
					return !slices.ContainsFunc(projects, c.mayCreateWorkloadPool) || !c.MayExistWith(binding)
				})
				if len(candidates) > 0 {
					early = append(early, placeBinding(members, candidates))
				}
			}
		}
		slices.SortStableFunc(early, func(a, b earlyBinding) int {
			return cmp.Or(cmp.Compare(a.at.Place().Filename, b.at.Place().Filename), a.at.Place().Start.Byte-b.at.Place().Start.Byte)
		})
		for len(early) > 0 {
			alike := slices.DeleteFunc(slices.Clone(early), func(other earlyBinding) bool { return !other.sharesFindingWith(early[0]) })
			reportEarlyBindings(pass, alike)
			early = slices.DeleteFunc(early, alike[0].sharesFindingWith)
		}
	},
}

// earlyBinding is a binding that does not wait for a cluster, seen from the innermost module that holds both.
type earlyBinding struct {
	members module.Argument
	cluster cluster
	// waiting is the binding or the call that leads to it, and at is the place of that.
	waiting *module.Declaration
	at      module.Subject
	noCycle must.Proof
}

func placeBinding(members module.Argument, candidates []cluster) earlyBinding {
	early := earlyBinding{members: members, waiting: members.Block().Declaration(), at: members}
	m := early.waiting.Module()
	inside := func(c cluster) bool { return c.Declaration().Module().Within(m) }
	for ; !slices.ContainsFunc(candidates, inside); m = m.Call().Module() {
		early.at, early.waiting = m.CallInstance(), m.Call()
	}
	early.cluster = candidates[slices.IndexFunc(candidates, inside)]
	// A cluster in a called module can be awaited only with all of that module.
	awaited := early.cluster.Declaration()
	for awaited.Module() != m {
		awaited = awaited.Module().Call()
	}
	early.noCycle = must.NeverWaitsFor(awaited, early.waiting).And(must.NeverWaitsFor(early.cluster, early.waiting))
	return early
}

// sharesFindingWith tells whether two bindings need the same entry in depends_on, in one module.
func (b earlyBinding) sharesFindingWith(other earlyBinding) bool {
	return b.cluster.Declaration() == other.cluster.Declaration() && b.waiting.Module() == other.waiting.Module() && b.noCycle == other.noCycle
}

func reportEarlyBindings(pass *lint.Pass, bindings []earlyBinding) {
	first, target := bindings[0], bindings[0].cluster.Declaration()
	// Beside a second cluster, other values could call for that one.
	isOnlyCluster := len(target.Module().Resources(clusterType)) == 1
	proof := first.noCycle
	var edits []edit.Edit
	seen := map[*module.Declaration]bool{}
	for _, binding := range bindings {
		if resource := binding.members.Block().Declaration(); !seen[resource] {
			seen[resource], proof = true, proof.And(must.OnlyOrders(resource))
			edits = append(edits, edit.AddToMeta(resource, "depends_on", target.Address()).If(isOnlyCluster && resource.Module() == target.Module()))
		}
	}
	others, advice := "", "Add that cluster or its module to depends_on."
	if len(seen) > 1 {
		others = fmt.Sprintf("and %d more ", len(seen)-1)
	}
	if !first.noCycle.Holds() {
		advice = "That cluster waits for this block, so bind in another that depends on it."
	}
	pass.Report(lint.Name{Kind: "Binding", Text: first.members.Block().Declaration().Name(), From: first.members}, first.at,
		"%scan fail in a new project, before cluster %s has created the identity pool. %s", others, lint.Quote(first.cluster.Named().Text), advice).
		AtResource().Safe(proof, edits...)
}

// workloadProjects lists the projects whose identity pool the members spell out, with "" for an unknown one.
func workloadProjects(members module.Argument) []string {
	pieces, _ := members.Texts()
	for _, member := range append(may.Resolve(members.Expr).ListItems(), members.Expr, members.AnyElement()) {
		pieces = append(pieces, may.OutlineOf(member)...)
	}
	var projects []string
	for _, piece := range pieces {
		if spelled := spelledProject.FindStringSubmatch(piece); spelled != nil {
			projects = append(projects, spelled[1])
		} else if strings.Contains(piece, workloadPoolSuffix) {
			projects = append(projects, "")
		}
	}
	return projects
}

func (c cluster) mayCreateWorkloadPool(project string) bool {
	pool := c.Nested("workload_identity_config").Argument("workload_pool").TextOr("")
	own := cmp.Or(strings.TrimSuffix(pool, workloadPoolSuffix), projectOf(c.Block))
	// A project of a domain is written DOMAIN:PROJECT.
	return !bothKnownAndDifferent(project, own[strings.LastIndex(own, ":")+1:])
}
