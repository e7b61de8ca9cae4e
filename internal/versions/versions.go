// Package versions answers which releases of a provider, or of Terraform, a module may run with.
package versions

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/hashicorp/go-version"
)

// Range is the releases of a provider, or of Terraform, that a module may run with.
type Range struct {
	locked      *version.Version
	lockProves  bool
	constraints version.Constraints
	answers     *answers // It is nil in the zero Range, which then works everything out anew.
}

// answers keeps what has been asked of one Range. Rules ask the same of every pool, and parsing versions is slow.
type answers struct {
	narrowed                map[string]Range
	mayBeAtLeast, isAtLeast map[string]bool
}

// Any is all versions. It and the Ranges made from it remember their answers, and serve one goroutine.
func Any() Range { return Range{}.remembering() }

func (v Range) remembering() Range {
	v.answers = &answers{map[string]Range{}, map[string]bool{}, map[string]bool{}}
	return v
}

func (v Range) kept() *answers { return cmp.Or(v.answers, &answers{}) }

func remembered[T Range | bool](kept map[string]T, question string, answer func(string) T) T {
	found, ok := kept[question]
	if !ok {
		if found = answer(question); kept != nil {
			kept[question] = found
		}
	}
	return found
}

// And narrows the versions by a constraint. One that cannot be read, or leaves none, is skipped.
// One that contradicts the locked version shows that the lock is stale.
func (v Range) And(constraint string) Range { return remembered(v.kept().narrowed, constraint, v.and) }

func (v Range) and(constraint string) Range {
	parsed, err := version.NewConstraint(constraint)
	narrowed := Range{constraints: slices.Concat(v.constraints, parsed)}
	if err != nil || len(narrowed.samples(lowest)) == 0 {
		return v
	}
	if v.locked != nil && parsed.Check(v.locked) {
		narrowed.locked, narrowed.lockProves = v.locked, v.lockProves
	}
	return narrowed.remembering()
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
		v.locked, v.lockProves = locked, ofRoot
		return v.remembering()
	}
	return v
}

// MayBeAtLeast tells whether the locked version, or else the newest allowed, is at least a release.
// A finding rests on this.
func (v Range) MayBeAtLeast(release string) bool {
	return remembered(v.kept().mayBeAtLeast, release, v.mayBeAtLeast)
}

func (v Range) mayBeAtLeast(release string) bool {
	wanted := version.Must(version.NewVersion(release))
	return slices.ContainsFunc(v.samples(wanted), wanted.LessThanOrEqual)
}

// MayBeBelow tells whether the locked version, or else the oldest allowed, is older than a release.
// A finding rests on this.
func (v Range) MayBeBelow(release string) bool {
	return slices.ContainsFunc(v.samples(lowest), version.Must(version.NewVersion(release)).GreaterThan)
}

// IsAtLeast tells whether the locked version, or else the oldest allowed, is at least a release.
// A fix rests on this.
func (v Range) IsAtLeast(release string) bool {
	return remembered(v.kept().isAtLeast, release, v.isAtLeast)
}

func (v Range) isAtLeast(release string) bool {
	if !v.lockProves {
		v.locked = nil
	}
	return !v.MayBeBelow(release)
}

var (
	lowest        = version.Must(version.NewVersion("0.0.0"))
	versionInText = regexp.MustCompile(`\d+(\.\d+)*`)
)

// samples lists allowed versions at the edges of the constraints. If any version on one side of
// the given one is allowed, one of these is, so no list of releases is needed.
func (v Range) samples(also *version.Version) []*version.Version {
	if v.locked != nil {
		return []*version.Version{v.locked}
	}
	samples := []*version.Version{also}
	for _, constraint := range v.constraints {
		if edge, err := version.NewVersion(versionInText.FindString(constraint.String())); err == nil {
			parts := edge.Segments64()
			samples = append(samples, edge)
			if next, err := version.NewVersion(fmt.Sprintf("%d.%d.%d", parts[0], parts[1], parts[2]+1)); err == nil {
				samples = append(samples, next)
			}
		}
	}
	return slices.DeleteFunc(samples, func(sample *version.Version) bool { return !v.constraints.Check(sample) })
}
