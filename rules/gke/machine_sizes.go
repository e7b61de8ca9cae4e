package gke

import (
	"fmt"
	"slices"
	"strconv"
)

// memoryStep is the number of MiB that a custom type's memory is a multiple of.
const memoryStep = 256

// customLimits is what a series allows its custom types. Memory is in GiB for each vCPU.
type customLimits struct {
	allows                  func(cpus int) bool
	leastMemory, mostMemory float64
	extends                 bool // With -ext, a type may have more memory.
}

// sizeAdvice says what to write in place of a size that the series lacks. It is "" for any other size.
func (m machine) sizeAdvice() string {
	switch {
	case m.class == "custom" && m.lacksAll(customTypes):
		return "This series has no custom types: use a predefined one"
	case m.size == 0:
		return ""
	case m.class == "custom":
		return m.customAdvice()
	case !slices.Contains([]string{"standard", "highmem", "highcpu"}, m.class):
		return ""
	}
	// A size above all known ones may be new.
	if next, exists := slices.BinarySearch(m.sizes, m.size); !exists && next < len(m.sizes) {
		return fmt.Sprintf("Use the next size, with %d vCPUs", m.sizes[next])
	}
	return ""
}

func (m machine) customAdvice() string {
	if m.custom == nil || len(m.rest) == 0 {
		return ""
	}
	if !m.custom.allows(m.size) {
		next := m.size
		for !m.custom.allows(next) {
			next++
		}
		return fmt.Sprintf("Use the next size, with %d vCPUs", next)
	}
	memory, err := strconv.Atoi(m.rest[0])
	least, most := m.custom.leastMemory*1024*float64(m.size), m.custom.mostMemory*1024*float64(m.size)
	switch extended := slices.Contains(m.rest, "ext"); {
	case err != nil:
		return ""
	case memory%memoryStep != 0:
		return fmt.Sprintf("Give the memory in MiB, as a multiple of %d", memoryStep)
	case extended && !m.custom.extends:
		return "This series has no extended memory: remove -ext"
	case float64(memory) < least:
		return fmt.Sprintf("Give it at least %g GiB of memory for each vCPU", m.custom.leastMemory)
	case float64(memory) > most && !extended:
		return fmt.Sprintf("Give it at most %.0f MiB of memory", most)
	}
	return ""
}

func anyCount(int) bool { return true }

func even(cpus int) bool { return cpus%2 == 0 }

func oneOrEven(cpus int) bool { return cpus == 1 || even(cpus) }

func evenThenByFour(cpus int) bool { return even(cpus) && (cpus <= 32 || cpus%4 == 0) }

func doublingThenBySixteen(cpus int) bool { return cpus == 2 || cpus == 4 || cpus == 8 || cpus%16 == 0 }
