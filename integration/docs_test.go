package integration

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/lint"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/rules"
)

const pagesDir = "../docs/rules"

var (
	pageSections = []string{"Example", "Corrected", "The fix", "When to ignore it", "Sources"}
	hclFence     = regexp.MustCompile("(?s)```hcl\n(.*?)```")
	jsonFence    = regexp.MustCompile("(?s)```json\n(.*?)```")
)

func TestRulePages(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.Name, func(t *testing.T) {
			t.Parallel()
			sections := readPage(t, rule)
			deployed := jsonFence.FindStringSubmatch(sections["Example"])
			committed := tflinttest.Files{"main.tf": hclFence.FindStringSubmatch(sections["Example"])[1]}.BeforeEdits()
			var issues []tflinttest.Issue
			for _, example := range examplesIn(t, sections["Example"], "all", deployed, committed) {
				found := tflinttest.Run(t, example, "--only="+rule.Name)
				if issues = append(issues, found...); len(found) == 0 {
					t.Error("an example gives no finding")
				}
			}
			checkAdvice(t, sections, issues)
			for _, corrected := range examplesIn(t, sections["Corrected"], "recommended", deployed, committed) {
				sameFindings(t, nil, tflinttest.Run(t, corrected, "--enable-rule="+rule.Name))
			}
		})
	}
}

func readPage(t *testing.T, rule lint.Rule) map[string]string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(pagesDir, rule.Name+".md"))
	if err != nil {
		t.Fatal(err)
	}
	parts := strings.Split(string(page), "\n## ")
	if !strings.HasPrefix(parts[0], "# "+rule.Name+"\n") {
		t.Error("the page's title is not the rule's name")
	}
	sections := map[string]string{}
	for _, part := range parts[1:] {
		heading, text, _ := strings.Cut(part, "\n")
		sections[heading] = text
	}
	for _, heading := range pageSections {
		if strings.TrimSpace(sections[heading]) == "" {
			t.Fatalf("the page has no section %q", heading)
		}
	}
	return sections
}

// examplesIn makes a module of each HCL block in a section, under a preset. deployed is the match of
// the example's JSON block, which is a state or a plan, if it has one. committed is the example
// before its edit, if it shows one.
func examplesIn(t *testing.T, section, preset string, deployed []string, committed tflinttest.Files) []string {
	t.Helper()
	var dirs []string
	config := strings.Replace(tflinttest.Config(false), `"all"`, strconv.Quote(preset), 1)
	for _, match := range hclFence.FindAllStringSubmatch(section, -1) {
		files := tflinttest.Files{configFile: config, "main.tf": match[1]}
		if deployed != nil && strings.Contains(deployed[1], "resource_changes") {
			files[configFile], files["plan.json"] = strings.Replace(config, "preset", "plan_file = \"plan.json\"\npreset", 1), deployed[1]
		} else if deployed != nil {
			files["terraform.tfstate"] = deployed[1]
		}
		dirs = append(dirs, files.Over(t, committed))
	}
	if len(dirs) == 0 {
		t.Error("a section has no HCL example")
	}
	return dirs
}

func TestEveryRuleHasACase(t *testing.T) {
	for _, rule := range rules.All() {
		if _, err := os.Stat(filepath.Join("testdata", "rules", rule.Name+".txtar")); err != nil {
			t.Error(err)
		}
	}
}

func TestEveryPageHasARule(t *testing.T) {
	pages, err := os.ReadDir(pagesDir)
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range pages {
		isItsPage := func(rule lint.Rule) bool { return page.Name() == rule.Name+".md" }
		if page.Name() != "README.md" && !slices.ContainsFunc(rules.All(), isItsPage) {
			t.Errorf("%s describes no rule", page.Name())
		}
	}
}
