package aks

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var valueOutOfRange = lint.Rule{
	Name:  poolType + "_value_out_of_range",
	Harm:  lint.Fails,
	Check: checkPools(valueRanges),
}

func valueRanges() []restrict.Row {
	return []restrict.Row{
		{
			Source:  manual + "create-node-pools",
			When:    []restrict.Condition{restrict.Outside("os_disk_size_gb", 30, 2048)},
			Message: "fails at apply: {os_disk_size_gb} is out of range. Use a size from 30 to 2048.",
		},
		{
			Source:  apiDefinition,
			When:    []restrict.Condition{restrict.Outside(upgradeSettings+".drain_timeout_in_minutes", 1, 1440)},
			Message: "fails at apply: {drain_timeout_in_minutes} is out of range. Use at most 1440, which is a day.",
		},
		{
			Source:  apiDefinition,
			When:    []restrict.Condition{textFails(maxSurge+"|"+maxUnavailable, isCountOrPercentage)},
			Message: `fails at apply: {max_surge:key} is malformed. Write a whole number of nodes, such as "2", or a whole percentage.`,
		},
		{
			Source:  manual + "spot-node-pool",
			When:    []restrict.Condition{textFails("spot_max_price", hasFiveDecimalsAtMost), restrict.Is("priority", "Spot")},
			Message: "fails at apply: {spot_max_price} has more than five decimal places. Round it to five.",
		},
		{
			Source:  apiDefinition,
			When:    []restrict.Condition{textFails("kubelet_config.cpu_cfs_quota_period", isDuration)},
			Message: `fails at apply: {cpu_cfs_quota_period} is no duration. Write a number with its unit, such as "100ms".`,
		},
		doubtful(restrict.Row{
			Source:  manual + "custom-node-configuration-reference",
			When:    []restrict.Condition{restrict.Outside("kubelet_config.pod_max_pid", -1, 4194304)},
			Message: "{pod_max_pid} is out of range. Use at most 4194304, or -1 for no limit.",
		}),
		{
			Source:  manual + "custom-node-configuration-reference",
			When:    []restrict.Condition{restrict.Where("kubelet_config.allowed_unsafe_sysctls", func(list module.Argument) bool { return refusedSysctl(list) != "" })},
			Message: "fails at apply: {allowed_unsafe_sysctls:key} has {detail}. Keep to kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.* and net.*.",
			Detail: func(read func(string) module.Argument) string {
				return lint.Quote(refusedSysctl(read("allowed_unsafe_sysctls")))
			},
		},
		{
			Source:  apiDefinition,
			Each:    nodeNetworkProfile + "." + hostPorts,
			When:    []restrict.Condition{restrict.Pair(nodeNetworkProfile+"."+hostPorts+".port_start", nodeNetworkProfile+"."+hostPorts+".port_end", exceedsSentLimit)},
			Message: "fails at apply: {port_start} is above {port_end}. Swap them.",
		},
		{
			Source:  manual + "use-labels",
			When:    []restrict.Condition{restrict.Where("node_labels", func(labels module.Argument) bool { return malformedLabel(labels) != "" })},
			Message: "fails at apply: the label {detail} is malformed. Use at most 63 letters, digits, '-', '_' and '.' in its name and value, with a letter or digit at each end.",
			Detail:  func(read func(string) module.Argument) string { return lint.Quote(malformedLabel(read("node_labels"))) },
		},
	}
}

// textFails holds where an argument has a known text that a test does not accept.
func textFails(path string, accepts func(string) bool) restrict.Condition {
	return restrict.Where(path, func(argument module.Argument) bool {
		text := argument.TextOr("")
		return text != "" && !accepts(text)
	})
}

func isCountOrPercentage(text string) bool {
	number := strings.TrimSuffix(text, "%")
	return number != "" && strings.Trim(number, digits) == ""
}

func hasFiveDecimalsAtMost(number string) bool {
	_, decimals, _ := strings.Cut(number, ".")
	return len(decimals) <= 5
}

func isDuration(text string) bool {
	_, err := time.ParseDuration(text)
	return err == nil
}

// refusedSysctl is the first item that is in no group which AKS allows, or "".
func refusedSysctl(list module.Argument) string {
	groups := []string{"kernel.shm", "kernel.msg", "kernel.sem", "fs.mqueue.", "net."}
	names, _ := list.Texts()
	for _, name := range names {
		if !slices.ContainsFunc(groups, func(group string) bool { return strings.HasPrefix(name, group) }) {
			return name
		}
	}
	return ""
}

var labelWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z0-9]([-\w.]*[A-Za-z0-9])?$`) })

// malformedLabel is the key of the first label that breaks the syntax of Kubernetes, or "".
func malformedLabel(labels module.Argument) string {
	isWord := func(text string) bool { return len(text) <= 63 && labelWord().MatchString(text) }
	keys, _ := labels.Keys()
	for _, key := range keys {
		_, name, prefixed := strings.Cut(key, "/")
		if !prefixed {
			name = key
		}
		if value := labels.At(key).TextOr(""); !isWord(name) || value != "" && !isWord(value) {
			return key
		}
	}
	return ""
}
