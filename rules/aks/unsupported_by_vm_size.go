package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var unsupportedByVMSize = lint.Rule{
	Name:  poolType + "_unsupported_by_vm_size",
	Harm:  lint.Fails,
	Check: checkPools(sizeLimits),
}

func sizeLimits() []restrict.Row {
	fips := restrict.Is("fips_enabled", "true")
	return []restrict.Row{
		doubtful(restrict.Row{
			// A System pool on such a size is left to unusable_system_pool.
			Source: manual + "quotas-skus-regions",
			When: []restrict.Condition{
				restrict.Where("vm_size", func(size module.Argument) bool { return sizeOf(size).tiny() }),
				restrict.Given(func(p pools.Pool) bool { return !pool{p}.isSystem() }),
			},
			Message: "AKS asks for 2 cores and 2 GB, and {vm_size} has less. Use a larger size, such as Standard_D2s_v5.",
		}),
		{
			Source:  manual + "use-arm64-vms",
			When:    []restrict.Condition{fips, sizeHas(arm), runsUbuntu()},
			Message: `fails at apply: Ubuntu has no FIPS image for {vm_size}, which is Arm64. Set {os_sku:key} to "AzureLinux".`,
		},
		{
			Source:  manual + "use-cvm",
			When:    []restrict.Condition{fips, sizeHas(confidential)},
			Message: "fails at apply: AKS has no FIPS image for {vm_size}, a confidential VM. Set {fips_enabled:key} to false.",
		},
		{
			Source:  manual + "use-cvm",
			When:    []restrict.Condition{restrict.Is("os_sku", "Ubuntu2204"), sizeHas(confidential)},
			Message: `fails at apply: {os_sku} has no image for {vm_size}, a confidential VM. Set {os_sku:key} to "Ubuntu".`,
		},
		{
			Source:  manual + "use-pod-sandboxing",
			When:    []restrict.Condition{restrict.Is("workload_runtime", kata), sizeHas(generation1Only | arm | confidential)},
			Message: "fails at apply: {workload_runtime} does not run on {vm_size}. Use a size such as Standard_D4s_v5.",
		},
		{
			Source:  manual + "enable-host-encryption",
			When:    []restrict.Condition{restrict.Is(hostEncryption, "true"), sizeHas(noHostEncryption)},
			Message: "fails at apply: {vm_size} has no encryption at host. Use a size that has, such as Standard_D4s_v5.",
		},
		{
			Source:  manual + "concepts-network-azure-cni-overlay",
			When:    []restrict.Condition{sizeHas(sgxV2), restrict.Is(pluginMode, "overlay")},
			Message: "fails at apply: {vm_size} does not work with the cluster's {network_plugin_mode}. Use a size such as Standard_DC4as_v5.",
		},
		doubtful(restrict.Row{
			Source:  manual + "use-amd-gpus",
			When:    []restrict.Condition{restrict.Is("os_sku", "AzureLinux", "AzureLinux3"), sizeHas(amdInstinct)},
			Message: `AKS does not support {os_sku} on {vm_size}, which has AMD GPUs. Set {os_sku:key} to "Ubuntu".`,
		}),
		{
			Source:   manual + "use-nvidia-gpu",
			When:     []restrict.Condition{sizeHas(amdNVv4), restrict.Is("gpu_driver", "Install", restrict.Unset)},
			Message:  "gets no GPU driver: AKS does not support the AMD GPU of {vm_size}. Use a size such as Standard_NC4as_T4_v3.",
			Severity: lint.Warning,
			Harm:     lint.Surprises,
		},
	}
}
