package deployed

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tfsyntax"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCacheReadsAgainOnlyAfterAChange(t *testing.T) {
	cache := Cache{Types: kept}
	dir := t.TempDir()
	load := func(path string) *Snapshot {
		snapshot, err := cache.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		return snapshot
	}
	path := write(t, filepath.Join(dir, "state"), rawState)
	if first := load(path); first != load(path) {
		t.Error("an unchanged file was read again")
	}
	changed := load(write(t, path, shownPlan))
	if changed.Witness != ByPlan {
		t.Error("a changed file was not read again")
	}
	for i := range cachedFiles {
		load(write(t, filepath.Join(dir, strconv.Itoa(i)), rawState))
	}
	if len(cache.entries) > cachedFiles || load(path) == changed {
		t.Error("the cache does not forget")
	}
	if _, err := cache.Load(dir); !errors.Is(err, NotAFile) {
		t.Errorf("a folder gives %v", err)
	}
	if err := os.Truncate(path, maxSize+1); err != nil {
		t.Fatal(err)
	}
	if _, err := cache.Load(path); !errors.Is(err, TooLarge) {
		t.Errorf("a huge file gives %v", err)
	}
	if _, err := cache.Load(filepath.Join(dir, "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestFindLocalState(t *testing.T) {
	type texts = map[string]string
	const local, prod, record = "terraform.tfstate", "terraform.tfstate.d/prod/terraform.tfstate", ".terraform/terraform.tfstate"
	for name, c := range map[string]struct {
		files, env texts
		backend    string
		want       string
	}{
		"nothing":        {},
		"default":        {files: texts{local: ""}, want: local},
		"beside another": {files: texts{local: "", prod: ""}, want: local},
		"selected":       {files: texts{local: "", prod: "", ".terraform/environment": "prod\n"}, want: prod},
		"the only one":   {files: texts{prod: ""}, env: texts{"TF_WORKSPACE": "prod"}, want: prod},
		"data folder":    {files: texts{prod: "", "data/environment": "prod"}, env: texts{"TF_DATA_DIR": "data"}, want: prod},
		"path":           {files: texts{local: "", "s/x": ""}, backend: `backend "local" { path = "s/x" }`, want: "s/x"},
		"recorded path": {
			files: texts{local: "", "x": "", record: `{"backend": {"type": "local", "config": {"path": "x", "workspace_dir": null}}}`},
			want:  "x",
		},
		"remote":          {files: texts{local: ""}, backend: `backend "gcs" {}`},
		"recorded remote": {files: texts{local: "", record: `{"backend": {"type": "gcs"}}`}},
	} {
		root := t.TempDir()
		for path, content := range c.files {
			write(t, filepath.Join(root, path), content)
		}
		if c.want != "" {
			c.want = filepath.Join(root, c.want)
		}
		text := new(tfsyntax.Parser).Module(".", map[string][]byte{"main.tf": []byte("terraform {\n" + c.backend + "\n}\n")})
		if got := FindLocalState(root, text, func(name string) string { return c.env[name] }); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
