package gke

import "sync"

// machineFeature is something that a series may lack. Features combine with |.
type machineFeature uint32

// The features. docs/coverage-gke.md gives the source of each.
const (
	anyGPU machineFeature = 1 << iota
	sev
	sevSNP
	tdx
	nestedVirtualization
	compactPlacement
	tier1Networking
	soleTenancy
	multithreading
	gigabytePages
	windows
	customTypes
	localSSD
	pdStandard
	pdBalanced
	pdSSD
	hyperdisk

	// confidentialNodes is all the technologies of confidential nodes.
	confidentialNodes = sev | sevSNP | tdx
	persistentDisk    = pdStandard | pdBalanced | pdSSD
	// arm is what GKE lacks on all Arm series.
	arm = anyGPU | confidentialNodes | nestedVirtualization | compactPlacement | multithreading | windows
	// fourth is what all series of the fourth generation lack.
	fourth = persistentDisk | windows
)

var diskTypes = map[string]machineFeature{"pd-standard": pdStandard, "pd-balanced": pdBalanced, "pd-ssd": pdSSD, "hyperdisk-balanced": hyperdisk}

// ssdSupply is how a series gets local SSDs.
type ssdSupply uint8

const (
	onRequest ssdSupply = iota
	byName              // Only types with lssd in their name have them.
	bundled             // All types have them, but for those that end in nolssd.
)

// step gives the counts that sizes up to some limit may have.
type step struct {
	upTo   int
	counts []int
}

type series struct {
	lacks machineFeature
	// sizes is the vCPUs of all predefined types. It is given only for series that have stopped gaining small sizes.
	sizes  []int
	custom *customLimits

	ssds      ssdSupply
	fixedSSDs map[int]int // It is the one number of SSDs for each size.
	ssdSteps  []step

	gpu          string // It is the model that comes with the series.
	gpusByCPUs   map[int]int
	attachesGPUs bool

	tpuDimensions int
}

// knownSeries is keyed by the first part of a type's name, or by the first two where those differ in their hardware.
var knownSeries = sync.OnceValue(func() map[string]series {
	const (
		plain       = anyGPU | confidentialNodes
		predefined  = customTypes
		accelerated = predefined | tier1Networking
		onlySEV     = sevSNP | tdx
		onlyTDX     = sev | sevSNP
	)
	a2SSDs := []step{{1, []int{1, 2, 4, 8}}, {2, []int{2, 4, 8}}, {4, []int{4, 8}}, {16, []int{8}}}
	return map[string]series{
		"e2": {
			lacks: plain | localSSD | hyperdisk | nestedVirtualization | compactPlacement | tier1Networking | soleTenancy | gigabytePages,
			sizes: []int{2, 4, 8, 16, 32}, custom: &customLimits{even, 0.5, 8, false},
		},
		"n1": {
			lacks: confidentialNodes | hyperdisk | compactPlacement | gigabytePages,
			sizes: []int{1, 2, 4, 8, 16, 32, 64, 96}, custom: &customLimits{oneOrEven, 0.9, 6.5, true},
			ssdSteps: []step{{96, []int{1, 2, 3, 4, 5, 6, 7, 8, 16, 24}}}, attachesGPUs: true,
		},
		"n2": {
			lacks: plain,
			sizes: []int{2, 4, 8, 16, 32, 48, 64, 80, 96, 128}, custom: &customLimits{evenThenByFour, 0.5, 8, true},
			ssdSteps: []step{
				{10, []int{1, 2, 4, 8, 16, 24}}, {20, []int{2, 4, 8, 16, 24}}, {40, []int{4, 8, 16, 24}}, {80, []int{8, 16, 24}}, {128, []int{16, 24}},
			},
		},
		"n2d": {
			lacks: anyGPU | tdx | nestedVirtualization,
			sizes: []int{2, 4, 8, 16, 32, 48, 64, 80, 96, 128, 224}, custom: &customLimits{doublingThenBySixteen, 0.5, 8, true},
			ssdSteps: []step{{16, []int{1, 2, 4, 8, 16, 24}}, {48, []int{2, 4, 8, 16, 24}}, {80, []int{4, 8, 16, 24}}, {224, []int{8, 16, 24}}},
		},
		"n4": {
			lacks: plain | fourth | localSSD | tier1Networking,
			sizes: []int{2, 4, 8, 16, 32, 48, 64, 80}, custom: &customLimits{even, 2, 8, true},
		},
		"n4a": {lacks: arm | fourth | localSSD | tier1Networking | gigabytePages, custom: &customLimits{anyCount, 2, 8, true}},
		"n4d": {lacks: plain | fourth | localSSD | tier1Networking, custom: &customLimits{doublingThenBySixteen, 0.5, 8, true}},
		"t2a": {lacks: arm | predefined | localSSD | hyperdisk | tier1Networking | soleTenancy, sizes: []int{1, 2, 4, 8, 16, 32, 48}},
		"t2d": {
			lacks: plain | predefined | localSSD | hyperdisk | nestedVirtualization | compactPlacement | tier1Networking | soleTenancy | multithreading,
			sizes: []int{1, 2, 4, 8, 16, 32, 48, 60},
		},

		"c2": {
			lacks: plain | predefined | hyperdisk, sizes: []int{4, 8, 16, 30, 60},
			ssdSteps: []step{{8, []int{1, 2, 4, 8}}, {16, []int{2, 4, 8}}, {30, []int{4, 8}}, {60, []int{8}}},
		},
		"c2d": {
			lacks: anyGPU | onlySEV | predefined | hyperdisk | nestedVirtualization | soleTenancy, sizes: []int{2, 4, 8, 16, 32, 56, 112},
			ssdSteps: []step{{16, []int{1, 2, 4, 8}}, {32, []int{2, 4, 8}}, {56, []int{4, 8}}, {112, []int{8}}},
		},
		"c3": {
			lacks: anyGPU | onlyTDX | predefined | pdStandard, sizes: []int{4, 8, 22, 44, 88, 176},
			ssds: byName, fixedSSDs: map[int]int{4: 1, 8: 2, 22: 4, 44: 8, 88: 16, 176: 32},
		},
		"c3d": {
			lacks: anyGPU | onlySEV | predefined | pdStandard | nestedVirtualization, sizes: []int{4, 8, 16, 30, 60, 90, 180, 360},
			ssds: byName, fixedSSDs: map[int]int{8: 1, 16: 1, 30: 2, 60: 4, 90: 8, 180: 16, 360: 32},
		},
		"c4": {
			lacks: anyGPU | onlyTDX | predefined | fourth,
			ssds:  byName, fixedSSDs: map[int]int{4: 1, 8: 1, 16: 2, 24: 4, 32: 5, 48: 8, 96: 16, 144: 24, 192: 32, 288: 48},
		},
		"c4a": {lacks: arm | predefined | fourth, ssds: byName, fixedSSDs: map[int]int{4: 1, 8: 2, 16: 4, 32: 6, 48: 10, 64: 14, 72: 16}},
		"c4d": {
			lacks: anyGPU | onlySEV | predefined | fourth,
			ssds:  byName, fixedSSDs: map[int]int{8: 1, 16: 1, 32: 2, 48: 4, 64: 6, 96: 8, 192: 16, 384: 32},
		},
		"c4n": {lacks: plain | predefined | fourth},
		"h3":  {lacks: plain | predefined | localSSD | pdStandard | pdSSD | tier1Networking | multithreading},
		"h4d": {lacks: plain | predefined | fourth | tier1Networking | multithreading, ssds: byName, fixedSSDs: map[int]int{192: 10}},

		"m1": {lacks: plain | predefined | nestedVirtualization},
		"m2": {lacks: plain | predefined | localSSD | nestedVirtualization},
		"m3": {lacks: plain | predefined | nestedVirtualization, ssdSteps: []step{{64, []int{4, 8}}, {128, []int{8}}}},
		"m4": {lacks: plain | predefined | fourth | localSSD},
		"z3": {lacks: plain | predefined | pdStandard | windows, ssds: bundled},

		"a2-highgpu":  {lacks: accelerated | confidentialNodes, gpu: "nvidia-tesla-a100", ssdSteps: a2SSDs},
		"a2-megagpu":  {lacks: accelerated | confidentialNodes, gpu: "nvidia-tesla-a100", ssdSteps: a2SSDs},
		"a2-ultragpu": {lacks: accelerated | confidentialNodes, gpu: "nvidia-a100-80gb", fixedSSDs: map[int]int{1: 1, 2: 2, 4: 4, 8: 8}},
		"a3-highgpu":  {lacks: accelerated | onlyTDX | pdStandard, gpu: "nvidia-h100-80gb", ssds: bundled, fixedSSDs: map[int]int{1: 2, 2: 4, 4: 8, 8: 16}},
		"a3-edgegpu":  {lacks: accelerated | pdStandard, gpu: "nvidia-h100-80gb", ssds: bundled, fixedSSDs: map[int]int{8: 16}},
		"a3-megagpu":  {lacks: accelerated | pdStandard, gpu: "nvidia-h100-mega-80gb", ssds: bundled, fixedSSDs: map[int]int{8: 16}},
		"a3-ultragpu": {lacks: accelerated | persistentDisk, gpu: "nvidia-h200-141gb", ssds: bundled, fixedSSDs: map[int]int{8: 32}},
		"a4-highgpu":  {lacks: accelerated | fourth, gpu: "nvidia-b200", ssds: bundled, fixedSSDs: map[int]int{8: 32}},
		"a4x-highgpu": {lacks: accelerated | fourth, gpu: "nvidia-gb200", ssds: bundled, fixedSSDs: map[int]int{4: 4}},
		"g2": {
			lacks: confidentialNodes | hyperdisk | tier1Networking, sizes: []int{4, 8, 12, 16, 24, 32, 48, 96},
			gpu: "nvidia-l4", gpusByCPUs: map[int]int{4: 1, 8: 1, 12: 1, 16: 1, 24: 2, 32: 1, 48: 4, 96: 8},
			fixedSSDs: map[int]int{4: 1, 8: 1, 12: 1, 16: 1, 24: 2, 32: 1, 48: 4, 96: 8},
		},
		"g4": {
			lacks: accelerated | onlySEV | fourth,
			gpu:   "nvidia-rtx-pro-6000", gpusByCPUs: map[int]int{48: 1, 96: 2, 192: 4, 384: 8},
			fixedSSDs: map[int]int{12: 1, 24: 2, 48: 4, 96: 8, 192: 16, 384: 32},
		},

		"ct3p":  {lacks: plain | windows, tpuDimensions: 2},
		"ct4p":  {lacks: plain | windows, tpuDimensions: 3},
		"ct5lp": {lacks: plain | windows, tpuDimensions: 2},
		"ct5p":  {lacks: plain | windows, tpuDimensions: 3},
		"ct6e":  {lacks: plain | windows | persistentDisk, tpuDimensions: 2},
		"tpu7x": {lacks: plain | windows | persistentDisk, tpuDimensions: 3},
	}
})

// attachedGPUs is the models that N1 takes. A number of GPUs suits machines up to some number of vCPUs.
var attachedGPUs = sync.OnceValue(func() map[string][]step {
	return map[string][]step{
		"nvidia-tesla-t4":   {{48, []int{1, 2}}, {96, []int{4}}},
		"nvidia-tesla-p4":   {{24, []int{1}}, {48, []int{2}}, {96, []int{4}}},
		"nvidia-tesla-p100": {{16, []int{1}}, {32, []int{2}}, {96, []int{4}}},
		"nvidia-tesla-v100": {{12, []int{1}}, {24, []int{2}}, {48, []int{4}}, {96, []int{8}}},
	}
})

var gpuExamples = map[string]string{
	"nvidia-tesla-t4":       "n1-standard-4",
	"nvidia-tesla-p4":       "n1-standard-4",
	"nvidia-tesla-p100":     "n1-standard-4",
	"nvidia-tesla-v100":     "n1-standard-4",
	"nvidia-l4":             "g2-standard-4",
	"nvidia-rtx-pro-6000":   "g4-standard-48",
	"nvidia-tesla-a100":     "a2-highgpu-1g",
	"nvidia-a100-80gb":      "a2-ultragpu-1g",
	"nvidia-h100-80gb":      "a3-highgpu-1g",
	"nvidia-h100-mega-80gb": "a3-megagpu-8g",
	"nvidia-h200-141gb":     "a3-ultragpu-8g",
	"nvidia-b200":           "a4-highgpu-8g",
	"nvidia-gb200":          "a4x-highgpu-4g",
}
