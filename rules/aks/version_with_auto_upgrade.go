package aks

import (
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var versionWithAutoUpgrade = lint.Rule{
	Name:                 poolType + "_version_with_auto_upgrade",
	Harm:                 lint.Drifts,
	Fix:                  lint.SafeFix | lint.UnsafeFix,
	ChecksUnlistedTfvars: true,
	Check: func(pass *lint.Pass) {
		leading := map[*module.Declaration]bool{}
		for _, pool := range allPools(pass.Tree) {
			pinned := pool.Argument("orchestrator_version")
			if !pinned.Written() || pinned.Ignored() {
				continue
			}
			if cluster, ok := pool.Cluster(); ok {
				checkPinnedVersion(pass, pool, pinned, cluster, pool.AlwaysInOneCluster(), channelAlwaysOn)
				// A pool that reads the cluster's version cannot get ahead of it.
				if read, ok := pinned.Reference(); !ok || read.Target != cluster.Declaration() {
					leading[cluster.Declaration()] = true
				}
			}
		}
		for _, cluster := range pass.Tree.Instances(clusterType) {
			// A pool cannot be upgraded past its cluster, so the cluster's version is ignored only after those of its
			// pools. That is never proved, as a caller may add a pool, and an input may choose a pool's cluster.
			pinned := cluster.Argument("kubernetes_version")
			checkPinnedVersion(pass, pools.NameOf("Cluster", cluster), pinned, cluster, must.Proof{}, "no pool shares it")
			if leading[cluster.Declaration()] && upgradesMinors(upgradeChannel(cluster)) {
				pass.Withhold(pinned)
			}
		}
	},
}

const downgrade = "plans a downgrade after auto-upgrades. "

// checkPinnedVersion judges a pool's version or the cluster's own. A safe fix needs one further proof, which differs
// for the two, and check is what the user makes sure of where that fails.
func checkPinnedVersion(pass *lint.Pass, who lint.Who, pinned module.Argument, cluster *module.Block, further must.Proof, check string) {
	if pinned.Null() || pinned.Ignored() {
		return
	}
	version, known := parseVersion(pinned.Value)
	channel := upgradeChannel(cluster)
	switch {
	case upgradesMinors(channel) && known:
		finding := pass.Report(who, pinned, downgrade+"%s; edits to it then do nothing.", pools.IgnoreAdvice(pinned)).
			Because(channel).AtResource()
		if !must.NeverNull(pinned.Expr).Holds() {
			finding.ForCaller(pinned, downgrade+"Set %s to %s.", lint.Key(pinned), lint.Null(pinned))
		}
		always := must.Be(channel.Expr, "stable", "rapid").And(pools.NeverIgnored(channel))
		switch {
		case !always.Holds():
			check = channelAlwaysOn
		case further.Holds():
			check = "its readers can follow"
		default:
			check = withReaders(check, pinned)
		}
		finding.SafeIf(always.And(further, pools.Unread(pinned)), check, edit.Ignore(pinned))
	case channel.Is("patch").Yes() && version.hasPatch:
		// Ignoring the version would swallow minor upgrades, which this channel leaves to the author.
		alias := edit.Quote(kubernetesVersion{major: version.major, minor: version.minor}.String())
		pass.Report(who, pinned, downgrade+"Set %s to %s, which the patch channel keeps.", lint.Key(pinned), alias).
			Because(channel).AtResourceIf(pinned.Literal()).
			Unsafe("an update is welcome now", edit.Set(pinned, alias).If(pinned.Literal() && must.AtLeast(cloud.Versions(cluster), "3.12.0").Holds()))
		if !channel.Constant() {
			pass.Withhold(pinned)
		}
	case channel.Known() && !upgradesMinors(channel):
		pass.Withhold(pinned) // This instance is upgraded through the argument.
	}
}

const channelAlwaysOn = "auto-upgrade stays on"

func upgradesMinors(channel module.Argument) bool { return channel.Is("stable", "rapid").Yes() }
