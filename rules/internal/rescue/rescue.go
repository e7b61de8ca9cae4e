// Package rescue finds deployed pools and clusters that the configuration now declares at another address, and
// takes them there.
package rescue

import (
	"slices"
	"sync"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/running"
)

// ChangedAddress is the changed_address rule that is named after the first of some resource types.
func ChangedAddress(cloud *pools.Cloud, types ...string) lint.Rule {
	return lint.Rule{
		Name:            types[0] + "_changed_address",
		Harm:            lint.Replaces,
		Severity:        lint.Error,
		Fix:             lint.UnsafeFix,
		JudgesChanges:   true,
		GivesFixCommand: true,
		Check: func(pass *lint.Pass) {
			survey := running.Witnessed(pass, cloud)
			if survey == nil {
				return
			}
			groups := astrayGroups(survey)
			var unfixed []*deployed.Object
			inView := sync.OnceValue(func() []*running.Survey { return running.InView(pass, cloud) })
			for _, group := range groups {
				group.fix = fixes.Get(pass.Deployments[0], cloud.PoolType+" "+group.anchor.Address(), func() running.Fix { return fixOf(pass, group, inView()) })
				if len(group.fix.Edits) == 0 {
					unfixed = append(unfixed, survey.Strays(group.matches)...)
				}
			}
			// One line serves all groups. Separate lines could undo one another, as where two resources swap their pools.
			commands := running.CommandsFor(survey.Rescue, unfixed)
			for _, group := range groups {
				at := group.place()
				for _, match := range group.matches {
					if slices.Contains(types, match.Object.Type()) {
						report(pass, cloud, group, match, at, commands)
					}
				}
			}
		},
	}
}

// group is the objects of one deployment that have gone astray in one resource or call of the root.
type group struct {
	survey  *running.Survey
	anchor  *module.Declaration
	matches []*running.Declared
	fix     running.Fix
}

// place is the count or for_each that is to blame, or else the anchor's header.
func (g *group) place() module.Subject {
	if slices.ContainsFunc(g.matches, func(match *running.Declared) bool {
		from := match.Object.Address[0]
		return from.Type+"."+from.Name == g.anchor.Address() && from.Key != match.Address[0].Key
	}) {
		return g.anchor.Repetition()
	}
	return g.anchor.Instances()[0]
}

func astrayGroups(survey *running.Survey) []*group {
	var groups []*group
	byAnchor := map[*module.Declaration]*group{}
	for _, match := range survey.Matches {
		if survey.Rescue.Astray(match.Object) {
			anchor := running.Anchor(match.Instance)
			if byAnchor[anchor] == nil {
				byAnchor[anchor] = &group{survey: survey, anchor: anchor}
				groups = append(groups, byAnchor[anchor])
			}
			byAnchor[anchor].matches = append(byAnchor[anchor].matches, match)
		}
	}
	return slices.DeleteFunc(groups, func(g *group) bool {
		rescue, _ := g.concernedIn(survey, nil)
		return rescue.MovesImplicitly(survey.Strays(g.matches))
	})
}

func report(pass *lint.Pass, cloud *pools.Cloud, g *group, match *running.Declared, at module.Subject, commands string) {
	kind := "Pool"
	if match.Object.Type() == cloud.ClusterType {
		kind = "Cluster"
	}
	route := g.survey.Rescue.Route(match.Object)
	verb := "is at"
	if len(route.Via) > 0 {
		verb = "is moved to"
	}
	from, to := deployed.SpellDifference(route.End, match.Address)
	finding := pass.Report(pools.NameOf(kind, match.Instance), at, "will be destroyed: it %s %s but declared at %s.", verb, from, to).AtResource()
	switch {
	case len(g.fix.Edits) > 0:
		finding.Unsafe(g.fix.Check, g.fix.Edits...).ByHand("Add moved blocks for it.")
	case g.survey.Witness == deployed.ByCommit:
		finding.ByHand(running.NoAutofix(g.fix.Obstacle) + " Give state_file for the state mv commands.")
	default:
		finding.ByHand(running.NoAutofix(g.fix.Obstacle) + commands)
	}
}
