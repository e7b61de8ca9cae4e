package aks

import (
	"fmt"
	"math"
	"slices"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var windowsWithoutAzureCNI = lint.Rule{
	Name:  poolType + "_windows_without_azure_cni",
	Harm:  lint.Fails,
	Check: checkPools(networksWithoutWindows),
}

func runsWindows() restrict.Condition { return restrict.Is("os_type", "Windows") }

func networksWithoutWindows() []restrict.Row { return windowsNetworkLimits(runsWindows()) }

// osLimits are the rows of os_mismatch.
func osLimits() []restrict.Row { return append(windowsLimits(runsWindows()), skuVersionLimits()...) }

// wouldBreakWindowsLimit tells whether a row would report the pool if it ran Windows.
func (p pool) wouldBreakWindowsLimit() bool {
	assumed := restrict.Given(func(pools.Pool) bool { return true })
	rows := slices.Concat(windowsNetworkLimits(assumed), windowsLimits(assumed), skuVersionLimits())
	return slices.ContainsFunc(rows, func(row restrict.Row) bool { return row.BrokenBy(p.Pool) })
}

func windowsNetworkLimits(windows restrict.Condition) []restrict.Row {
	return []restrict.Row{
		{
			Source:  manual + "concepts-network-cni-overview",
			When:    []restrict.Condition{windows, restrict.Is(networkPlugin, "kubenet", "none")},
			Message: `fails at apply: Windows does not run in a cluster with {network_plugin}. Set {network_plugin:key} to "azure", which may replace the cluster.`,
		},
		{
			Source:  manual + "azure-cni-powered-by-cilium",
			When:    []restrict.Condition{windows, restrict.Is("cluster.network_profile.ebpf_data_plane|cluster.network_profile.network_data_plane", "cilium")},
			Message: "fails at apply: Windows does not run in a cluster with {network_data_plane}. Put the pool in a cluster without Cilium.",
		},
	}
}

func windowsLimits(windows restrict.Condition) []restrict.Row {
	const linuxOnly = "kubelet_config.cpu_manager_policy|kubelet_config.cpu_cfs_quota_period|kubelet_config.topology_manager_policy|" +
		"kubelet_config.allowed_unsafe_sysctls|kubelet_config.pod_max_pid"
	const generation1 = " on a generation 1 image, which {vm_size} cannot boot. Use a size such as Standard_D4s_v5."
	return []restrict.Row{
		{
			Source:  manual + "use-arm64-vms",
			When:    []restrict.Condition{sizeHas(arm), windows},
			Message: "fails at apply: Windows does not run on {vm_size}, which is Arm64. Use a size such as Standard_D4s_v5.",
		},
		{
			Source:  manual + "use-cvm",
			When:    []restrict.Condition{sizeHas(confidential), windows},
			Message: "fails at apply: Windows does not run on {vm_size}, a confidential VM. Use a size such as Standard_D4s_v5.",
		},
		{
			Source:  manual + "aks-virtual-machine-sizes",
			When:    []restrict.Condition{sizeHas(generation2Only), windows, restrict.Is("os_sku", "Windows2019", "Windows2022")},
			Message: "fails at apply: AKS runs {os_sku}" + generation1,
		},
		{
			// From 1.36 on the default is Windows Server 2025, whose image is of generation 2.
			Source:  manual + "aks-virtual-machine-sizes",
			When:    []restrict.Condition{sizeHas(generation2Only), windows, restrict.Is("os_sku", restrict.Unset), runsMinor("vm_size", 0, 35)},
			Message: "fails at apply: before Kubernetes 1.36 AKS runs Windows" + generation1,
		},
		doubtful(restrict.Row{
			Source:  manual + "use-amd-gpus",
			When:    []restrict.Condition{sizeHas(amdInstinct), windows},
			Message: `AKS does not support Windows on {vm_size}, which has AMD GPUs. Set {os_type:key} to "Linux".`,
		}),
		doubtful(restrict.Row{
			Source:  manual + "windows-vs-linux-containers",
			When:    []restrict.Condition{restrict.Set("gpu_instance"), windows},
			Message: "AKS does not support {gpu_instance} on Windows. Remove it.",
		}),
		doubtful(restrict.Row{
			Source:  manual + "custom-node-configuration",
			When:    []restrict.Condition{restrict.Set(linuxOnly), windows},
			Message: "AKS does not support {cpu_manager_policy:key} on Windows. Keep only the image_gc and container_log settings in kubelet_config.",
		}),
		doubtful(restrict.Row{
			Source:  manual + "http-proxy",
			When:    []restrict.Condition{windows, restrict.Set("cluster.http_proxy_config")},
			Message: "AKS does not support Windows in a cluster with http_proxy_config. Put the pool in a cluster without a proxy.",
		}),
		doubtful(restrict.Row{
			Source:  manual + "node-auto-provisioning",
			When:    []restrict.Condition{windows, restrict.Is("cluster.node_provisioning_profile.mode", "Auto")},
			Message: "AKS does not support Windows with node auto-provisioning. Put the pool in a cluster without it.",
		}),
	}
}

func skuVersionLimits() []restrict.Row {
	const source = manual + "upgrade-os-version"
	ends := func(source, sku string, last int, advice string) restrict.Row {
		return restrict.Row{
			Source:  source,
			When:    []restrict.Condition{restrict.Is("os_sku", sku), runsMinor("os_sku", last+1, math.MaxInt)},
			Message: fmt.Sprintf("fails at apply: {os_sku} ends with Kubernetes 1.%d, and it gets {kubernetes_version}. %s.", last, advice),
		}
	}
	starts := func(sku string, first int, fallback string) restrict.Row {
		return restrict.Row{
			Source:  source,
			When:    []restrict.Condition{restrict.Is("os_sku", sku), runsMinor("os_sku", 0, first-1)},
			Message: fmt.Sprintf("fails at apply: {os_sku} needs Kubernetes 1.%d, and it gets {kubernetes_version}. Upgrade first, or set {os_sku:key} to %q.", first, fallback),
		}
	}
	return []restrict.Row{
		ends(poolManual, "Windows2019", 32, `Use "Windows2022", which replaces a deployed pool`),
		ends(source, "Windows2022", 36, `Set orchestrator_version to "1.36"`),
		ends(source, "Ubuntu2204", 36, `Set {os_sku:key} to "Ubuntu"`),
		starts("Ubuntu2404", 32, "Ubuntu"),
		starts("AzureLinux3", 28, "AzureLinux"),
	}
}

// runsMinor holds where the pool writes some argument, and its minor version of Kubernetes, or else its cluster's, is
// within some bounds.
func runsMinor(written string, oldest, newest int) restrict.Condition {
	return restrict.Pair(written, "orchestrator_version|cluster.kubernetes_version", func(_, argument module.Argument) bool {
		version, known := parseVersion(argument.Value)
		return known && oldest <= version.minor && version.minor <= newest
	})
}
