package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// blank tells whether an argument is left out or "", which the provider takes for the same.
func blank(argument module.Argument) bool { return argument.Missing() || argument.Is("").Yes() }

// eitherSpelling reads an argument that 4.0 renamed.
func eitherSpelling(block *module.Block, old, current string) module.Argument {
	if block.Writes(old) {
		return block.Argument(old)
	}
	return block.Argument(current)
}

// withReaders extends an unsafe fix's check where the module may read the value back.
func withReaders(check string, argument module.Argument) string {
	if pools.Unread(argument).Holds() {
		return check
	}
	return check + ", and what reads " + argument.Name()
}

// readersCheck is the check of a fix that is safe but for such a reader.
const readersCheck = "its readers accept AKS's value"

// writtenOr is where to report an argument that lacks a value: at itself, or else at the one that calls for it.
func writtenOr(lacking, other module.Argument) module.Argument {
	if lacking.Written() {
		return lacking
	}
	return other
}
