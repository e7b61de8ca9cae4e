// Package project names this plugin and says where its manual is.
package project

import (
	"cmp"
	"runtime/debug"
	"strings"
)

// Name is the label of the plugin's block in .tflint.hcl.
const Name = "nodepool"

// A release build sets both with -ldflags -X.
var (
	repository = "tflint-nodepool/tflint-ruleset-nodepool"
	release    = ""
)

// checkout is what git describe says of the clone. The Makefile sets it, because Go's own record is
// empty under -buildvcs=false.
var checkout = ""

// Version is the release, or for any other build the commit that it was made from.
func Version() string {
	if stamped := cmp.Or(release, checkout); stamped != "" {
		return strings.TrimPrefix(stamped, "v")
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return strings.TrimPrefix(build.Main.Version, "v")
	}
	return "0.0.0-dev"
}

// RuleLink is the address of a rule's page in this build's manual.
func RuleLink(rule string) string {
	ref := "main"
	if release != "" {
		ref = "v" + release
	}
	return "https://github.com/" + repository + "/blob/" + ref + "/docs/rules/" + rule + ".md"
}
