package restrict

import (
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// Span is a run of faulty releases.
type Span struct {
	// From is the first of them, or "" where that is not known.
	From string
	// FixedIn is the first good release after them, or "" where there is none yet.
	FixedIn string
}

// covers tells whether the locked release, or else every allowed one, is in the span. An open span also covers
// constraints that allow the newest release, since init picks that.
func (s Span) covers(allowed module.Versions) bool {
	if s.FixedIn == "" {
		return allowed.MayBeAtLeast(s.From)
	}
	return !allowed.MayBeAtLeast(s.FixedIn) && (s.From == "" || !allowed.MayBeBelow(s.From))
}

// withProviderOf is the row as it holds for a pool's provider, with the advice to upgrade. It is nil where the pool may
// run with a release that is not faulty.
func (r *Row) withProviderOf(pool pools.Pool) *Row {
	if r.In == nil {
		return r
	}
	allowed := pool.Cloud.Versions(pool.Block)
	at := slices.IndexFunc(r.In, func(span Span) bool { return span.covers(allowed) })
	if at < 0 {
		return nil
	}
	faulty := *r
	faulty.Message += upgradeAdvice(pool.Declaration().ProviderType(), r.In[at:])
	return &faulty
}

// upgradeAdvice names the first good release after the first span. It says "or later" only where no other span follows.
func upgradeAdvice(provider string, spans []Span) string {
	next, last := spans[0].FixedIn, spans[len(spans)-1].FixedIn
	advice := " Upgrade " + provider + " to " + next
	switch {
	case next == "":
		return ""
	case last == "":
		return advice + "."
	case last != next:
		advice += ", or to " + last
	}
	return advice + " or later."
}

func (r *Row) reportAtVersion(pass *lint.Pass, pool pools.Pool) {
	who := lint.Name{Kind: "This version of " + pool.Declaration().ProviderType()}
	r.grade(pass.Report(who, placeOfVersion(pool.Block), "%s", r.Message).AtResource().SeparateBy(r.Message))
}

// placeOfVersion is the outermost entry of required_providers for a resource's provider. Without one it is the provider
// block, or else the resource.
func placeOfVersion(pool *module.Block) module.Subject {
	resource := pool.Declaration()
	if entry, ok := resource.ProviderRequirement(); ok {
		return entry
	}
	if provider := resource.ProviderBlock(); provider != nil {
		return provider
	}
	return pool
}

// firstWithProviderOf is the first of some pools that has another's module and provider, and so its releases.
func firstWithProviderOf(pool pools.Pool, all []pools.Pool) pools.Pool {
	return all[slices.IndexFunc(all, func(other pools.Pool) bool {
		return other.Declaration().Module() == pool.Declaration().Module() && other.Declaration().ProviderType() == pool.Declaration().ProviderType()
	})]
}
