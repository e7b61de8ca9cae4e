package module

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

// These are for Terraform itself, and never reach a provider as settings.
var (
	metaArguments = []string{"count", "for_each", "provider", "depends_on"}
	metaBlocks    = []string{"lifecycle", "provisioner", "connection", "timeouts"}
)

// Settings lists the arguments that are written in the block itself and go to the provider, in order.
func (b *Block) Settings() []Argument {
	var settings []Argument
	for _, name := range b.ArgumentNames() {
		if b.parent != nil || !slices.Contains(metaArguments, name) {
			settings = append(settings, b.Argument(name))
		}
	}
	return settings
}

// NestedNames lists the types of the blocks that are written in this one and go to the provider, each once.
func (b *Block) NestedNames() []string {
	var names []string
	for _, written := range b.body.Blocks {
		if name := tfsyntax.BlockType(written); !slices.Contains(names, name) && (b.parent != nil || !slices.Contains(metaBlocks, name)) {
			names = append(names, name)
		}
	}
	return names
}

// ReadFiles evaluates all that the block sets, so that each data file on which it depends has been read.
func (b *Block) ReadFiles() {
	b.Settings()
	for _, name := range b.NestedNames() {
		for _, nested := range b.expanded(name) {
			nested.ReadFiles()
		}
	}
}

// PathOf names an argument or a nested block within its resource, without positions. It is not ok for a Spot.
func PathOf(subject Subject) (path string, ok bool) {
	var steps []string
	switch subject := subject.(type) {
	case Argument:
		steps = append(subject.block.path(), subject.name)
	case interface{ path() []string }:
		steps = subject.path()
	default:
		return "", false
	}
	return strings.Join(slices.DeleteFunc(steps, isPosition), "."), true
}

// PlacesBehind lists where all is written that a subject's present value may depend on, the nearest first.
func PlacesBehind(subject Subject) []hcl.Range {
	value := subject.site().value
	if !value.Written() {
		return nil
	}
	var places []hcl.Range
	for _, part := range may.Behind(value.Expr) {
		places = append(places, part.Range())
	}
	for _, input := range may.Causes(value.Expr) {
		if assignment := value.Module().tree.Deployment.Assignment(input.Variable()); input.OfRoot() && assignment != nil {
			places = append(places, assignment.SrcRange)
		}
	}
	return places
}
