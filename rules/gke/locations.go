package gke

import (
	"regexp"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

var regionOrZone = regexp.MustCompile(`^([a-z]+-[a-z]+\d+)(-[a-z])?$`)

func isZone(location string) bool {
	parts := regionOrZone.FindStringSubmatch(location)
	return parts != nil && parts[2] != ""
}

// zoneOutside finds a zone that is known to lie in another region than a location.
func zoneOutside(zones []string, location string) (string, bool) {
	for _, zone := range zones {
		if own, home := regionOrZone.FindStringSubmatch(zone), regionOrZone.FindStringSubmatch(location); own != nil && home != nil && own[1] != home[1] {
			return zone, true
		}
	}
	return "", false
}

func bothKnownAndDifferent(a, b string) bool { return a != "" && b != "" && a != b }

// differentProjects tells whether two projects are known to differ. An ID starts with a letter, and a number may
// stand for any ID.
func differentProjects(a, b string) bool {
	isNumber := func(project string) bool { return strings.Trim(project, "0123456789") == "" }
	return bothKnownAndDifferent(a, b) && isNumber(a) == isNumber(b)
}

// projectOf is the project of a resource, or "" where it is unknown.
func projectOf(resource *module.Block) string {
	project := resource.Argument("project")
	if provider := resource.Declaration().ProviderBlock(); provider != nil && project.Missing() {
		project = provider.Argument("project")
	}
	return project.TextOr("")
}

// defaultLocationOf is where its provider puts a resource that has no location. It is "" for any other
// resource, and where it is unknown.
func defaultLocationOf(resource *module.Block) string {
	provider := resource.Declaration().ProviderBlock()
	if provider == nil || !resource.Argument("location").Missing() || resource.Writes("zone") || resource.Writes("region") {
		return ""
	}
	location := provider.Argument("region")
	if location.Missing() || !cloud.Versions(resource).MayBeAtLeast("5.0.0") {
		location = provider.Argument("zone")
	}
	return location.TextOr("")
}
