package gke

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/may"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/changes"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

// keptFeature is a block of a cluster that is optional and computed, so that its removal plans nothing.
type keptFeature struct {
	parent, name string // The parent is "" for a block of the cluster itself.
	// argument is the one that turns the feature off, with the value off.
	argument, off string
}

// keptFeatures leaves out network_policy_config, which network_policy_single_toggle makes dynamic on purpose.
var keptFeatures = []keptFeature{
	{"", "cluster_autoscaling", "enabled", "false"},
	{"", "cost_management_config", "enabled", "false"},
	{"", "database_encryption", "state", `"DECRYPTED"`},
	{"", "default_snat_status", "disabled", "false"},
	{"", "gateway_api_config", "channel", `"CHANNEL_DISABLED"`},
	{"", "identity_service_config", "enabled", "false"},
	{"", "mesh_certificates", "enable_certificates", "false"},
	{"", "service_external_ips_config", "enabled", "false"},
	{"", "vertical_pod_autoscaling", "enabled", "false"},
	{"monitoring_config", "managed_prometheus", "enabled", "false"},
	{"addons_config", "cloudrun_config", "disabled", "true"},
	{"addons_config", "config_connector_config", "enabled", "false"},
	{"addons_config", "dns_cache_config", "enabled", "false"},
	{"addons_config", "gce_persistent_disk_csi_driver_config", "enabled", "false"},
	{"addons_config", "gcp_filestore_csi_driver_config", "enabled", "false"},
	{"addons_config", "gcs_fuse_csi_driver_config", "enabled", "false"},
	{"addons_config", "gke_backup_agent_config", "enabled", "false"},
	{"addons_config", "horizontal_pod_autoscaling", "disabled", "true"},
	{"addons_config", "http_load_balancing", "disabled", "true"},
	{"addons_config", "lustre_csi_driver_config", "enabled", "false"},
	{"addons_config", "parallelstore_csi_driver_config", "enabled", "false"},
	{"addons_config", "ray_operator_config", "enabled", "false"},
	{"addons_config", "stateful_ha_config", "enabled", "false"},
}

var switchCannotTurnOff = lint.Rule{
	Name:     clusterType + "_switch_cannot_turn_off",
	Harm:     lint.Surprises,
	Severity: lint.Notice,
	Fix:      lint.UnsafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		for _, found := range oneWaySwitches(cluster) {
			if finding := found.report(pass, cluster); finding != nil {
				finding.Unsafe("the feature may go off", found.writeWhileOff(cluster))
			}
		}
	}),
}

// oneWaySwitch is a dynamic block that a boolean input makes to turn a feature on, and that nothing writes as off.
type oneWaySwitch struct {
	keptFeature
	block *module.Block
	// condition is the test in the block's for_each, and presentIf is the result for which the block exists.
	condition module.Expr
	presentIf bool
}

// report gives a notice at the block, or a warning at the switch once that is off and the feature still runs.
// It gives nil for a switch that nobody uses.
func (s oneWaySwitch) report(pass *lint.Pass, cluster cluster) *lint.Finding {
	parent, path := cluster.Block, []string{s.name, "0", s.argument}
	if s.parent != "" {
		parent, path = parent.Nested(s.parent), append([]string{s.parent, "0"}, path...)
	}
	if block := parent.Nested(s.name); block.Exists().No() {
		before, existed := changes.Before(pass, cloud, cluster.Block)
		if existed && !before.At(path...).Null() && before.At(path...).Is(strings.Trim(s.off, `"`)).No() {
			return pass.Report(cluster, block.Switch(), "keeps %s on though its switch is off, as removing that block plans nothing. "+
				"Write it with %s = %s.", s.name, s.argument, s.off).OfEdit().As(lint.Warning)
		}
		if !s.mayBeSet(block) {
			return nil
		}
	}
	return pass.Report(cluster, s.block.ForEach(), "keeps %s on when its switch goes off: removing the block plans nothing. "+
		"Write it with %s = %s then.", s.name, s.argument, s.off).AtResource()
}

// mayBeSet is false for a switch that the callers leave to its default, as they do most of those of a public module.
func (s oneWaySwitch) mayBeSet(absent *module.Block) bool {
	home := absent.Declaration().Module()
	if !home.IsRoot() {
		origin := module.OriginOf(absent.Switch())
		return origin.Typed != nil && origin.Typed.Frame != origin.Frame && !origin.Typed.LeftOut
	}
	return slices.ContainsFunc(may.DependenciesOf(s.condition).Variables(), func(input module.Input) bool {
		return !home.Tree().Deployment.EveryCallerLeavesOut(input.Variable())
	})
}

func oneWaySwitches(cluster cluster) []oneWaySwitch {
	var all []oneWaySwitch
	for _, feature := range keptFeatures {
		parent := cluster.Block
		if feature.parent != "" {
			parent = parent.Nested(feature.parent).IfPresent()
		}
		if !parent.Exists().Yes() || !parent.Writes(feature.name) || parent.Ignores(feature.name) {
			continue
		}
		blocks := parent.BlocksOrHypothetical(feature.name)
		condition, presentIf, _, ok := splitForEach(blocks[0].ForEach().Expr)
		// A second written block may give the feature as off.
		if !ok || slices.ContainsFunc(blocks, func(other *module.Block) bool { return other.Syntax() != blocks[0].Syntax() }) {
			continue
		}
		switches := slices.DeleteFunc(switchesIn(condition), func(input module.Expr) bool {
			return follows(input, cluster.Argument("enable_autopilot").Expr)
		})
		setting := blocks[0].Argument(feature.argument)
		if len(switches) > 0 && setting.Written() && neverOff(setting, feature.off, switches) {
			all = append(all, oneWaySwitch{feature, blocks[0], condition, presentIf})
		}
	}
	return all
}

// splitForEach reads a for_each that is a conditional with an empty branch. It gives the test, the result for which
// the other branch is taken, and that branch.
func splitForEach(forEach module.Expr) (condition module.Expr, presentIf bool, other module.Expr, ok bool) {
	resolved := may.Resolve(forEach)
	if _, conditional := resolved.Node().(*hclsyntax.ConditionalExpr); !conditional {
		return forEach, false, forEach, false
	}
	parts := resolved.Children()
	empty := slices.IndexFunc(parts[1:], func(branch module.Expr) bool { return branch.Constant() && branch.Evaluate().Empty() })
	return parts[0], empty == 1, parts[2-max(empty, 0)], empty >= 0
}

// switchesIn lists the boolean inputs that a condition tests. A comparison with null or a length is no switch.
func switchesIn(condition module.Expr) []module.Expr {
	resolved := may.Resolve(condition)
	switch operands := resolved.Children(); node := resolved.Node().(type) {
	case *hclsyntax.UnaryOpExpr:
		return switchesIn(operands[0])
	case *hclsyntax.BinaryOpExpr:
		switch left, right := operands[0], operands[1]; {
		case node.Op == hclsyntax.OpLogicalAnd || node.Op == hclsyntax.OpLogicalOr:
			return append(switchesIn(left), switchesIn(right)...)
		case right.Literal() && right.Evaluate().Is("true", "false").Yes():
			return switchesIn(left)
		}
		return nil
	case *hclsyntax.ConditionalExpr:
		return nil
	case *hclsyntax.FunctionCallExpr:
		if !slices.Contains([]string{"lookup", "try", "coalesce", "tobool"}, node.Name) {
			return nil
		}
	}
	if condition.Constant() {
		return nil
	}
	return []module.Expr{condition}
}

// neverOff tells whether the setting in a block turns its feature on: by a constant, or by repeating the block's switch.
func neverOff(setting module.Argument, off string, switches []module.Expr) bool {
	if setting.Constant() {
		text, known := setting.Evaluate().Text()
		return known && text != off && edit.Quote(text) != off
	}
	return slices.ContainsFunc(switches, func(input module.Expr) bool { return must.Equal(setting.Expr, input).Holds() })
}

// writeWhileOff makes the block static where the switch can be its only argument, and else adds a second block for
// when the first is absent. Autopilot refuses several of these blocks, even as off.
func (s oneWaySwitch) writeWhileOff(cluster cluster) edit.Edit {
	test, ok := pools.ConditionOf(s.condition)
	if !s.presentIf {
		test = test.Not()
	}
	autopilot := cluster.Argument("enable_autopilot")
	_, inPlace := s.block.ForEach().Node().(*hclsyntax.ConditionalExpr)
	if !ok || !inPlace || !autopilot.Constant() || !cluster.autopilot().No() {
		return edit.Edit{}
	}
	written := s.block.Syntax()
	if s.off == "false" && len(s.block.Settings()) == 1 && len(s.block.NestedNames()) == 0 {
		return edit.ReplaceIn(s.block, written.Range(), fmt.Sprintf("%s {\n%s = %s\n}", s.name, s.argument, test))
	}
	return edit.ReplaceIn(s.block, written.CloseBraceRange,
		fmt.Sprintf("}\n\ndynamic %q {\nfor_each = %s\n\ncontent {\n%s = %s\n}\n}", s.name, test.Choose("[]", "[1]"), s.argument, s.off))
}
