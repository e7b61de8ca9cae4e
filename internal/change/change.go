package change

import (
	"github.com/hashicorp/go-version"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
)

// Effect is what applying a difference does to the resource. A greater one is more disruptive.
type Effect uint8

// The effects, in rising order.
const (
	InPlace        Effect = iota // The nodes keep running.
	RecreatesNodes               // The plan shows an update, and the cloud drains and recreates the nodes.
	Rotates                      // The plan shows an update, and the provider deletes and recreates the pool.
	Replaces                     // The plan replaces the resource.
)

// Path leads to a value as in a state, such as {"node_config", "0", "labels", "team"}.
type Path = deployed.Path

// Side is a resource before or after an edit.
type Side struct {
	// Values is an object like a state's attributes, of no fixed type. Nested blocks are tuples of objects.
	// What is not written is null or missing, and what is unknown, sensitive or ignored is unknown.
	Values eval.Value
	// Release is the provider's release, or nil for the newest.
	Release *version.Version
	// Deployed says that the values come from a state or a plan, which has what the cloud filled in.
	// An attribute that such values lack is unknown, as the release that wrote them did not have it.
	Deployed bool
}

// Difference is one change that the provider sees.
type Difference struct {
	// Path ends at an argument, at a key of a map, or at a type of block of which some are added or removed.
	Path Path
	// Before and After have each side's default filled in. They are null for nothing, and for a default
	// that the cloud chooses among several. They are unknown where the provider marks the argument sensitive.
	// For blocks they are the tuples as given, which may hold such an argument and must not be printed.
	Before, After eval.Value
	Effect        Effect
	// InPlaceFrom is the first later release that neither replaces nor rotates for this, or 0.
	InPlaceFrom Release
	// ByUpgrade says that nobody typed the change: the two releases treat the absent argument differently.
	ByUpgrade bool
}
