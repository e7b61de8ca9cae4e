package gke

import (
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var missingLocation = lint.Rule{
	Name: poolType + "_missing_location",
	Harm: lint.Fails,
	Fix:  lint.SafeFix,
	Check: lint.Each(cloud.Resources, func(pass *lint.Pass, pool pools.Pool) {
		location, name := pool.Argument("location"), pool.Argument("cluster")
		// Before 3.0, zone and region did the job of location.
		if !location.Missing() || pool.Writes("zone") || pool.Writes("region") {
			return
		}
		wanted, bare := locationBehindName(pass.Tree, name)
		provider := pool.Declaration().ProviderBlock()
		if !bare || provider != nil && mayLocate(pool, provider, wanted) {
			return
		}
		finding := pass.Report(pool, placeOfAbsent(location), "has no location, so the apply fails unless the provider's default location is right. Set %s to %s.",
			lint.Key(location), describeLocation(wanted)).Because(pool, name).AtResourceIf(location.Literal())
		if provider == nil {
			finding.As(lint.Warning) // The caller's provider may have the right region.
		}
		if reference, ok := name.Reference(); ok {
			text, sameCluster := must.Sibling(reference.Reference, "location")
			edits := []edit.Edit{edit.Set(location, text, "cluster")}
			// The provider's default may have put a deployed pool into a cluster of the same name elsewhere, which no
			// configuration can rule out. Another location would replace that pool, so it must reach only new ones.
			if !location.Ignored() {
				edits = append(edits, edit.Ignore(pool.Argument("location")))
			}
			finding.Safe(sameCluster.And(must.Literal(location.Expr)), edits...)
		}
	}),
}

func describeLocation(wanted *module.Argument) string {
	if wanted != nil {
		if text, known := wanted.Text(); known {
			return "its cluster's, " + lint.Quote(text)
		}
	}
	return "its cluster's"
}

// locationBehindName tells whether a pool's cluster argument is a bare name, for a cluster that is
// not simply where the provider puts it. The location is nil for a cluster declared elsewhere.
func locationBehindName(tree *module.Tree, name module.Argument) (*module.Argument, bool) {
	var cluster *module.Block
	if reference, ok := name.Reference(); ok {
		if reference.Attribute != "name" || !reference.Target.Is(clusterType) && !reference.Target.Is("data."+clusterType) {
			return nil, false
		}
		cluster = reference.Instance()
	} else if text := name.TextOr(""); text == "" || strings.Contains(text, "/") {
		return nil, false
	} else if namesakes := clustersNamed(tree, name); len(namesakes) == 1 {
		cluster = namesakes[0].Block
	} else {
		return nil, true
	}
	location := cluster.Argument("location")
	return &location, pools.IsSet(location)
}

// mayLocate tells whether a provider block has a default location that may be the wanted one.
func mayLocate(pool pools.Pool, provider *module.Block, wanted *module.Argument) bool {
	mayBeWanted := func(fallback module.Argument) bool {
		_, known := fallback.Text()
		return !fallback.Missing() && (wanted == nil || !known || !wanted.Known() || wanted.EqualNow(fallback.Expr))
	}
	region := provider.Argument("region")
	byRegion, byZone := mayBeWanted(region), mayBeWanted(provider.Argument("zone"))
	if byRegion == byZone || region.Missing() || !cloud.Versions(pool.Block).MayBeAtLeast("5.0.0") {
		return byZone
	}
	return byRegion
}
