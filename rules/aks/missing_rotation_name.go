package aks

import "github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"

var missingRotationName = lint.Rule{
	Name:     poolType + "_missing_rotation_name",
	Harm:     lint.FailsLater,
	Severity: lint.Notice,
	Optional: true,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		name := pool.Argument(rotationName)
		if name.Written() && (!name.Missing() || name.Constant()) {
			return // A written null is a choice to refuse rotations.
		}
		edits := "vm_size"
		if pool.Rotates("zones") {
			edits = "vm_size, disk, zone or subnet"
		} else if !pool.Rotates("vm_size") {
			return
		}
		const message = "fails to apply a new %s, which plans as an update. Set %s to a name that no pool has."
		if name.Written() {
			pass.Report(pool, name, message, edits, lint.Key(name))
		} else {
			pass.Report(pool, pool, message, edits, rotationName).AtResource()
		}
	}),
}
