package effects

import (
	"strings"
	"time"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
)

// gkeSuppressors imitates the provider's DiffSuppressFuncs, by their names in lower case.
func gkeSuppressors() change.Suppressors {
	// These hide no more than the notes on what GKE adds to a node_config.
	coveredByNotes := func(change.Edit) bool { return false }
	return change.Suppressors{
		"containernodepoollabelssuppress":             coveredByNotes,
		"containernodepooltaintsuppress":              coveredByNotes,
		"containernodepoolresourcelabelsdiffsuppress": dropsCloudsResourceLabel,

		"casediffsuppress":                    sameButForCase,
		"sandboxtypediffsuppress":             sameButForCase,
		"compareselflinkorresourcename":       sameResource,
		"cidrorsizediffsuppress":              sameRangeSize,
		"containerclusteraddedscopessuppress": autoprovisionedScopesUnchanged,
		"emptyordefaultstringsuppress":        func(e change.Edit) bool { return bothAmong(e, "", e.Preset) },

		"binaryauthorizationdiffsuppress":           removesIdleBlock,
		"containerclusternetworkpolicydiffsuppress": removesIdleBlock,
		"podsecuritypolicycfgsuppress":              removesIdleBlock,
		"secretmanagercfgsuppress":                  removesIdleBlock,
		"secretsynccfgsuppress":                     removesIdleBlock,
		"emptyorunsetblockdiffsuppress":             func(e change.Edit) bool { return e.Before.Unset() || e.After.Unset() },

		"containerclusterprivateclusterconfigsuppress": samePrivateCluster,
		"suppressdiffforautopilot": func(e change.Edit) bool {
			const domain = "dns_config.additive_vpc_scope_dns_domain"
			return mayBeAutopilot(e) && (lastStep(e) != "dns_config" || e.Old(domain).Text() == e.New(domain).Text())
		},
		"suppressdiffforclusterdnsscope": func(e change.Edit) bool { return e.Before.Unset() && e.After.Is("DNS_SCOPE_UNSPECIFIED") },
		"suppressdiffforconfidentialnodes": func(e change.Edit) bool {
			// GKE reports SEV where no type is written.
			return e.New("enabled").MayBe("true") && bothAmong(e, "", "SEV")
		},
		"suppressdiffforpreregisteredfleet": func(e change.Edit) bool {
			return e.Old("fleet.pre_registered").MayBe("true") || e.Before.Unset() && e.New("fleet.project").Unset()
		},
		"databaseencryptionsuppress": func(e change.Edit) bool { return bothAmong(e, "ENCRYPTED", "ALL_OBJECTS_ENCRYPTION_ENABLED") },

		"durationdiffsuppress":    sameDuration,
		"rfc3339timediffsuppress": func(e change.Edit) bool { return e.Before.Is("0"+e.After.Text()) || e.After.Is("0"+e.Before.Text()) },
		"rfc5545recurrencediffsuppress": func(e change.Edit) bool {
			return bothAmong(e, "FREQ=DAILY", "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA,SU")
		},
	}
}

func dropsCloudsResourceLabel(e change.Edit) bool {
	return strings.HasPrefix(lastStep(e), "goog-gke") && e.After.Unset()
}

// sameResource compares names, paths and URLs. The provider takes a bare name for any path that ends in it.
// A state holds the path of a network, but only the name of an accelerator, whose path is then a change.
func sameResource(e change.Edit) bool {
	before, after := e.Before.Text(), e.After.Text()
	stateHasPath := !e.Deployed && lastStep(e) != "type"
	if !strings.Contains(after, "/") || stateHasPath && !strings.Contains(before, "/") {
		return before[strings.LastIndex(before, "/")+1:] == after[strings.LastIndex(after, "/")+1:]
	}
	_, beforePath, _ := strings.Cut(before, "projects/")
	_, afterPath, isPath := strings.Cut(after, "projects/")
	return isPath && beforePath == afterPath
}

// sameRangeSize takes a size such as /20 for any range of that size, which GKE then chose.
func sameRangeSize(e change.Edit) bool {
	before, after := e.Before.Text(), e.After.Text()
	return strings.HasPrefix(after, "/") && strings.HasSuffix(before, after) ||
		!e.Deployed && strings.HasPrefix(before, "/") && strings.HasSuffix(after, before)
}

func removesIdleBlock(e change.Edit) bool {
	return removed(e) && !e.Before.Items()[0].At("enabled").Is("true")
}

func samePrivateCluster(e change.Edit) bool {
	if lastStep(e) != "private_endpoint_subnetwork" {
		return false // The rest is about false against nothing, which is no difference here anyway.
	}
	// GKE makes this subnet for a cluster with a range for its control plane.
	return (e.Before.Unset() && !e.Deployed || e.After.Unset()) && !e.New("master_ipv4_cidr_block").Unset() || sameResource(e)
}

func sameDuration(e change.Edit) bool {
	before, beforeErr := time.ParseDuration(e.Before.Text())
	after, afterErr := time.ParseDuration(e.After.Text())
	return beforeErr == nil && afterErr == nil && before == after
}
