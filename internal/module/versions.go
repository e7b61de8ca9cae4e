package module

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/hashicorp/go-version"
)

// Versions is the releases of a provider, or of Terraform, that a module may run with.
type Versions struct {
	locked      *version.Version
	constraints version.Constraints
}

// And narrows the versions by a constraint. One that cannot be read, or leaves none, is skipped.
func (v Versions) And(constraint string) Versions {
	parsed, err := version.NewConstraint(constraint)
	narrowed := Versions{locked: v.locked, constraints: slices.Concat(v.constraints, parsed)}
	if err != nil || len(narrowed.samples(lowest)) == 0 {
		return v
	}
	return narrowed
}

// Reaches tells whether the locked version, or else the newest allowed, is at least a release.
// A finding rests on this.
func (v Versions) Reaches(release string) bool {
	wanted := version.Must(version.NewVersion(release))
	return slices.ContainsFunc(v.samples(wanted), wanted.LessThanOrEqual)
}

// Guarantees tells whether the locked version, or else the oldest allowed, is at least a release.
// A fix rests on this.
func (v Versions) Guarantees(release string) bool {
	wanted := version.Must(version.NewVersion(release))
	return !slices.ContainsFunc(v.samples(lowest), wanted.GreaterThan)
}

var (
	lowest        = version.Must(version.NewVersion("0.0.0"))
	versionInText = regexp.MustCompile(`\d+(\.\d+)*`)
)

// samples lists allowed versions at the edges of the constraints. If any version on one side of
// the given one is allowed, one of these is, so no list of releases is needed.
func (v Versions) samples(also *version.Version) []*version.Version {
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
