package aks

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

var versionFormat = regexp.MustCompile(`^v?(\d{1,4})\.(\d{1,4})(?:\.(\d{1,4}))?$`)

// kubernetesVersion is a full version, or the alias of a minor version's newest patch.
type kubernetesVersion struct {
	major, minor, patch int
	hasPatch            bool
}

func parseVersion(version module.Value) (kubernetesVersion, bool) {
	parts := versionFormat.FindStringSubmatch(version.TextOr(""))
	if parts == nil {
		return kubernetesVersion{}, false
	}
	number := func(digits string) int {
		value, _ := strconv.Atoi(digits)
		return value
	}
	return kubernetesVersion{number(parts[1]), number(parts[2]), number(parts[3]), parts[3] != ""}, true
}

func (v kubernetesVersion) newerThan(other kubernetesVersion) bool {
	if v.minor != other.minor {
		return v.minor > other.minor
	}
	return v.hasPatch && other.hasPatch && v.patch > other.patch
}

func (v kubernetesVersion) String() string {
	if v.hasPatch {
		return fmt.Sprintf("%d.%d.%d", v.major, v.minor, v.patch)
	}
	return fmt.Sprintf("%d.%d", v.major, v.minor)
}
