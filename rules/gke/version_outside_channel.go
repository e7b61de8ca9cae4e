package gke

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
)

var versionOutsideChannel = lint.Rule{
	Name: clusterType + "_version_outside_channel",
	Harm: lint.FailsLater,
	Fix:  lint.UnsafeFix,
	Check: lint.Each(clusters, func(pass *lint.Pass, cluster cluster) {
		version, channel := cluster.Argument("min_master_version"), cluster.Nested("release_channel").Argument("channel")
		if !channel.Is("STABLE", "REGULAR").Yes() || version.Ignored() {
			return
		}
		source, ok := version.Reference()
		if !ok || !source.Target.Is("data.google_container_engine_versions") || source.Attribute != "latest_master_version" ||
			!source.Instance().Argument("version_prefix").Or("").Is("").Yes() {
			return
		}
		ofChannel := "release_channel_latest_version[" + edit.Quote(channel.TextOr("")) + "]"
		text, sameSource := must.Sibling(source.Reference, ofChannel)
		pass.Report(cluster, version, "fails once latest_master_version is newer than its channel offers. Use %s.", ofChannel).AtResource().
			Unsafe("that version suits you",
				edit.Set(version, text).If(sameSource.Holds() && channel.Constant() && channel.Block().Static()))
	}),
}
