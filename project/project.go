// Package project names this plugin and says where its manual is.
package project

import (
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

// Version is the release, or for any other build what Go recorded about the checkout.
func Version() string {
	if release != "" {
		return release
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
