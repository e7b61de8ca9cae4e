package gke

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/module"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/restrict"
)

var poolValueOutOfRange = lint.Rule{
	Name:  poolType + "_value_out_of_range",
	Harm:  lint.Fails,
	Check: onPools(poolRanges),
}

var clusterValueOutOfRange = lint.Rule{
	Name:  clusterType + "_value_out_of_range",
	Harm:  lint.Fails,
	Check: onClusters(clusterRanges),
}

const (
	kubelet    = "node_config.kubelet_config."
	leastPods  = 8
	mostPods   = 512
	podsManual = gkeManual + "how-to/flexible-pod-cidr"
)

var (
	isNetworkTag  = matches(`^[a-z]([-a-z0-9]*[a-z0-9])?$`)
	isMetadataKey = matches(`^[-\w]+$`)
	unsafeSysctls = []string{"kernel.shm", "kernel.msg", "kernel.sem", "fs.mqueue.", "net."}
)

func poolRanges() []restrict.Row {
	rows := []restrict.Row{
		between(podsManual, "max_pods_per_node", leastPods, mostPods),
		between(apiReference, kubelet+"pod_pids_limit", 1024, 4194304),
		between(apiReference, kubelet+"container_log_max_files", 2, 10),
		between(apiReference, kubelet+"image_gc_low_threshold_percent", 10, 85),
		between(apiReference, kubelet+"image_gc_high_threshold_percent", 10, 85),
		between(apiReference, kubelet+"eviction_max_pod_grace_period_seconds", 0, 300),
		between(apiReference, kubelet+"max_parallel_image_pulls", 2, 5),
		amountBetween(kubelet+"cpu_cfs_quota_period", seconds, "1ms", "1s"),
		amountBetween(kubelet+"image_minimum_gc_age", seconds, "0s", "2m"),
		amountBetween(kubelet+"crash_loop_back_off.max_container_restart_period", seconds, "0s", "5m"),
		amountBetween(kubelet+"container_log_max_size", mebibytes, "10Mi", "500Mi"),
		percentBetween(kubelet+"eviction_soft.nodefs_available", 10, 50),
		percentBetween(kubelet+"eviction_soft.nodefs_inodes_free", 5, 50),
		percentBetween(kubelet+"eviction_soft.imagefs_available", 15, 50),
		percentBetween(kubelet+"eviction_soft.imagefs_inodes_free", 5, 50),
		percentBetween(kubelet+"eviction_soft.pid_available", 10, 50),
		{
			Source: apiReference,
			When: when(hasText(kubelet+"eviction_soft.memory_available", func(text string) bool {
				size, ok := mebibytes(text)
				return ok && size < 100
			})),
			Message: `fails at apply: {memory_available} is too low for a soft eviction. Set it to "100Mi" or more.`,
		},
		{
			Source: apiReference,
			When: when(hasItem(kubelet+"allowed_unsafe_sysctls", func(name string) bool {
				return !slices.ContainsFunc(unsafeSysctls, func(group string) bool { return strings.HasPrefix(name, group) })
			})),
			Message: "fails at apply: {allowed_unsafe_sysctls:key} takes only kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.* and net.*. Remove the others.",
		},
		networkTags("node_config.tags"),
		{
			Source: apiReference,
			When: when(where("node_config.metadata", func(metadata module.Argument) bool {
				keys, _ := metadata.Keys()
				return slices.ContainsFunc(keys, func(key string) bool { return !isMetadataKey(key) })
			})),
			Message: "fails at apply: a key of {metadata:key} has a character that Compute Engine refuses. Use only letters, digits, - and _.",
		},
	}
	for _, signal := range evictionSignals {
		rows = append(rows, percentBetween(kubelet+"eviction_minimum_reclaim."+signal, 0, 10))
	}
	return rows
}

func clusterRanges() []restrict.Row {
	return []restrict.Row{
		between(podsManual, "default_max_pods_per_node", leastPods, mostPods),
		networkTags("node_pool_auto_config.network_tags.tags"),
		{
			Source: providerManual,
			When: when(hasText("authenticator_groups_config.security_group", func(group string) bool {
				return !strings.HasPrefix(group, "gke-security-groups@")
			})),
			Message: "fails at apply: {security_group} has another name than GKE demands. Name the group gke-security-groups@YOUR_DOMAIN.",
		},
		{
			Source:  providerManual,
			When:    when(hasText("workload_identity_config.workload_pool", func(pool string) bool { return !strings.HasSuffix(pool, ".id.goog") })),
			Message: `fails at apply: {workload_pool} is no identity pool. Set it to "PROJECT_ID.svc.id.goog".`,
		},
		{
			Source: providerManual,
			When: when(hasText("notification_config.pubsub.topic", func(topic string) bool { return !strings.HasPrefix(topic, "projects/") }),
				isOn("notification_config.pubsub.enabled")),
			Message: "fails at apply: {topic} is no full path. Use the topic's id, projects/PROJECT/topics/NAME.",
		},
		{
			Source: apiReference,
			When: when(hasText("maintenance_policy.recurring_window.recurrence", func(rule string) bool {
				return strings.Contains(rule, "FREQ=HOURLY") || strings.Contains(rule, "FREQ=MINUTELY") || strings.Contains(rule, "FREQ=SECONDLY")
			})),
			Message: "fails at apply: {recurrence} repeats more often than GKE allows. Use FREQ=DAILY or FREQ=WEEKLY.",
		},
	}
}

func placeholder(path string) string { return "{" + path[strings.LastIndex(path, ".")+1:] + "}" }

func between(source, path string, least, most int) restrict.Row {
	return restrict.Row{
		Source:  source,
		When:    when(isOutside(path, float64(least), float64(most))),
		Message: fmt.Sprintf("fails at apply: %s is out of range. Set it between %d and %d.", placeholder(path), least, most),
	}
}

// amountBetween is between for a number with a unit. A text that cannot be read is left to GKE.
func amountBetween(path string, read func(string) (float64, bool), least, most string) restrict.Row {
	return restrict.Row{
		Source: apiReference,
		When: when(hasText(path, func(text string) bool {
			amount, ok := read(text)
			low, _ := read(least)
			high, _ := read(most)
			return ok && (amount < low || amount > high)
		})),
		Message: fmt.Sprintf("fails at apply: %s is out of range. Set it between %q and %q.", placeholder(path), least, most),
	}
}

func percentBetween(path string, least, most float64) restrict.Row {
	return restrict.Row{
		Source: apiReference,
		When: when(hasText(path, func(text string) bool {
			percent, ok := numberBefore(text, "%")
			return ok && (percent < least || percent > most)
		})),
		Message: fmt.Sprintf("fails at apply: %s is out of range. Set it between %g and %g percent.", placeholder(path), least, most),
	}
}

func seconds(text string) (float64, bool) {
	duration, err := time.ParseDuration(text)
	return duration.Seconds(), err == nil
}

func mebibytes(text string) (float64, bool) {
	for unit, size := range map[string]float64{"Ki": 1.0 / 1024, "Mi": 1, "Gi": 1024} {
		if number, ok := numberBefore(text, unit); ok {
			return number * size, true
		}
	}
	return 0, false
}

func numberBefore(text, unit string) (float64, bool) {
	digits, found := strings.CutSuffix(text, unit)
	number, err := strconv.ParseFloat(digits, 64)
	return number, found && err == nil
}

func networkTags(path string) restrict.Row {
	return restrict.Row{
		Source:  apiReference,
		When:    when(hasItem(path, func(tag string) bool { return tag != "" && (!isNetworkTag(tag) || len(tag) > longestLabel) })),
		Message: "fails at apply: {tags:key} has an invalid network tag. Use up to 63 lower-case letters, digits and inner hyphens, starting with a letter.",
	}
}
