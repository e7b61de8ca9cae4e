//go:build !unix

package tflinttest

import "os"

// PeakMemory is not measured on this system.
func PeakMemory(*os.ProcessState) int64 { return 0 }
