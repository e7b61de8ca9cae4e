package gke

import (
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/deployed"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/changes"
)

var lastLabelRemoved = lint.Rule{
	Name:          poolType + "_last_label_removed",
	Harm:          lint.Fails,
	JudgesChanges: true,
	Check: func(pass *lint.Pass) {
		for _, c := range changes.Of(pass, cloud) {
			labels := change.Path{"node_config", "0", "labels"}
			removed := c.Under(labels...)
			if c.Type != poolType || c.Action != deployed.Update || len(removed) == 0 {
				continue
			}
			// The provider drops an empty map from its request, which then names no field.
			held, _ := c.Before.At(labels...).Keys()
			if c.After.At(labels...).Unset() && slices.ContainsFunc(held, isOwnLabel) && !ignoresSome(c, labels, held) {
				c.Report(pass, cloud, changes.Message{
					Who: c.Who("Pool"), Causes: removed[:1], Severity: lint.Error,
					Harm: "fails at apply", Advice: "The provider cannot remove a pool's last label, so keep one.",
				})
			}
		}
	},
}

// isOwnLabel tells a label that someone typed from one that GKE adds.
func isOwnLabel(key string) bool {
	return !strings.Contains(key, "gke.io/") && !strings.HasPrefix(key, "cloud.google.com/")
}

// ignoresSome tells whether ignore_changes keeps one of a map's keys, so that the map does not become empty.
func ignoresSome(c *changes.Change, path change.Path, keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return c.Block.Ignores(append(slices.Clone(path), key)...) })
}
