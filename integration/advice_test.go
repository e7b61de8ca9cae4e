package integration

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
)

var (
	word = regexp.MustCompile(`[\w-]+`)
	// typedSetting is a setting that a message tells its reader to write.
	typedSetting = regexp.MustCompile(`(?:\b[Aa]dd|\b[Ss]et|\b[Uu]se|\bWrite) (?:\w+\.)*(\w+ = (?:"[^"]*"|[\w.]*\w))`)
)

// checkAdvice holds a page's first correction to what the messages on its example say. Each setting that the correction
// adds, removes or edits has to be named in a message, or else beside the correction. Of the settings that the messages
// spell out, it has to have one.
func checkAdvice(t *testing.T, sections map[string]string, issues []tflinttest.Issue) {
	t.Helper()
	faulty, corrected := hclFence.FindStringSubmatch(sections["Example"])[1], hclFence.FindStringSubmatch(sections["Corrected"])[1]
	var messages string
	for _, issue := range issues {
		messages += issue.Message + "\n"
	}
	said := word.FindAllString(messages+hclFence.ReplaceAllString(sections["Corrected"], ""), -1)
	before, after := settingsIn(t, faulty), settingsIn(t, corrected)
	all := maps.Clone(before)
	maps.Copy(all, after)
	for path := range all {
		steps := strings.Fields(path)
		if before[path] == after[path] || before[steps[0]] == "" && strings.Contains(messages, "Add a second pool") {
			continue
		}
		// A setting goes by its name, by a block that comes or goes with it, or by a word that its value gains or loses.
		names := slices.Concat(steps[len(steps)-1:], onlyInOne(before[path], after[path]))
		for i := range steps {
			if block := strings.Join(steps[:i+1], " "); before[block] != after[block] {
				names = append(names, word.FindAllString(steps[i], -1)...)
			}
		}
		if all[path] != isBlock && !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(said, name) }) {
			t.Errorf("the correction changes %s, which no message names:\n%s", path, messages)
		}
	}
	typed, written := typedSetting.FindAllStringSubmatch(messages, -1), strings.Join(strings.Fields(corrected), " ")
	if len(typed) > 0 && !slices.ContainsFunc(typed, func(match []string) bool { return strings.Contains(written, match[1]) }) {
		t.Errorf("the correction lacks %s:\n%s", typed[0][1], messages)
	}
}

func onlyInOne(a, b string) []string {
	inA, inB := word.FindAllString(a, -1), word.FindAllString(b, -1)
	return slices.DeleteFunc(slices.Concat(inA, inB), func(w string) bool { return slices.Contains(inA, w) && slices.Contains(inB, w) })
}

const isBlock = "{"

// settingsIn gives the text of each argument, and isBlock for each block, by the blocks around it and its name.
func settingsIn(t *testing.T, source string) map[string]string {
	t.Helper()
	file, diags := hclsyntax.ParseConfig([]byte(source), "main.tf", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	settings := map[string]string{}
	var add func(path string, body *hclsyntax.Body)
	add = func(path string, body *hclsyntax.Body) {
		for name, attribute := range body.Attributes {
			settings[path+name] += strings.Join(strings.Fields(string(attribute.Expr.Range().SliceBytes(file.Bytes))), " ")
		}
		for _, block := range body.Blocks {
			inner := path + strings.Join(append([]string{block.Type}, block.Labels...), ".")
			settings[inner] = isBlock
			add(inner+" ", block.Body)
		}
	}
	add("", file.Body.(*hclsyntax.Body))
	return settings
}
