package repository_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/moduletest"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/repository"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

type files = tflinttest.Files

// deleted is the content of a file that an edit removes.
const deleted = "deleted"

// run is a tflint in the folder live, with some values and some files from --var-file.
type run struct {
	moduletest.Values
	dir      string
	varFiles []string
}

func (r run) Loaded(names ...string) map[string][]byte {
	loaded := map[string][]byte{}
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(r.dir, name))
		if err == nil && (slices.Contains(r.varFiles, name) || strings.HasSuffix(name, ".tf") || name == "terraform.tfvars") {
			loaded[name] = content
		}
	}
	return loaded
}

func (r run) open(t *testing.T, top string) *repository.Folder {
	t.Helper()
	r.dir = filepath.Join(top, "live")
	sources := map[string][]byte{}
	for name, content := range tflinttest.Read(t, r.dir) {
		if filepath.Dir(name) == "." && tfsyntax.IsModuleFile(name) {
			sources[name] = []byte(content)
		}
	}
	return repository.Open(new(tfsyntax.Parser).Module(".", sources), r.dir, r)
}

// edited is a repository with a commit of some files, and an edit on top.
func edited(t *testing.T, before, edit files) string {
	t.Helper()
	top := t.TempDir()
	before.Commit(t, top)
	edit.Write(t, top)
	for name, content := range edit {
		if content == deleted {
			if err := os.Remove(filepath.Join(top, name)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return top
}

func compared(t *testing.T, folder *repository.Folder, revision string) *repository.Earlier {
	t.Helper()
	earlier, err := folder.Compare(revision, true)()
	if err != nil {
		t.Fatal(err)
	}
	return earlier
}

func sized(value string) string { return `variable "size" { default = "` + value + `" }` + "\n" }

func TestWhatDiffersFromTheCommit(t *testing.T) {
	before := files{
		"live/main.tf": sized("a") + `module "m" { source = "../m" }`, "live/more.tf": "", "live/terraform.tfvars": "", "m/main.tf": "",
		"live/.terraform.lock.hcl": "", "live/pools/a.yaml": "a", "live/read.txt": "a\nb\n", "live/given.tfvars": "", ".gitignore": "generated.tf",
	}
	for name, c := range map[string]struct {
		edit         files
		staged, want bool
	}{
		"nothing":               {},
		"a file nobody reads":   {edit: files{"live/notes.md": "", "other/main.tf": ""}, staged: true},
		"line endings":          {edit: files{"live/read.txt": "\ufeffa\r\nb\r\n"}},
		"untracked values":      {edit: files{"live/a.auto.tfvars": "", "live/pools/b.yaml": "", "live/optional": ""}},
		"an ignored .tf file":   {edit: files{"live/generated.tf": ""}},
		"an untracked override": {edit: files{"live/override.tf": ""}},
		"a .tf file":            {edit: files{"live/more.tf": "#"}, want: true},
		"an untracked .tf file": {edit: files{"live/new.tf": ""}, want: true},
		"a deleted .tf file":    {edit: files{"live/more.tf": deleted}, staged: true, want: true},
		"a module":              {edit: files{"m/main.tf": "#"}, want: true},
		"values":                {edit: files{"live/terraform.tfvars": "#"}, want: true},
		"deleted values":        {edit: files{"live/terraform.tfvars": deleted}, want: true},
		"added values":          {edit: files{"live/a.auto.tfvars": ""}, staged: true, want: true},
		"a --var-file":          {edit: files{"live/given.tfvars": "#"}, want: true},
		"the lock file":         {edit: files{"live/.terraform.lock.hcl": "#"}, want: true},
		"a deleted lock file":   {edit: files{"live/.terraform.lock.hcl": deleted}, want: true},
		"a data file":           {edit: files{"live/read.txt": "c"}, want: true},
		"an added match":        {edit: files{"live/pools/b.yaml": ""}, staged: true, want: true},
		"a deleted match":       {edit: files{"live/pools/a.yaml": deleted}, want: true},
		"an optional file":      {edit: files{"live/optional": ""}, staged: true, want: true},
	} {
		top := edited(t, before, c.edit)
		if c.staged {
			tflinttest.Git(t, top, "add", "--all")
		}
		folder := run{varFiles: []string{"given.tfvars"}}.open(t, top)
		folder.Called(folder.Text, []string{"m"})
		_, _ = folder.ReadFile("read.txt")
		_, _ = folder.FileExists("optional")
		_, _ = folder.FileSet(".", "pools/*.yaml")
		if got := compared(t, folder, "HEAD").Differs(); got != c.want {
			t.Errorf("an edit of %s differs: %t", name, got)
		}
	}
}

func TestTheValuesOfTheCommit(t *testing.T) {
	const unknown, none, secret = "unknown", "no deployment", "variable \"size\" {\nsensitive = true\n}"
	const main, values, prod, far = "live/main.tf", "live/terraform.tfvars", "live/prod.tfvars", "envs/prod.tfvars"
	for name, c := range map[string]struct {
		before, edit files
		atHand, env  string
		varFiles     []string
		deployment   string
		staged       bool
		want         string
	}{
		"a default":             {edit: files{main: sized("new")}, atHand: "new", want: "default"},
		"values":                {before: files{values: `size = "old"`}, edit: files{values: `size = "new"`}, atHand: "new", want: "old"},
		"deleted values":        {before: files{values: `size = "old"`}, edit: files{values: deleted}, atHand: "default", want: "old"},
		"JSON values":           {before: files{values + ".json": `{"size": "old"}`}, edit: files{values + ".json": `{"size": "new"}`}, atHand: "default", want: "old"},
		"added values":          {edit: files{values: `size = "new"`}, staged: true, atHand: "new", want: "default"},
		"untracked values":      {edit: files{values: `size = "mine"`}, atHand: "mine", want: "mine"},
		"a --var-file":          {before: files{prod: `size = "old"`}, edit: files{prod: `size = "new"`}, varFiles: []string{"prod.tfvars"}, atHand: "new", want: "old"},
		"a distant --var-file":  {before: files{far: `size = "old"`}, edit: files{far: `size = "new"`}, varFiles: []string{"../" + far}, atHand: "new", want: "old"},
		"a new --var-file":      {edit: files{prod: `size = "new"`}, staged: true, varFiles: []string{"prod.tfvars"}, atHand: "new", want: none},
		"a file not given":      {before: files{prod: `size = "old"`}, edit: files{prod: `size = "new"`}, atHand: "default", want: "default"},
		"--var":                 {edit: files{main: sized("new")}, atHand: "flag", want: "flag"},
		"--var as the default":  {before: files{values: `size = "old"`}, atHand: "default", want: "default"},
		"TF_VAR_ as a default":  {edit: files{main: sized("new")}, env: "new", atHand: "new", want: "new"},
		"TF_VAR_ below a file":  {before: files{values: `size = "old"`}, edit: files{values: ""}, env: "env", atHand: "env", want: "old"},
		"a deployment":          {before: files{prod: `size = "old"`}, edit: files{prod: ""}, deployment: "prod.tfvars", atHand: "default", want: "old"},
		"a new deployment":      {edit: files{prod: `size = "new"`}, deployment: "prod.tfvars", want: none},
		"an ignored deployment": {before: files{".gitignore": "*.tfvars"}, edit: files{prod: `size = "mine"`}, deployment: "prod.tfvars", want: "mine"},
		"sensitive now":         {before: files{prod: `size = "old"`}, edit: files{main: secret}, deployment: "prod.tfvars", want: unknown},
		"sensitive before":      {before: files{main: secret}, edit: files{main: sized("new")}, atHand: "flag", want: unknown},
		"a dropped variable":    {edit: files{main: ""}, want: "default"},
		"a renamed variable":    {edit: files{main: `variable "other" {}`}, want: unknown},
		"a broken .tf file":     {before: files{"live/more.tf": "{"}, edit: files{"live/more.tf": ""}, want: none},
		"a deep .tf file":       {before: files{"live/more.tf": "locals { a = " + strings.Repeat("[", 200_000)}, edit: files{"live/more.tf": ""}, want: none},
		"broken values":         {before: files{values: "size ="}, edit: files{values: ""}, want: none},
	} {
		t.Run(name, func(t *testing.T) {
			before := files{main: sized("default")}
			for file, content := range c.before {
				before[file] = content
			}
			top := edited(t, before, c.edit)
			if c.staged {
				tflinttest.Git(t, top, "add", "--all")
			}
			if c.env != "" {
				t.Setenv("TF_VAR_size", c.env)
			}
			tflint := run{Values: moduletest.Values{"other": cty.True}, varFiles: c.varFiles}
			if c.atHand != "" {
				tflint.Values["size"] = cty.StringVal(c.atHand)
			}
			folder := tflint.open(t, top)
			deployments, _ := folder.Deployments(strings.Fields(c.deployment))
			got := none
			if old, ok := compared(t, folder, "HEAD").Of(deployments[0]); ok {
				if got, ok = tfsyntax.Text(old.Input("var.size")); !ok {
					got = unknown
				}
			}
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestAFolderThatTheCommitLacksIsNew(t *testing.T) {
	folder := run{}.open(t, edited(t, files{".gitignore": "live"}, files{"live/main.tf": ""}))
	earlier := compared(t, folder, "HEAD")
	if _, ok := earlier.Of(folder.Plain()); ok || !earlier.Differs() {
		t.Error("an ignored folder is taken to be in the commit")
	}
}

func TestOnlyAnUnchangedCallHasItsDownloadInTheCommit(t *testing.T) {
	t.Setenv("TF_DATA_DIR", "")
	call := func(name, version string) string {
		return "module \"" + name + "\" {\nsource = \"org/gke/google\"\nversion = \"" + version + "\"\n}\n"
	}
	for before, want := range map[string]struct{ loads, changed bool }{
		call("m", "~> 2.1"): {loads: true}, call("renamed", "~> 2.1"): {loads: true}, call("m", "~> 2.0"): {changed: true},
	} {
		folder := run{}.open(t, edited(t, files{"live/main.tf": before}, files{
			"live/main.tf": call("m", "~> 2.1"), "live/.terraform/modules/m/main.tf": "",
			"live/.terraform/modules/modules.json": `{"Modules": [{"Key": "m", "Source": "org/gke/google", "Version": "2.1.0", "Dir": ".terraform/modules/m"}]}`,
		}))
		earlier := compared(t, folder, "HEAD")
		old, _ := earlier.Of(folder.Plain())
		names := []string{old.Text.Blocks("module")[0].Name()}
		if loads := old.Called(old.Text, names) != nil; loads != want.loads || earlier.CallChanged(names) != want.changed {
			t.Errorf("%s loads: %t, and has changed: %t", before, loads, earlier.CallChanged(names))
		}
	}
}

func TestTheCommitsFilesHaveThePresentLineEndings(t *testing.T) {
	top := edited(t, files{"live/main.tf": "# a\n# b\n", "live/start.sh": "a\nb\n"}, files{"live/main.tf": deleted, "live/start.sh": deleted})
	tflinttest.Git(t, top, "-c", "core.autocrlf=true", "checkout", ".")
	if folder := (run{}).open(t, top); string(folder.Source("main.tf")) != "# a\r\n# b\r\n" || compared(t, folder, "HEAD").Differs() {
		t.Errorf("a clean checkout with %q differs", folder.Source("main.tf"))
	}
	files{"live/main.tf": "# a\r\n# c\r\n"}.Write(t, top)
	earlier := compared(t, run{}.open(t, top), "HEAD")
	if got := string(earlier.Source("main.tf")) + string(earlier.Source("start.sh")); got != "# a\r\n# b\r\na\r\nb\r\n" {
		t.Errorf("got %q", got)
	}
}
