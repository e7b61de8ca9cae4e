package change

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hashicorp/go-version"
)

// Release is a provider's version as one number, as a diff compares thousands of them.
type Release int

const (
	newest   Release = math.MaxInt - 1
	never    Release = math.MaxInt
	partSize         = 1000
)

func releaseOf(v *version.Version) Release {
	if v == nil {
		return newest
	}
	var number Release
	for _, part := range v.Segments()[:3] {
		number = number*partSize + Release(min(part, partSize-1))
	}
	return number
}

// parseRelease reads a version of three parts from a table.
func parseRelease(text string) Release {
	var number Release
	for part := range strings.SplitSeq(text, ".") {
		value, err := strconv.Atoi(part)
		if err != nil || strings.Count(text, ".") != 2 {
			panic("the effects table has a malformed release: " + text)
		}
		number = number*partSize + Release(value)
	}
	return number
}

func (r Release) String() string {
	return fmt.Sprintf("%d.%d.%d", r/partSize/partSize, r/partSize%partSize, r%partSize)
}
