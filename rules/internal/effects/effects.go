// Package effects holds the tables that say what an edit does to a running pool or cluster, for each release
// of the providers. The files in facts are generated from the providers' schemas by `make effects`. The notes
// here add what no schema shows, and the generator fails when the code that they describe changes.
package effects

import (
	"slices"
	"strings"
	"sync"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
)

// Of gives the table of a pool or cluster resource. It is read when it is first asked for.
func Of(resourceType string) *change.Table { return tables[resourceType]() }

var tables = map[string]func() *change.Table{
	"google_container_node_pool":           sync.OnceValue(gkePool),
	"google_container_cluster":             sync.OnceValue(gkeCluster),
	"azurerm_kubernetes_cluster_node_pool": sync.OnceValue(aksPool),
	"azurerm_kubernetes_cluster":           sync.OnceValue(aksCluster),
}

// lacking lists the wanted texts that are not among some.
func lacking(some, wanted []string) []string {
	return slices.DeleteFunc(slices.Clone(wanted), func(text string) bool { return slices.Contains(some, text) })
}

func lastStep(e change.Edit) string { return e.Path[len(e.Path)-1] }

// removed tells whether an edit empties an argument, turns it off or removes a block.
func removed(e change.Edit) bool { return !e.Before.Unset() && e.After.Unset() }

func wasSet(e change.Edit) bool { return !e.Before.Unset() }

func sameButForCase(e change.Edit) bool { return strings.EqualFold(e.Before.Text(), e.After.Text()) }

// bothAmong tells whether an edit stays within some spellings of one value.
func bothAmong(e change.Edit, texts ...string) bool {
	return e.Before.Is(texts...) && e.After.Is(texts...)
}

// nothing is the usual value of an argument that the cloud leaves empty.
func nothing(change.Edit) change.Value { return change.Value{} }

// always gives a usual value that depends on nothing.
func always(text string) func(change.Edit) change.Value {
	return func(change.Edit) change.Value { return change.Text(text) }
}

// oneOf gives a usual value that the cloud picks among some. Writing any of them may change nothing.
func oneOf(texts ...string) func(change.Edit) change.Value {
	return func(e change.Edit) change.Value { return unknownIf(e.After.Is(texts...), change.Value{}) }
}

func unknownIf(doubt bool, otherwise change.Value) change.Value {
	if doubt {
		return change.Unknown
	}
	return otherwise
}

// withCloudsPart gives the two sides of an edit, first the one that has what the cloud adds by itself. Against
// a state that is the side before. Between two configurations it is the one after, which now spells it out.
func withCloudsPart(e change.Edit) (with, without change.Value) {
	if e.Deployed {
		return e.Before, e.After
	}
	return e.After, e.Before
}

// addedByCloud hides a value that the cloud sets where the configuration has none, though the argument is not
// computed. Writing it out changes nothing, and a rule of its own reports the configuration that lacks it.
func addedByCloud(adds func(e change.Edit, value change.Value) bool) func(change.Edit) bool {
	return func(e change.Edit) bool {
		with, without := withCloudsPart(e)
		return without.Unset() && adds(e, with)
	}
}
