package gke

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

// machine is a parsed machine type of Compute Engine, such as n2-standard-4 or n2-custom-6-16384.
//
// Google keeps adding series and features, so every question asks for a known lack. A series that the table does not
// list lacks nothing.
type machine struct {
	series
	class string // It is the second part of the name, such as standard or custom.
	// size is the number in the third part: of vCPUs, or in a name such as a2-highgpu-2g of GPUs or TPU chips.
	size int
	rest []string
}

func machineOf(name module.Argument) machine { return parseMachine(name.TextOr("")) }

// parseMachine reads the name of a machine type. Any text gives a machine, which at worst lacks nothing.
func parseMachine(name string) machine {
	if strings.HasPrefix(name, "custom-") {
		name = "n1-" + name
	}
	parts := strings.Split(name, "-")
	if len(parts) < 2 {
		return machine{}
	}
	known, ok := knownSeries()[parts[0]+"-"+parts[1]]
	if !ok {
		known = knownSeries()[parts[0]]
	}
	parsed := machine{series: known, class: parts[1]}
	if len(parts) > 2 {
		parsed.size, _ = strconv.Atoi(strings.TrimRight(parts[2], "gt"))
		parsed.rest = parts[3:]
	}
	return parsed
}

// lacksAll tells whether the type is known to have none of some features.
func (m machine) lacksAll(features machineFeature) bool { return m.lacks&features == features }

// refusesDisk tells whether nodes of the type cannot boot from a disk type.
func (m machine) refusesDisk(diskType string) bool {
	feature, known := diskTypes[diskType]
	return known && m.lacksAll(feature)
}

// balancedDisk is a disk type that the machine type takes.
func (m machine) balancedDisk() string {
	if m.lacksAll(pdBalanced) {
		return "hyperdisk-balanced"
	}
	return "pd-balanced"
}

// bundlesSSDs tells whether GKE gives the type local SSDs unasked, as it does from the third generation on.
func (m machine) bundlesSSDs() bool {
	if slices.Contains(m.rest, "nolssd") {
		return false
	}
	return m.ssds == bundled || slices.ContainsFunc(m.rest, func(part string) bool { return strings.HasSuffix(part, "lssd") })
}

// refusesSSDs tells whether the type can have no local SSD.
func (m machine) refusesSSDs() bool {
	return m.lacksAll(localSSD) || (m.ssds == bundled || m.ssds == byName) && !m.bundlesSSDs()
}

// ssdCounts lists the numbers of local SSDs that the type takes, if they are known.
func (m machine) ssdCounts() []int {
	if m.refusesSSDs() || slices.Contains(m.rest, "metal") || m.size == 0 {
		return nil
	}
	if count, fixed := m.fixedSSDs[m.size]; fixed {
		return []int{count}
	}
	for _, step := range m.ssdSteps {
		if m.size <= step.upTo {
			return step.counts
		}
	}
	return nil
}

// refusesGPU tells whether a GPU model is known to need another series.
func (m machine) refusesGPU(model string) bool {
	model = strings.TrimSuffix(model, "-vws")
	if m.lacksAll(anyGPU) {
		return true
	}
	if m.gpu != "" {
		return model != m.gpu && exampleWithGPU(model) != ""
	}
	_, attaches := attachedGPUs()[model]
	return m.attachesGPUs && !attaches && exampleWithGPU(model) != ""
}

// gpuCounts lists the numbers of GPUs of a model that the type takes, if they are known.
func (m machine) gpuCounts(model string) []int {
	model = strings.TrimSuffix(model, "-vws")
	switch {
	case m.attachesGPUs:
		var counts []int
		for _, step := range attachedGPUs()[model] {
			if m.size <= step.upTo {
				counts = append(counts, step.counts...)
			}
		}
		return counts
	case m.gpu != model:
		return nil
	case strings.HasSuffix(m.class, "gpu") && m.size > 0:
		return []int{m.size}
	}
	if count, known := m.gpusByCPUs[m.size]; known {
		return []int{count}
	}
	return nil
}

// exampleWithGPU is a machine type that takes a GPU model, or "" for an unknown model.
func exampleWithGPU(model string) string { return gpuExamples[strings.TrimSuffix(model, "-vws")] }

// tpuHosts is the number of nodes in a topology such as 2x2x4, or 0 where that does not suit the type.
func (m machine) tpuHosts(topology string) int {
	sides := strings.Split(topology, "x")
	if len(sides) != m.tpuDimensions || m.size == 0 {
		return 0
	}
	chips := 1
	for _, side := range sides {
		length, _ := strconv.Atoi(side)
		chips *= length
	}
	return chips / m.size
}
