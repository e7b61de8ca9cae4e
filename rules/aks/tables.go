package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

// The sources of the tables' rows start with one of these.
const (
	manual        = "https://learn.microsoft.com/azure/aks/"
	providerRepo  = "https://github.com/hashicorp/terraform-provider-azurerm/"
	providerCode  = providerRepo + "blob/main/internal/services/containers/"
	poolCode      = providerCode + "kubernetes_cluster_node_pool_resource.go"
	poolManual    = providerRepo + "blob/main/website/docs/r/kubernetes_cluster_node_pool.html.markdown"
	apiDefinition = "https://github.com/Azure/azure-rest-api-specs/blob/main/specification/containerservice/resource-manager/" +
		"Microsoft.ContainerService/aks/AgentPoolModels.tsp"
)

// checkPools is the check of a rule that is a table of restrictions on all pools.
func checkPools(table restrict.Table) func(*lint.Pass) { return restrict.OnPools(plainPools, table) }

// ofResource holds for a pool resource, and reports at its reference to the cluster.
func ofResource() restrict.Condition {
	return restrict.Where(cloud.ClusterArgument, module.Argument.Written)
}

func ofDefaultPool() restrict.Condition {
	return restrict.Given(func(p pools.Pool) bool { return !p.IsResource() })
}

// poolIsNew is the check of a fix that would replace or rotate a deployed pool.
const poolIsNew = "the pool is new"

// doubtful makes a row a warning. It is for what a manual rules out, with no sign that AKS refuses it.
func doubtful(row restrict.Row) restrict.Row {
	row.Severity, row.Message = lint.Warning, "may fail at apply: "+row.Message
	return row
}
