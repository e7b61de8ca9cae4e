package aks

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var rotationNameConflict = lint.Rule{
	Name: poolType + "_rotation_name_conflict",
	Harm: lint.Replaces,
	Fix:  lint.UnsafeFix,
	Check: func(pass *lint.Pass) {
		if !slices.ContainsFunc(allPools(pass.Tree), func(pool pool) bool { return pool.Writes(rotationName) }) {
			return
		}
		names, temporaryNames := map[nameInCluster][]pool{}, map[nameInCluster][]pool{}
		for _, pool := range allPools(pass.Tree) {
			if key, known := nameOf(pool, "name"); known {
				names[key] = append(names[key], pool)
			}
		}
		for _, pool := range allPools(pass.Tree) {
			temporary := pool.Argument(rotationName)
			if !pools.IsSet(temporary) {
				continue
			}
			key, known := nameOf(pool, rotationName)
			const inUse = "%s at its next rotation: %s is %s name. Use a name that no pool has."
			if temporary.EqualNow(pool.Argument("name").Expr) {
				pass.Report(pool, temporary, inUse, "is deleted", lint.Setting(temporary), "its own").
					AtResourceIf(must.Equal(temporary.Expr, pool.Argument("name").Expr).Holds()).Unsafe(newNameIsFree, ownTemporaryName(pool))
			} else if slices.ContainsFunc(names[key], pool.existsWith) {
				pass.Report(pool, temporary, inUse, "deletes another pool", lint.Setting(temporary), "that pool's").Unsafe(newNameIsFree, ownTemporaryName(pool))
			} else if pool.IsResource() { // The default pool's rotation ends before those of the other pools start.
				checkSharedName(pass, pool, temporaryNames[key])
			}
			if known && pool.IsResource() {
				temporaryNames[key] = append(temporaryNames[key], pool)
			}
		}
	},
}

func checkSharedName(pass *lint.Pass, pool pool, sharers []pool) {
	const fault = "shares %s with %s, so their rotations can collide. "
	temporary := pool.Argument(rotationName)
	rival := slices.IndexFunc(sharers, pool.existsWith)
	var others string
	var atResource bool
	if rival >= 0 {
		others, atResource = "pool "+lint.Quote(sharers[rival].Named().Text), sharers[rival].Declaration() == pool.Declaration() && !may.DependenciesOf(temporary.Expr).Repeated
	} else if repeated, ok := repeatedWithOneName(pool); ok {
		others, atResource = "other instances of "+repeated.Address(), repeated == pool.Declaration()
		if atResource {
			others = "its other instances"
		}
	} else {
		return
	}
	finding := pass.Report(pool, temporary, fault+"Give each pool its own.", lint.Setting(temporary), others).AtResourceIf(atResource).
		Unsafe(newNameIsFree, ownTemporaryName(pool))
	if rival >= 0 {
		finding.ForCaller(temporary, fault+"Apply with -parallelism=1, or set it to %s.", lint.Setting(temporary), others, lint.Null(temporary))
	}
}

const newNameIsFree = "the new name is free"

// ownTemporaryName derives a temporary name from the pool's own. A digest keeps it short enough for Windows, and apart
// from the names that people choose.
func ownTemporaryName(pool pool) edit.Edit {
	name, temporary := pool.Argument("name"), pool.Argument(rotationName)
	text, canCopy := name.SourceText()
	return edit.Set(temporary, `"t${substr(md5(`+text+`), 0, 5)}"`).
		If(canCopy && name.Written() && !strings.Contains(text, "\n") && (temporary.Literal() || must.Equal(temporary.Expr, name.Expr).Holds()))
}

type nameInCluster struct{ cluster, name string }

// nameOf is the zero name, which no pool has, where the pool's cluster is not known.
func nameOf(pool pool, argument string) (nameInCluster, bool) {
	if cluster, known := pool.ClusterKey(); known {
		return nameInCluster{cluster, pools.KeyOf(pool.Argument(argument))}, true
	}
	return nameInCluster{}, false
}

// existsWith tells whether two pools are sure to exist together.
func (p pool) existsWith(other pool) bool {
	return p.Certain() && other.Certain() || p.unconditional() || other.unconditional()
}

func (p pool) unconditional() bool {
	return p.Static() && !p.Writes("count") && !p.Writes("for_each")
}

// repeatedWithOneName finds a count or for_each, of the pool or of a call above it, with which other inputs
// would put more pools of this temporary name in the cluster. Where several instances exist already, they
// are compared with one another instead.
func repeatedWithOneName(pool pool) (*module.Declaration, bool) {
	temporary, cluster := may.DependenciesOf(pool.Argument(rotationName).Expr), pool.Argument(cloud.ClusterArgument)
	if temporary.Repeated || slices.Contains(temporary.Functions, "uuid") ||
		!may.DependenciesOf(pool.Argument("name").Expr).Repeated || may.DependenciesOf(cluster.Expr).Repeated {
		return nil, false
	}
	for block := pool.Block; block != nil; block = block.Declaration().Module().CallInstance() {
		declaration := block.Declaration()
		if !must.AtMostOne(declaration).Holds() && !declaration.Repetition().Constant() {
			return declaration, len(declaration.Instances()) == 1
		}
		// Each instance of a module has its own resources, and so may have its own cluster or random name.
		reference, refers := cluster.Reference()
		if refers && reference.Target.Module().Within(declaration.Module()) || !refers && len(may.DependenciesOf(cluster.Expr).Objects) > 0 || len(temporary.Objects) > 0 {
			break
		}
	}
	return nil, false
}
