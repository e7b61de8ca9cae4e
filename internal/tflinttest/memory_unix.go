//go:build unix

package tflinttest

import (
	"os"
	"runtime"
	"syscall"
)

// PeakMemory is the most bytes that an ended tflint, or any one of its plugins, had resident.
func PeakMemory(process *os.ProcessState) int64 {
	peak := process.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
