// Package versions answers which releases of a provider, or of Terraform, a module may run with.
package versions

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/hashicorp/go-version"
)

// Range is the releases of a provider, or of Terraform, that a module may run with. The zero Range is all of them.
type Range struct {
	constraints version.Constraints
	// oldest and newest are the bounds that the constraints set, or nil.
	oldest, newest *version.Version

	locked     *version.Version
	lockProves bool

	// narrowed keeps the results of And, since each instance of a module asks for the same, and parsing is slow.
	narrowed map[string]Range
}

// Any is all versions. Unlike the zero Range, it and those made from it remember their results, and serve one goroutine.
func Any() Range { return Range{narrowed: map[string]Range{}} }

// And narrows the versions by a constraint. One that cannot be read, or leaves none, is skipped.
// One that contradicts the locked version shows that the lock is stale.
func (v Range) And(constraint string) Range {
	if known, ok := v.narrowed[constraint]; ok {
		return known
	}
	parsed, err := version.NewConstraint(constraint)
	if err != nil {
		return v
	}
	constraints := slices.Concat(v.constraints, parsed)
	allowed := edgesOf(constraints)
	if len(allowed) == 0 {
		return v
	}
	next := Range{constraints: constraints, oldest: slices.MinFunc(allowed, (*version.Version).Compare), narrowed: map[string]Range{}}
	if !constraints.Check(released("999.0.0")) {
		next.newest = slices.MaxFunc(allowed, (*version.Version).Compare)
	}
	if v.locked != nil && parsed.Check(v.locked) {
		next.locked, next.lockProves = v.locked, v.lockProves
	}
	if v.narrowed != nil {
		v.narrowed[constraint] = next
	}
	return next
}

var majorOnly = regexp.MustCompile(`~>\s*(\d+)\s*(,|$)`)

// AndProvider is And for a provider's constraint, where "~> 4" stops before 5.0. In required_version
// it does not.
func (v Range) AndProvider(constraint string) Range {
	return v.And(majorOnly.ReplaceAllString(constraint, "~> $1.0$2"))
}

// Locked narrows the versions to a provider's entry in a lock file. An entry that the constraints
// contradict is stale, since init refuses it, and so says nothing.
// Unless the folder is sure to be a root, whose lock is the one that counts, no fix may rest on it.
func (v Range) Locked(lock Lock, source string, ofRoot bool) Range {
	if locked := lock[TypeOf(source)]; locked != nil && v.constraints.Check(locked) {
		v.locked, v.lockProves, v.narrowed = locked, ofRoot, map[string]Range{}
	}
	return v
}

// Newest is the locked version, or else the newest that the constraints allow. It is nil where they set no upper
// bound. It serves to look facts up, and not for a message: for "~> 5.0" it is 5.999.999.
func (v Range) Newest() *version.Version { return cmp.Or(v.locked, v.newest) }

// MayBeAtLeast tells whether the locked version, or else the newest allowed, is at least a release.
// A finding rests on this.
func (v Range) MayBeAtLeast(release string) bool {
	return v.Newest() == nil || v.Newest().GreaterThanOrEqual(released(release))
}

// MayBeBelow tells whether the locked version, or else the oldest allowed, is older than a release.
// A finding rests on this.
func (v Range) MayBeBelow(release string) bool {
	oldest := cmp.Or(v.locked, v.oldest)
	return oldest == nil || oldest.LessThan(released(release))
}

// IsAtLeast tells whether the locked version, or else the oldest allowed, is at least a release.
// A fix rests on this.
func (v Range) IsAtLeast(release string) bool {
	if !v.lockProves {
		v.locked = nil
	}
	return !v.MayBeBelow(release)
}

var releases sync.Map

// released parses a release that our own code names, once, since rules ask of every pool.
func released(name string) *version.Version {
	parsed, ok := releases.Load(name)
	if !ok {
		parsed, _ = releases.LoadOrStore(name, version.Must(version.NewVersion(name)))
	}
	return parsed.(*version.Version)
}

var versionInText = regexp.MustCompile(`\d+(\.\d+)*`)

// edgesOf lists the allowed versions at the edges of some constraints. The oldest and the newest of all
// that are allowed are among them, so no list of releases is needed.
func edgesOf(constraints version.Constraints) []*version.Version {
	const last = 999 // It stands for the last release of a series, whatever its number.
	edges := []*version.Version{released("0.0.0")}
	for _, constraint := range constraints {
		edge, err := version.NewVersion(versionInText.FindString(constraint.String()))
		if err != nil {
			continue
		}
		edges = append(edges, edge)
		major, minor, patch := edge.Segments()[0], edge.Segments()[1], edge.Segments()[2]
		for _, near := range [][3]int{
			{major, last, last}, {major, minor, last}, {major, minor, patch + 1},
			{major, minor, patch - 1}, {major, minor - 1, last}, {major - 1, last, last},
		} {
			if neighbour, err := version.NewVersion(fmt.Sprintf("%d.%d.%d", near[0], near[1], near[2])); err == nil {
				edges = append(edges, neighbour)
			}
		}
	}
	return slices.DeleteFunc(edges, func(edge *version.Version) bool { return !constraints.Check(edge) })
}
