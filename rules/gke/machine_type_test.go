package gke

import (
	"slices"
	"strings"
	"testing"
)

func TestAnUnknownTypeLacksNothing(t *testing.T) {
	for _, name := range []string{"", "-", "n9-standard-3", "n9-custom-3-1000", "a3-futuregpu-8g", "e2", "N2-STANDARD-3"} {
		unknown := parseMachine(name)
		if unknown.lacks != 0 || unknown.refusesSSDs() || unknown.refusesGPU("nvidia-l4") || unknown.sizeAdvice() != "" ||
			unknown.ssdCounts() != nil || unknown.gpuCounts("nvidia-l4") != nil {
			t.Errorf("%q has a restriction", name)
		}
	}
}

func TestSizes(t *testing.T) {
	for name, want := range map[string]string{
		"e2-medium": "", "e2-custom-medium-4096": "", "n2-standard-256": "", "c3-standard-192-metal": "", "n1-ultramem-40": "",
		"custom-1-1024": "", "n2-custom-36-18432": "", "n2-custom-2-32768-ext": "", "n4a-custom-3-6144": "", "g2-custom-4-19456": "",
		"e2-standard-1":          "with 2 vCPUs",
		"c3-standard-16":         "with 22 vCPUs",
		"n2-custom-3-4096":       "with 4 vCPUs",
		"n2-custom-34-34816":     "with 36 vCPUs",
		"n2d-custom-6-6144":      "with 8 vCPUs",
		"custom-5-5120":          "with 6 vCPUs",
		"n2-custom-4-16":         "a multiple of 256",
		"n4-custom-4-4096":       "at least 2 GiB",
		"custom-2-16384":         "at most 13312 MiB",
		"e2-custom-2-32768-ext":  "remove -ext",
		"c3-custom-4-8192":       "no custom types",
		"n2-custom-4-a-mistyped": "",
	} {
		if got := parseMachine(name).sizeAdvice(); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestLocalSSDs(t *testing.T) {
	for name, want := range map[string]struct {
		bundles, refuses bool
		counts           []int
	}{
		"e2-standard-4":              {refuses: true},
		"c4-standard-8":              {refuses: true},
		"a3-edgegpu-8g-nolssd":       {refuses: true},
		"c4-standard-32-lssd":        {bundles: true, counts: []int{5}},
		"c4-standard-288-lssd-metal": {bundles: true},
		"z3-highmem-88-highlssd":     {bundles: true},
		"n9-standard-8-lssd":         {bundles: true},
		"a3-highgpu-2g":              {bundles: true, counts: []int{4}},
		"n2-custom-22-22528":         {counts: []int{4, 8, 16, 24}},
		"g2-standard-24":             {counts: []int{2}},
	} {
		parsed := parseMachine(name)
		if parsed.bundlesSSDs() != want.bundles || parsed.refusesSSDs() != want.refuses || !slices.Equal(parsed.ssdCounts(), want.counts) {
			t.Errorf("%s: bundles %t, refuses %t, counts %v", name, parsed.bundlesSSDs(), parsed.refusesSSDs(), parsed.ssdCounts())
		}
	}
}

func TestGPUs(t *testing.T) {
	for _, c := range []struct {
		name, model string
		refuses     bool
		counts      []int
	}{
		{"n2-standard-4", "nvidia-tesla-t4", true, nil},
		{"n1-standard-4", "nvidia-l4", true, nil},
		{"g2-standard-4", "nvidia-tesla-t4", true, nil},
		{"g2-standard-4", "nvidia-future", false, nil},
		{"g2-standard-24", "nvidia-l4-vws", false, []int{2}},
		{"g4-standard-12", "nvidia-rtx-pro-6000", false, nil},
		{"a2-highgpu-4g", "nvidia-tesla-a100", false, []int{4}},
		{"n1-standard-16", "nvidia-tesla-v100", false, []int{2, 4, 8}},
	} {
		if parsed := parseMachine(c.name); parsed.refusesGPU(c.model) != c.refuses || !slices.Equal(parsed.gpuCounts(c.model), c.counts) {
			t.Errorf("%s with %s: refuses %t, counts %v", c.name, c.model, parsed.refusesGPU(c.model), parsed.gpuCounts(c.model))
		}
	}
}

func TestTheAdviceNamesWhatWorks(t *testing.T) {
	for model, name := range gpuExamples {
		if example := parseMachine(name); example.refusesGPU(model) || example.gpuCounts(model) == nil {
			t.Errorf("%s does not take %s", name, model)
		}
	}
	for name, known := range knownSeries() {
		if parsed := (machine{series: known}); parsed.refusesDisk(parsed.balancedDisk()) {
			t.Errorf("%s refuses %s", name, parsed.balancedDisk())
		}
	}
}

// Compute Engine's comparison denies these, but Google's own tests run them.
func TestDisksThatWorkAgainstTheManual(t *testing.T) {
	for name, disk := range map[string]string{"n2d-standard-2": "hyperdisk-balanced", "g2-standard-4": "pd-standard"} {
		if parseMachine(name).refusesDisk(disk) {
			t.Errorf("%s refuses %s", name, disk)
		}
	}
}

func TestTPUHosts(t *testing.T) {
	for topology, want := range map[string]int{"2x2x4": 4, "2x2x1": 1, "4x4": 0, "ax2x2": 0} {
		if got := parseMachine("ct5p-hightpu-4t").tpuHosts(topology); got != want {
			t.Errorf("%s: got %d hosts, want %d", topology, got, want)
		}
	}
}
