package aks

import (
	"strconv"
	"strings"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
)

var subnetByPosition = lint.Rule{
	Name: poolType + "_subnet_by_position",
	Harm: lint.Replaces,
	Check: func(pass *lint.Pass) {
		if len(pass.Tree.Resources(networkType)) == 0 {
			return
		}
		for _, pool := range allPools(pass.Tree) {
			for _, name := range subnetArguments {
				argument := pool.Argument(name)
				if !argument.Written() || argument.Ignored() {
					continue
				}
				if read, ok := pass.Tree.ReferenceOf(argument.Expr); ok && picksInlineSubnet(read) {
					// A pool that is given its subnet by a caller has the finding at that call.
					pass.Report(pool, argument, "may be rebuilt when a subnet is added: %s picks by position from a set. "+
						"Write \"${%s.id}/subnets/NAME\".", name, networkAddress(read)).
						AtResourceIf(argument.Module().IsRoot() || argument.Module() == read.Target.Module())
				}
			}
		}
	},
}

// networkAddress names the network's instance within its module.
func networkAddress(read module.Reference) string {
	address := read.Target.Address()
	if instance, known := read.InstanceAddress(); known {
		return instance[strings.LastIndex(instance, address):]
	}
	if read.Target.Repetition().Written() {
		return address + "[KEY]"
	}
	return address
}

func picksInlineSubnet(read module.Reference) bool {
	if !read.Target.Is(networkType) || read.Attribute != "subnet" || len(read.Rest) == 0 {
		return false
	}
	_, err := strconv.Atoi(read.Rest[0])
	return err == nil
}
