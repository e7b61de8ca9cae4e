package effects_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/change"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/eval"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules/internal/effects"
)

const (
	gkePool = "google_container_node_pool"
	aksPool = "azurerm_kubernetes_cluster_node_pool"
)

// TestDiff runs the lines of the files in testdata, which are named after a resource type:
//
//	RELEASES | BLOCKS | BEFORE | AFTER | WANTED
//
// RELEASES is empty for the newest, one release, or two for an upgrade. The word "state" in it makes the side
// before a deployed one. BLOCKS is the dotted path of the block that holds both sides, which are the attributes
// of an HCL object; u is unknown. WANTED lists the differences as describe spells them.
func TestDiff(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatal("no cases:", err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		resourceType := strings.TrimSuffix(filepath.Base(file), ".txt")
		for i, line := range strings.Split(string(text), "\n") {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			cells := strings.Split(line, "|")
			before, after := change.Side{Values: object(t, cells[1], cells[2])}, change.Side{Values: object(t, cells[1], cells[3])}
			releases := strings.Fields(cells[0])
			if before.Deployed = slices.Contains(releases, "state"); before.Deployed {
				releases = releases[1:]
			}
			if len(releases) > 0 {
				before.Release, after.Release = release(releases[0]), release(releases[len(releases)-1])
			}
			if got := describe(effects.Of(resourceType).Diff(before, after)); got != strings.TrimSpace(cells[4]) {
				t.Errorf("%s:%d: %s\n\tgot: %s", file, i+1, line, got)
			}
		}
	}
}

func release(text string) *version.Version { return version.Must(version.NewVersion(text)) }

func object(t *testing.T, blocks, attributes string) eval.Value {
	t.Helper()
	for _, block := range slices.Backward(strings.Fields(strings.ReplaceAll(blocks, ".", " "))) {
		attributes = block + " = [{" + attributes + "}]"
	}
	expr, diagnostics := hclsyntax.ParseExpression([]byte("{"+attributes+"}"), attributes, hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	value, diagnostics := expr.Value(&hcl.EvalContext{Variables: map[string]cty.Value{"u": cty.DynamicVal}})
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	return eval.ValueOf(value)
}

var effectWords = map[change.Effect]string{
	change.InPlace: "updates in place", change.RecreatesNodes: "recreates nodes", change.Rotates: "rotates", change.Replaces: "replaces",
}

func describe(differences []change.Difference) string {
	var words []string
	for _, difference := range differences {
		word := fmt.Sprint(difference.Path[len(difference.Path)-1], " ", effectWords[difference.Effect])
		if difference.InPlaceFrom != 0 {
			word += " before " + difference.InPlaceFrom.String()
		}
		if difference.ByUpgrade {
			word += " by upgrade"
		}
		words = append(words, word)
	}
	return strings.Join(words, ", ")
}

func TestDifferenceHasPathAndDefaults(t *testing.T) {
	got := effects.Of(gkePool).Diff(
		change.Side{Values: object(t, "node_config", `labels = { team = 1 }`)},
		change.Side{Values: object(t, "node_config", `labels = { team = 2 }, machine_type = "n2-standard-4", spot = "true"`)})
	want := []change.Difference{
		{Path: change.Path{"node_config", "0", "labels", "team"}, Before: eval.ValueOf(cty.StringVal("1")), After: eval.ValueOf(cty.StringVal("2"))},
		{Path: change.Path{"node_config", "0", "machine_type"}, Before: eval.ValueOf(cty.StringVal("e2-medium")), After: eval.ValueOf(cty.StringVal("n2-standard-4")), Effect: change.RecreatesNodes},
		{Path: change.Path{"node_config", "0", "spot"}, Before: eval.ValueOf(cty.False), After: eval.ValueOf(cty.True), Effect: change.Replaces},
	}
	if fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) {
		t.Errorf("got %#v", got)
	}
}

func TestSensitiveArgumentHasNoValues(t *testing.T) {
	got := effects.Of("azurerm_kubernetes_cluster").Diff(
		change.Side{Values: object(t, "http_proxy_config", `trusted_ca = "a"`)}, change.Side{Values: object(t, "http_proxy_config", `trusted_ca = "b"`)})
	if len(got) != 1 || got[0].Before.Known() || got[0].After.Known() {
		t.Errorf("got %#v", got)
	}
}

func TestClasses(t *testing.T) {
	for _, c := range []struct {
		resourceType, path, release string
		effect                      change.Effect
		inPlaceFrom                 string
		computed                    bool
	}{
		{gkePool, "node_config.0.machine_type", "3.90.0", change.Replaces, "5.10.0", true},
		{gkePool, "node_config.0.machine_type", "99.0.0", change.RecreatesNodes, "", true},
		{gkePool, "node_config.0.metadata.spot", "7.0.0", change.Replaces, "", true},
		{gkePool, "node_config.0.flex_start", "5.0.0", change.InPlace, "", false},
		{gkePool, "no_such_block.0.name", "7.0.0", change.InPlace, "", false},
		{aksPool, "zones.1", "4.16.0", change.Rotates, "", false},
		{aksPool, "os_sku", "4.16.0", change.InPlace, "", true},
		{"azurerm_kubernetes_cluster", "default_node_pool.0.name", "4.0.0", change.Replaces, "", false},
		{aksPool, "kubelet_config.0.pod_max_pid", "4.15.0", change.Replaces, "", false},
		{aksPool, "kubelet_config.0.pod_max_pid", "4.16.0", change.Rotates, "", false},
		{aksPool, "kubelet_disk_type", "4.16.0", change.InPlace, "", true},
	} {
		table, path := effects.Of(c.resourceType), strings.Split(c.path, ".")
		effect, inPlaceFrom := table.EffectAt(path, release(c.release))
		if computed := table.Computed(path, release(c.release)); effect != c.effect || inPlaceFrom.String() != cmp.Or(c.inPlaceFrom, "0.0.0") || computed != c.computed {
			t.Errorf("%+v: got %v, %q, %v", c, effect, inPlaceFrom, computed)
		}
	}
}

func TestNothingRotatesAPoolResourceBefore416(t *testing.T) {
	for _, path := range pathsIn(t, aksPool) {
		if effect, _ := effects.Of(aksPool).EffectAt(strings.Split(path, "."), release("4.15.0")); effect == change.Rotates {
			t.Errorf("4.15 rotates for %s", path)
		}
	}
}

// pathsIn lists the dotted paths in the schema of a resource type.
func pathsIn(t *testing.T, resourceType string) []string {
	t.Helper()
	schema, err := os.ReadFile("facts/" + resourceType + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for line := range strings.Lines(string(schema)) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
			paths = append(paths, words[0])
		}
	}
	return slices.Compact(paths)
}

func BenchmarkDiff(b *testing.B) {
	side := func(size string) change.Side {
		config := cty.ObjectVal(map[string]cty.Value{"machine_type": cty.StringVal(size)})
		return change.Side{Values: eval.ValueOf(cty.ObjectVal(map[string]cty.Value{"node_config": cty.TupleVal([]cty.Value{config})}))}
	}
	for b.Loop() {
		effects.Of(gkePool).Diff(side("a"), side("b"))
	}
}
