package aks

import (
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

// trait is something that all sizes of a series have or lack.
type trait uint16

const (
	arm trait = 1 << iota
	generation1Only
	generation2Only
	confidential
	sgxV2
	noEphemeralDisk
	noHostEncryption
	oneGB
	nvidiaGPU
	// partitionedGPU is a GPU that gpu_instance can divide: A100, H100 or H200.
	partitionedGPU
	amdInstinct
	amdNVv4
)

// series is what is known of the sizes that differ only in their number.
type series struct {
	traits trait
	// ephemeralGiB is the larger of a size's cache and its temporary disk. It is nil where that is not known.
	ephemeralGiB func(number float64) float64
}

// knownSeries has each series by its sizes' names, with # for the number. These facts age, and docs/coverage-aks.md gives
// their sources. A series that is not listed is never a finding.
var knownSeries = sync.OnceValue(func() map[string]series {
	perCore := func(gib float64) func(float64) float64 { return func(cores float64) float64 { return gib * cores } }
	byName := map[string]series{}
	for names, facts := range map[string]series{
		"A#_v2 A#m_v2 E#_v3":          {traits: generation1Only},
		"D#_v2 D#_v3":                 {traits: generation1Only | noEphemeralDisk | noHostEncryption},
		"B#s B#ls B#ms D# DS# F# F#s": {},
		"D#a_v4 E#a_v4 E#as_v4 E#s_v3 E#ads_v5 E#d_v4 E#ds_v4 D#d_v4 D#d_v5 D#lds_v5": {},
		"L#s_v2 L#s_v3 L#as_v3 M#s M#ms":                                              {},
		"DS#_v2":                                                                      {ephemeralGiB: cacheOfDSv2},
		"F#s_v2":                                                                      {ephemeralGiB: perCore(16)},
		"D#s_v3 D#as_v4":                                                              {ephemeralGiB: perCore(25)},
		"D#ds_v4 D#ds_v5 D#ads_v5 E#d_v5 E#ds_v5 E#bds_v5": {ephemeralGiB: perCore(37.5)},

		"B#s_v2 B#ls_v2 B#as_v2 B#als_v2":                           {traits: noEphemeralDisk},
		"B#ts_v2 B#ats_v2":                                          {traits: noEphemeralDisk | oneGB},
		"D#_v4 D#s_v4 E#_v4 E#s_v4":                                 {traits: noEphemeralDisk},
		"D#_v5 D#s_v5 D#ls_v5 D#as_v5 E#_v5 E#s_v5 E#as_v5 E#bs_v5": {traits: noEphemeralDisk},

		"D#s_v6 D#ls_v6 D#as_v6 D#als_v6 E#s_v6 E#as_v6 F#as_v6 F#als_v6 F#ams_v6":          {traits: generation2Only | noEphemeralDisk},
		"D#s_v7 D#ls_v7 D#as_v7 D#als_v7 E#s_v7 E#as_v7 F#as_v7 F#als_v7 F#ams_v7":          {traits: generation2Only | noEphemeralDisk},
		"D#ds_v6 D#lds_v6 D#ads_v6 D#alds_v6 E#ds_v6 E#ads_v6 FX#mds M#s_v2 M#ms_v2":        {traits: generation2Only},
		"D#ds_v7 D#lds_v7 D#ads_v7 D#alds_v7 E#ds_v7 E#ads_v7 F#ads_v7 F#alds_v7 F#amds_v7": {traits: generation2Only},

		"B#pts_v2": {traits: arm | noEphemeralDisk | oneGB},
		"B#ps_v2 B#pls_v2 D#ps_v5 D#pls_v5 E#ps_v5 D#ps_v6 D#pls_v6 E#ps_v6": {traits: arm | noEphemeralDisk},
		"D#pds_v5 D#plds_v5 E#pds_v5 D#pds_v6 D#plds_v6 E#pds_v6":            {traits: arm},

		"DC#s_v2 DC#_v2":                          {traits: sgxV2 | generation2Only},
		"DC#s_v3":                                 {traits: generation2Only | noEphemeralDisk},
		"DC#as_v5 EC#as_v5 DC#as_v6 EC#as_v6":     {traits: confidential | noEphemeralDisk},
		"DC#ads_v5 EC#ads_v5 DC#ads_v6 EC#ads_v6": {traits: confidential},

		"NC# NC#r NC#s_v2 NC#rs_v2 NC#s_v3 NC#rs_v3 NC#as_T4_v3 NC#ads_A10_v4 ND#s ND#rs": {traits: nvidiaGPU},
		"NV# NV#s_v2 NV#s_v3 NV#ads_A10_v5 NV#adms_A10_v5":                                {traits: nvidiaGPU},
		"ND#rs_v2": {traits: nvidiaGPU | generation2Only},
		"NC#ads_A100_v4 ND#asr_v4 ND#amsr_A100_v4":                                     {traits: nvidiaGPU | partitionedGPU | generation2Only},
		"NC#ads_H100_v5 NC#adis_H100_v5 NCC#ads_H100_v5 ND#isr_H100_v5 ND#isr_H200_v5": {traits: nvidiaGPU | partitionedGPU},
		"ND#isr_MI300X_v5 ND#is_MI300X_v5":                                             {traits: amdInstinct},
		"NV#as_v4":                                                                     {traits: amdNVv4},
	} {
		for name := range strings.FieldsSeq(strings.ToLower(names)) {
			byName[name] = facts
		}
	}
	return byName
})

// cacheOfDSv2 doubles from DS1 to DS5. From DS11 on it gives more than any disk may have, and so no finding.
func cacheOfDSv2(step float64) float64 { return 43 * math.Pow(2, step-1) }

// largestWithKnownDisk is the greatest number up to which ephemeralGiB holds in every series.
const largestWithKnownDisk = 64

// vmSize is a size of a known series. The zero vmSize is any other, and has no traits.
type vmSize struct {
	series
	number float64
}

func sizeOf(argument module.Argument) vmSize { return parseSize(argument.TextOr("")) }

// parseSize reads a name such as Standard_E8-2ds_v5 in any case, as Azure does. A number after a hyphen counts the cores
// that are left on, and changes nothing else.
func parseSize(name string) vmSize {
	name, isStandard := strings.CutPrefix(strings.ToLower(name), "standard_")
	start := strings.IndexAny(name, digits)
	if !isStandard || start < 0 {
		return vmSize{}
	}
	rest := strings.TrimLeft(name[start:], digits)
	number, _ := strconv.ParseFloat(name[start:len(name)-len(rest)], 64)
	facts, known := knownSeries()[name[:start]+"#"+strings.TrimLeft(rest, "-"+digits)]
	if !known {
		return vmSize{}
	}
	return vmSize{facts, number}
}

const digits = "0123456789"

// has tells whether the size is known, and has one of some traits.
func (s vmSize) has(traits trait) bool { return s.traits&traits != 0 }

// tiny tells whether the size is known to have one core or 1 GB.
func (s vmSize) tiny() bool { return s.number == 1 || s.has(oneGB) }

// roomForEphemeralDisk is in GiB, and is infinite where it is not known.
func (s vmSize) roomForEphemeralDisk() float64 {
	if s.ephemeralGiB == nil || s.number > largestWithKnownDisk {
		return math.Inf(1)
	}
	return s.ephemeralGiB(s.number)
}

// sizeHas holds for a pool whose size has one of some traits.
func sizeHas(traits trait) restrict.Condition {
	return restrict.Where("vm_size", func(size module.Argument) bool { return sizeOf(size).has(traits) })
}
