// Package change compares two versions of a pool or a cluster, and tells what each difference does to it.
//
// A [Table] knows one resource type at every release. Its facts have two sources. The schema is
// generated from the provider's code by tools/effects. [Note] values, written by hand, add what no schema shows.
// This package knows no cloud: the tables are in rules/internal/effects.
//
// Doubt is silence. [Table.Diff] gives only what the provider is sure to see as a change.
//
// # The schema's format
//
// A line says what an argument or a block is from a release on, until the next line for that path:
//
//	node_config.machine_type 4.0.0 string replaces computed
//	node_config.machine_type 5.10.0 string computed
//
// The kind is string, number, bool, list, set, map, block-list or block-set, or gone once the provider drops
// the argument. The traits are required, replaces, computed, sensitive, default=VALUE, and suppress=NAME or
// suppress=NAME:ARGUMENT for the provider's function that hides a difference. Lines are sorted by path.
package change
