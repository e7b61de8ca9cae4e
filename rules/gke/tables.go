package gke

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

// The tables read better without the package's name before each condition.
var (
	is          = restrict.Is
	isOther     = restrict.IsOtherThan
	isSet       = restrict.Set
	isOutside   = restrict.Outside
	where       = restrict.Where
	whereBeside = restrict.Pair
	given       = restrict.Given
)

func when(conditions ...restrict.Condition) []restrict.Condition { return conditions }

func isOn(path string) restrict.Condition { return is(path, "true") }

// isOff is for a switch that is off unless it is written.
func isOff(path string) restrict.Condition { return is(path, "false", restrict.Unset) }

func isAbsent(path string) restrict.Condition { return is(path, restrict.Unset) }

// hasItem holds where a known item of a list passes a test.
func hasItem(path string, test func(item string) bool) restrict.Condition {
	return where(path, func(list module.Argument) bool {
		items, _ := list.Texts()
		return slices.ContainsFunc(items, test)
	})
}

// hasText holds where a known string other than "" passes a test.
func hasText(path string, test func(text string) bool) restrict.Condition {
	return where(path, func(argument module.Argument) bool {
		text := argument.TextOr("")
		return text != "" && test(text)
	})
}

func isWindows() restrict.Condition {
	return hasText("node_config.image_type", func(image string) bool { return strings.HasPrefix(strings.ToUpper(image), "WINDOWS") })
}

// The sources of the rows.
const (
	apiReference   = "https://pkg.go.dev/cloud.google.com/go/container/apiv1/containerpb"
	gkeManual      = "https://docs.cloud.google.com/kubernetes-engine/docs/"
	computeManual  = "https://docs.cloud.google.com/compute/docs/"
	providerRepo   = "https://github.com/hashicorp/terraform-provider-google/"
	providerManual = providerRepo + "blob/main/website/docs/r/container_cluster.html.markdown"
	providerSource = providerRepo + "tree/main/google/services/container"
	gcloudSource   = "gcloud, api_lib/container/api_adapter.py"
	clusterToolkit = "https://github.com/GoogleCloudPlatform/cluster-toolkit/blob/main/modules/compute/gke-node-pool/main.tf"
	fabricModule   = "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/tree/master/modules/gke-cluster-standard"
	// quotedRefusal is for a restriction that is known from GKE's error, as public code quotes it.
	quotedRefusal = "GKE's error"
)

// only is the table of a rule that has one row.
func only(row restrict.Row) restrict.Table {
	return func() []restrict.Row { return []restrict.Row{row} }
}

// onPools makes a rule's check of a table whose paths start at a pool. A cluster stands for its default pool.
func onPools(table restrict.Table) func(*lint.Pass) {
	return restrict.OnPools(poolsWithDefaults, table)
}

func onClusters(table restrict.Table) func(*lint.Pass) { return restrict.OnClusters(cloud, table) }

// unsupported lowers a row to a warning. It is for what a manual calls unsupported, with no sign that GKE refuses it.
func unsupported(row restrict.Row) restrict.Row {
	row.Severity, row.Harm = lint.Warning, lint.Surprises
	return row
}
