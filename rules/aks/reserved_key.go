package aks

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/common"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

var (
	kubernetesPrefix = regexp.MustCompile(`^([^/]+\.)?(kubernetes|k8s)\.io/`)
	allowedPrefix    = regexp.MustCompile(`^([^/]+\.)?(node|kubelet)\.kubernetes\.io/`)
)

// isNodeRole marks the keys that AKS has long refused, and may have begun to accept. The rule's page has the evidence.
func isNodeRole(key string) bool { return strings.HasPrefix(key, "node-role.kubernetes.io/") }

var reservedKey = lint.Rule{
	Name: poolType + "_reserved_key",
	Harm: lint.Fails,
	Check: lint.Each(allPools, func(pass *lint.Pass, pool pool) {
		labels, taints := pool.Argument("node_labels"), pool.Argument("node_taints")
		keys := common.CertainKeys(labels.Expr)
		common.ReportReserved(pass, pool.Pool, labels, keys, func(key string) bool {
			return belongsToAKS(key) || kubernetesPrefix.MatchString(key) && !allowedPrefix.MatchString(key) && !isNodeRole(key)
		})
		if at := slices.IndexFunc(keys, isNodeRole); at >= 0 {
			pass.Report(pool, labels.Holding(keys[at]), "may fail at apply: AKS has blocked labels like %s. Use a key under your own domain.", lint.Quote(keys[at])).As(lint.Warning)
		}
		if slices.Contains(keys, "agentpool") && pools.IsSet(pool.Argument(rotationName)) {
			pass.Report(pool, labels.Holding("agentpool"), `fails at its first rotation: AKS sets the label "agentpool" itself. Remove it from %s.`, lint.Key(labels)).Because(pool.Argument(rotationName)).Harms(lint.FailsLater)
		}
		keys, _ = taints.Texts()
		for i, text := range keys {
			parsed, _ := parseTaint(text)
			keys[i] = parsed.key
		}
		common.ReportReserved(pass, pool.Pool, taints, keys, belongsToAKS)
	}),
}

func belongsToAKS(key string) bool {
	return strings.HasPrefix(key, "kubernetes.azure.com/") && key != spotKey
}
