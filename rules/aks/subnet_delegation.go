package aks

import (
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/edit"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval/must"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/pools"
)

const (
	delegation     = "delegation"
	delegatedToAKS = "Microsoft.ContainerService/managedClusters"
)

var subnetDelegation = lint.Rule{
	Name: poolType + "_subnet_delegation",
	Harm: lint.Fails,
	Fix:  lint.SafeFix,
	Check: func(pass *lint.Pass) {
		type use struct{ subnet, argument string }
		seen := map[use]bool{}
		for _, pool := range allPools(pass.Tree) {
			for _, name := range subnetArguments {
				used := subnetIn(pool.Argument(name))
				if !used.inView() {
					continue
				}
				address, _ := used.Address()
				if seen[use{address, name}] {
					continue
				}
				seen[use{address, name}] = true
				if name == nodeSubnet {
					checkNodeSubnet(pass, pool, used)
				} else {
					checkPodSubnet(pass, pool, used)
				}
			}
		}
	},
}

func checkNodeSubnet(pass *lint.Pass, pool pool, nodes subnet) {
	delegated := nodes.Nested(delegation)
	if !delegated.Exists().Yes() {
		return
	}
	at := pool.Argument(nodeSubnet)
	// AKS's pages disagree on whether a subnet may be delegated to AKS itself.
	if service, known := delegated.Nested("service_delegation").Argument("name").Text(); known && !strings.EqualFold(service, delegatedToAKS) {
		pass.Report(pool, at, "fails at apply: its %s is delegated to %s. Use a subnet without a delegation.", nodes, lint.Quote(service))
	} else {
		pass.Report(pool, at, "may fail at apply: its %s is delegated, which AKS rules out for nodes. Remove the delegation.", nodes).
			As(lint.Warning)
	}
}

func checkPodSubnet(pass *lint.Pass, pool pool, pods subnet) {
	delegated := pods.Nested(delegation)
	if !delegated.Missing() || pods.Ignores(delegation) {
		return
	}
	// Ignoring the block would stop the input of a dynamic one from working.
	unused := must.NotWritten(pods, delegation).And(pools.Unread(pods.Argument(delegation)))
	argument := pool.Argument(podSubnet)
	var at module.Subject = argument
	inRoot := pods.Declaration().Module().IsRoot()
	if inRoot {
		at = pods.Block // That is where the entry is typed.
	}
	pass.Report(pool, at, "makes later applies fail: AKS delegates its pods' %s. Add delegation to that subnet's lifecycle.ignore_changes.", pods).
		As(lint.Warning).Harms(lint.Drifts).Because(argument).AtResourceIf(inRoot).Safe(unused, edit.Ignore(pods.Argument(delegation)))
}
