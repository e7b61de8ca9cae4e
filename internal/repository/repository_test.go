package repository_test

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"os/exec"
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

// open lints the folder repo/live of some files, in which repo is a repository. It also gives their folder.
func open(t *testing.T, files tflinttest.Files) (*repository.Folder, string) {
	t.Helper()
	all := tflinttest.Files{"repo/.git/HEAD": "", "repo/live/main.tf": "", "beside.txt": "not ours"}
	maps.Copy(all, files)
	dir := all.TempDir(t)
	sources := map[string][]byte{"main.tf": []byte(all["repo/live/main.tf"])}
	return repository.Open(new(tfsyntax.Parser).Module(".", sources), filepath.Join(dir, "repo", "live"), moduletest.Values{"size": cty.Zero}), dir
}

func link(t *testing.T, dir, name, target string) {
	t.Helper()
	if err := os.Symlink(filepath.Join(dir, target), filepath.Join(dir, name)); err != nil {
		t.Fatal(err)
	}
}

func TestNothingIsReadFromOutsideTheRepository(t *testing.T) {
	folder, dir := open(t, tflinttest.Files{"repo/data/a.txt": "ours", "repository/b.txt": "not ours"})
	link(t, dir, "repo/live/link.txt", "beside.txt")
	link(t, dir, "repo/live/up", ".")
	if content, err := folder.ReadFile("../data/a.txt"); string(content) != "ours" {
		t.Errorf("a file of the repository gives %q, %v", content, err)
	}
	for _, name := range []string{"../../beside.txt", "../../repository/b.txt", filepath.Join(dir, "beside.txt"), "link.txt", "up/beside.txt", "up/missing.txt"} {
		_, readErr := folder.ReadFile(name)
		_, existsErr := folder.FileExists(name)
		if !errors.Is(readErr, repository.ErrOutside) || !errors.Is(existsErr, repository.ErrOutside) {
			t.Errorf("%s gives %v and %v", name, readErr, existsErr)
		}
	}
	for _, pattern := range []string{"../../*.txt", "up/*.txt", "{up,other}/*.txt", "{up,other}/beside.txt"} {
		if names, err := folder.FileSet(".", pattern); !errors.Is(err, repository.ErrOutside) {
			t.Errorf("%s gives %q, %v", pattern, names, err)
		}
	}
	for _, pattern := range []string{"**/beside.txt", "*/beside.txt"} {
		if names, _ := folder.FileSet(".", pattern); len(names) > 0 {
			t.Errorf("%s leads through a link to %q", pattern, names)
		}
	}
}

func TestAFileThatCannotBeReadNamesTheCause(t *testing.T) {
	folder, dir := open(t, tflinttest.Files{"repo/live/huge": ""})
	if err := os.Truncate(filepath.Join(dir, "repo/live/huge"), 16<<20+1); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"huge": "limit of 16 MiB", ".": "not a regular file"} {
		if _, err := folder.ReadFile(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
}

func TestAPatternMatchesOnlyRegularFilesBelowItsStart(t *testing.T) {
	folder, dir := open(t, tflinttest.Files{"repo/live/data/a.txt": "", "repo/live/b.txt": ""})
	if output, err := exec.Command("mkfifo", filepath.Join(dir, "repo/live/data/pipe")).CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	// To open the pipe would wait for ever.
	for _, pattern := range []string{"*", "{pipe,a.txt}", "{..,.}/*.txt", "{../b.txt,a.txt}"} {
		if names, err := folder.FileSet("data", pattern); !slices.Equal(names, []string{"a.txt"}) {
			t.Errorf("%s gives %q, %v", pattern, names, err)
		}
	}
}

func TestKind(t *testing.T) {
	const provider, call = `provider "google" {}`, `module "m" { source = "../live" }`
	for name, c := range map[string]struct {
		files tflinttest.Files
		want  repository.Kind
	}{
		"bare":                     {nil, repository.Unclear},
		"with a provider":          {tflinttest.Files{"repo/live/main.tf": provider}, repository.Root},
		"with a backend":           {tflinttest.Files{"repo/live/main.tf": "terraform {\nbackend \"gcs\" {}\n}"}, repository.Root},
		"with values":              {tflinttest.Files{"repo/live/envs/prod.tfvars": ""}, repository.Root},
		"with a state":             {tflinttest.Files{"repo/live/terraform.tfstate": ""}, repository.Root},
		"with an example's values": {tflinttest.Files{"repo/live/example/a.tfvars": "", "repo/live/example/main.tf": ""}, repository.Unclear},
		"called":                   {tflinttest.Files{"repo/live/main.tf": provider, "repo/prod/main.tf": call}, repository.Reusable},
		"called by its example":    {tflinttest.Files{"repo/live/example/main.tf": `module "m" { source = "../" }`}, repository.Reusable},
		"called only in a comment": {tflinttest.Files{"repo/prod/main.tf": "# " + call}, repository.Unclear},
	} {
		if folder, _ := open(t, c.files); folder.Kind() != c.want {
			t.Errorf("a folder %s is of kind %d, want %d", name, folder.Kind(), c.want)
		}
	}
}

func TestTheLockOfAReusableModuleSaysNothing(t *testing.T) {
	files := tflinttest.Files{"repo/live/.terraform.lock.hcl": `provider "a/b/google" { version = "5.0.0" }`}
	alone, _ := open(t, files)
	files["repo/prod/main.tf"] = `module "m" { source = "../live" }`
	if called, _ := open(t, files); len(alone.Lock()) != 1 || called.Lock() != nil {
		t.Errorf("got %v alone, and %v where it is called", alone.Lock(), called.Lock())
	}
}

func TestADownloadCountsOnlyWhileItMatchesItsCall(t *testing.T) {
	t.Setenv("TF_DATA_DIR", "")
	const manifest = `{"Modules": [{"Key": "m", "Source": "registry.example.com/org/gke/google", "Version": "2.1.0", "Dir": ".terraform/modules/m"}]}`
	const current = "source = \"org/gke/google\"\nversion = \"~> 2.0\""
	for _, c := range []struct {
		call, manifest string
		want           bool
	}{
		{current, manifest, true},
		{current, "\ufeff" + manifest, true},
		{current, "{", false},
		{current, strings.Replace(manifest, `"m"`, `"other"`, 1), false},
		{strings.Replace(current, "2.0", "3.0", 1), manifest, false},
		{`source = "org/aks/azurerm"`, manifest, false},
	} {
		folder, _ := open(t, tflinttest.Files{
			"repo/live/main.tf": "module \"m\" {\n" + c.call + "\n}", "repo/live/.terraform/modules/modules.json": c.manifest, "repo/live/.terraform/modules/m/main.tf": "",
		})
		if text := folder.Called(folder.Text, []string{"m"}); (text != nil) != c.want || c.want && !text.Downloaded {
			t.Errorf("%s\nwith %s loads %v", c.call, c.manifest, text)
		}
	}
}

func TestALinkedFileIsShared(t *testing.T) {
	folder, dir := open(t, tflinttest.Files{"repo/live/lent.tf": "", "repo/other/common.tf": ""})
	link(t, dir, "repo/live/borrowed.tf", "repo/other/common.tf")
	link(t, dir, "repo/other/lent.tf", "repo/live/lent.tf")
	for name, want := range map[string]bool{"main.tf": false, "borrowed.tf": true, "lent.tf": true} {
		if folder.Shared(name) != want {
			t.Errorf("%s is shared: %t", name, !want)
		}
	}
}

func TestEachDeploymentHasItsOwnValues(t *testing.T) {
	folder, _ := open(t, tflinttest.Files{
		"repo/live/main.tf": `variable "size" { type = number }`, "repo/live/envs/dev.tfvars": "", "repo/live/envs/prod.tfvars": `size = "3"`,
	})
	deployments, err := folder.Deployments([]string{"envs/*.tfvars", "envs/prod.tfvars"})
	var got []string
	for _, deployment := range deployments {
		size, _ := tfsyntax.Text(deployment.Input("var.size"))
		got = append(got, deployment.File.Path+" "+size)
	}
	if !slices.Equal(got, []string{"envs/dev.tfvars 0", "envs/prod.tfvars 3"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

// withVarFile is a tflint that was given dev.tfvars.
type withVarFile struct{ moduletest.Values }

func (withVarFile) Loaded(...string) map[string][]byte {
	return map[string][]byte{"dev.tfvars": []byte("size = 1")}
}

func TestOtherDeploymentsDoNotTakeTheValuesOfAVarFile(t *testing.T) {
	files := tflinttest.Files{
		"main.tf": "variable \"size\" { default = 3 }\nvariable \"zone\" { default = \"a\" }", "shared.auto.tfvars": `zone = "b"`,
		"dev.tfvars": "size = 1", "prod.tfvars": "", "big.tfvars": "size = 9", "broken.tfvars.json": "{",
	}
	for pattern, want := range map[string][]string{
		"none":     {" 1 b", " 3 b", "big.tfvars 9 b", "prod.tfvars 3 b"},
		"[dp]*ars": {"dev.tfvars 1 b", "prod.tfvars 3 b", "big.tfvars 9 b"},
	} {
		tflint := withVarFile{moduletest.Values{"size": cty.NumberIntVal(1), "zone": cty.StringVal("b")}}
		folder := repository.Open(new(tfsyntax.Parser).Module(".", map[string][]byte{"main.tf": []byte(files["main.tf"])}), files.TempDir(t), tflint)
		_, err := folder.Deployments([]string{pattern})
		var got []string
		for _, deployment := range folder.InView() {
			size, _ := tfsyntax.Text(deployment.Input("var.size"))
			got = append(got, cmp.Or(deployment.File, &repository.ValuesFile{}).Path+" "+size+" "+deployment.Input("var.zone").AsString())
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %s in view: %q, %v", pattern, got, err)
		}
	}
}

func TestABrokenDeploymentIsNamedAndNotQuoted(t *testing.T) {
	folder, _ := open(t, tflinttest.Files{"repo/live/prod.tfvars": "a = 1\npassword = hunter2 hunter2"})
	if _, err := folder.Deployments([]string{"*.tfvars"}); err == nil || !strings.Contains(err.Error(), "prod.tfvars:2") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestOneSurveyServesOnlyItsOwnFolder(t *testing.T) {
	top := tflinttest.Files{
		".git/HEAD": "", "live/main.tf": `module "m" { source = "../pools" }`, "pools/main.tf": "", "other/main.tf": "",
	}.TempDir(t)
	for _, folder := range []struct {
		name string
		kind repository.Kind
	}{{"pools", repository.Reusable}, {"other", repository.Unclear}, {"pools", repository.Reusable}} {
		repository.SurveyAhead(filepath.Join(top, "live"))
		text := new(tfsyntax.Parser).Module(".", map[string][]byte{"main.tf": nil})
		if got := repository.Open(text, filepath.Join(top, folder.name), moduletest.Values{}).Kind(); got != folder.kind {
			t.Errorf("%s is of kind %d, want %d", folder.name, got, folder.kind)
		}
	}
}
