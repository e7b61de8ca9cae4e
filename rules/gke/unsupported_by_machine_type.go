package gke

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var unsupportedByMachineType = lint.Rule{
	Name:  poolType + "_unsupported_by_machine_type",
	Harm:  lint.Fails,
	Check: onPools(machineRows),
}

const (
	machineType = "node_config.machine_type"
	gpus        = "node_config.guest_accelerator"
	topology    = "placement_policy.tpu_topology"

	seriesComparison   = computeManual + "machine-resource#machine_type_comparison"
	confidentialManual = "https://docs.cloud.google.com/confidential-computing/confidential-vm/docs/supported-configurations"
)

func machineRows() []restrict.Row {
	return slices.Concat(sizeRows(), gpuRows(), tpuRows(), featureRows(),
		ssdRows("node_config.local_ssd_count", "node_config"),
		ssdRows("node_config."+ephemeralSSDs+".local_ssd_count", ephemeralSSDs),
		ssdRows("node_config.local_nvme_ssd_block_config.local_ssd_count", "local_nvme_ssd_block_config"))
}

func machineLacks(feature machineFeature) restrict.Condition {
	return where(machineType, func(name module.Argument) bool { return machineOf(name).lacksAll(feature) })
}

// isOtherCount tells whether a number above 0 is known, and is not among the known counts.
func isOtherCount(count module.Argument, allowed []int) bool {
	number, _ := count.Number()
	return number > 0 && len(allowed) > 0 && !slices.Contains(allowed, int(number))
}

// oneOf words some numbers as a choice: 1, 2 or 4.
func oneOf(counts []int) string {
	words := make([]string, len(counts))
	for i, count := range counts {
		words[i] = strconv.Itoa(count)
	}
	last := len(words) - 1
	return strings.TrimPrefix(strings.Join(words[:last], ", ")+" or "+words[last], " or ")
}

func sizeRows() []restrict.Row {
	return []restrict.Row{
		{
			Source:  computeManual + "instances/creating-instance-with-custom-machine-type",
			When:    when(where(machineType, func(name module.Argument) bool { return machineOf(name).sizeAdvice() != "" })),
			Message: "fails at apply: {machine_type} does not exist. {detail}.",
			Detail:  func(read func(string) module.Argument) string { return machineOf(read(machineType)).sizeAdvice() },
		},
		{
			Source:  quotedRefusal,
			When:    when(is(machineType, "f1-micro")),
			Message: `fails at apply: {machine_type} has too little memory for GKE. Set {machine_type:key} to "e2-small".`,
		},
	}
}

func gpuRows() []restrict.Row {
	const model, count = gpus + ".type", gpus + ".count"
	return []restrict.Row{
		{
			Source: gkeManual + "how-to/gpus", Each: gpus,
			When: when(whereBeside(model, machineType, func(model, name module.Argument) bool {
				return pools.SurelySet(model) && model.Block().Argument("count").Above(0).Yes() && machineOf(name).refusesGPU(model.TextOr(""))
			})),
			Message: "fails at apply: {machine_type} takes no GPU of {type}. Use a machine type {detail}.",
			Detail: func(read func(string) module.Argument) string {
				if example := exampleWithGPU(read(model).TextOr("")); example != "" {
					return "such as " + strconv.Quote(example)
				}
				return "that has this GPU"
			},
		},
		{
			Source: computeManual + "gpus", Each: gpus,
			When: when(whereBeside(count, machineType, func(count, name module.Argument) bool {
				return isOtherCount(count, machineOf(name).gpuCounts(count.Block().Argument("type").TextOr("")))
			})),
			Message: "fails at apply: {machine_type} cannot have {count} of this GPU. Set {count:key} to {detail}.",
			Detail: func(read func(string) module.Argument) string {
				return oneOf(machineOf(read(machineType)).gpuCounts(read(model).TextOr("")))
			},
		},
	}
}

// ssdRows is the rows for one of the three ways to ask for local SSDs, in the block of a name.
func ssdRows(count, block string) []restrict.Row {
	const source = computeManual + "disks/local-ssd"
	return []restrict.Row{
		{
			Source:  source,
			When:    when(isSet(count), where(machineType, func(name module.Argument) bool { return machineOf(name).refusesSSDs() })),
			Message: "fails at apply: {machine_type} has no local SSDs. Remove them from " + block + `, or use a type such as "n2-standard-4".`,
		},
		{
			Source: source,
			When: when(whereBeside(count, machineType, func(count, name module.Argument) bool {
				// A data cache takes some of the disks.
				return isOtherCount(count, machineOf(name).ssdCounts()) && count.Block().Argument("data_cache_count").Above(0).No()
			})),
			Message: "fails at apply: {machine_type} cannot have {local_ssd_count} in " + block + ". Set it to {detail}.",
			Detail:  func(read func(string) module.Argument) string { return oneOf(machineOf(read(machineType)).ssdCounts()) },
		},
	}
}

func tpuRows() []restrict.Row {
	const source = gkeManual + "concepts/plan-tpus"
	hosts := func(read func(string) module.Argument) int {
		return machineOf(read(machineType)).tpuHosts(read(topology).TextOr(""))
	}
	return []restrict.Row{
		{
			Source: source,
			When: when(whereBeside(topology, machineType, func(topology, name module.Argument) bool {
				sides := machineOf(name).tpuDimensions
				return sides > 0 && topology.TextOr("") != "" && strings.Count(topology.TextOr(""), "x")+1 != sides
			})),
			Message: "fails at apply: {tpu_topology} does not suit {machine_type}. Give it {detail} numbers, joined by x.",
			Detail: func(read func(string) module.Argument) string {
				return strconv.Itoa(machineOf(read(machineType)).tpuDimensions)
			},
		},
		unsupported(restrict.Row{
			Source: source,
			When: when(whereBeside("node_count|initial_node_count", topology, func(count, topology module.Argument) bool {
				wanted := machineOf(count.Block().Nested("node_config").Argument("machine_type")).tpuHosts(topology.TextOr(""))
				return wanted > 1 && isOtherCount(count, []int{wanted})
			})),
			Message: "has {node_count}, but {tpu_topology} takes a node for each TPU host. Set {node_count:key} to {detail}.",
			Detail:  func(read func(string) module.Argument) string { return strconv.Itoa(hosts(read)) },
		}),
	}
}

func featureRows() []restrict.Row {
	const confidential = "node_config.confidential_nodes"
	technology := func(name string, feature machineFeature, example string) restrict.Row {
		return restrict.Row{
			Source: confidentialManual,
			When: when(is(confidential+".confidential_instance_type", name), isOn(confidential+".enabled"), where(machineType, func(name module.Argument) bool {
				return machineOf(name).lacksAll(feature) && !machineOf(name).lacksAll(confidentialNodes)
			})),
			Message: "fails at apply: {machine_type} has no " + name + " for confidential nodes. Use a type such as " + strconv.Quote(example) + ".",
		}
	}
	lacking := func(feature machineFeature, asked restrict.Condition, what, example string) restrict.Row {
		return unsupported(restrict.Row{
			Source:  seriesComparison,
			When:    when(asked, machineLacks(feature)),
			Message: "asks for " + what + ", which GKE does not support on {machine_type}. Use a type such as " + strconv.Quote(example) + ".",
		})
	}
	return []restrict.Row{
		{
			Source:  confidentialManual,
			When:    when(machineLacks(confidentialNodes), isOn(confidential+".enabled")),
			Message: `fails at apply: {machine_type} cannot run confidential nodes. Use a type such as "n2d-standard-4".`,
		},
		{
			Source:  confidentialManual,
			When:    when(machineLacks(confidentialNodes), isAbsent(confidential), isOn("cluster.confidential_nodes.enabled")),
			Message: `fails at apply: its cluster has confidential nodes, which {machine_type} cannot run. Use a type such as "n2d-standard-4".`,
		},
		technology("SEV", sev, "n2d-standard-4"),
		technology("SEV_SNP", sevSNP, "n2d-standard-4"),
		technology("TDX", tdx, "c3-standard-4"),
		lacking(nestedVirtualization, isOn("node_config.advanced_machine_features.enable_nested_virtualization"), "nested virtualization", "n2-standard-4"),
		lacking(multithreading, is("node_config.advanced_machine_features.threads_per_core", "2"), "two threads per core", "n2-standard-4"),
		lacking(compactPlacement, is("placement_policy.type", "COMPACT"), "compact placement", "c2-standard-4"),
		lacking(tier1Networking, is("network_config.network_performance_config.total_egress_bandwidth_tier", "TIER_1"), "Tier 1 bandwidth", "n2-standard-32"),
		lacking(soleTenancy, isSet("node_config.node_group|node_config.sole_tenant_config.node_affinity"), "sole-tenant nodes", "n2-standard-4"),
		lacking(gigabytePages, isSet("node_config.linux_node_config.hugepages_config.hugepage_size_1g"), "huge pages of 1 GB", "c3-standard-4"),
		lacking(windows, isWindows(), "Windows", "n2-standard-4"),
	}
}
