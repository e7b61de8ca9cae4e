//go:build release

package release

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
)

const (
	archive   = "tflint-ruleset-nodepool_" + runtime.GOOS + "_" + runtime.GOARCH + ".zip"
	checksums = "checksums.txt"
	signature = "checksums.txt.sig"
)

func TestInit(t *testing.T) {
	key := newSigningKey(t)
	signed := goreleaser(t, key.env)
	tampered := maps.Clone(signed)
	tampered[archive] += "\x00" // still a zip that unpacks
	relisted := maps.Clone(tampered)
	relisted[checksums] = fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(tampered[archive])), archive)
	unsigned := goreleaser(t, nil, "--skip=sign")

	t.Run("a signed release", func(t *testing.T) {
		user := publish(t, signed, key.public)
		user.sees(t, "--init", `Installed "nodepool"`)
		user.sees(t, "--version", "ruleset.nodepool ("+version+")")
		user.sees(t, "--force", "https://github.com/"+repository+"/blob/v"+version+"/docs/rules/"+pitfallRule+".md")
		isStatic(t, user)
	})
	t.Run("a release from a repository with no key", func(t *testing.T) {
		user := publish(t, unsigned, "")
		user.sees(t, "--init", `Installed "nodepool"`, "not verified")
		user.sees(t, "--force", pitfallRule)
	})
	for name, refused := range map[string]struct {
		assets      tflinttest.Files
		key, reason string
	}{
		"a tampered archive":                   {tampered, key.public, "Failed to verify checksums"},
		"a tampered archive with its checksum": {relisted, key.public, "Failed to check checksums.txt signature"},
		"another key's signature":              {signed, newSigningKey(t).public, "Failed to check checksums.txt signature"},
		"no signature":                         {unsigned, key.public, "Failed to download checksums.txt.sig"},
	} {
		t.Run(name+" is refused", func(t *testing.T) {
			user := publish(t, refused.assets, refused.key)
			output, err := user.tflint("--init")
			if installed := tflinttest.Read(t, user.home); err == nil || len(installed) > 0 {
				t.Errorf("tflint --init ended with %v and left %d files", err, len(installed))
			}
			containsAll(t, output, refused.reason)
		})
	}
}

// goreleaser builds a tagged release with the project's configuration, cut down to this platform,
// and gives the assets that it would upload.
func goreleaser(t *testing.T, env []string, args ...string) tflinttest.Files {
	t.Helper()
	dir := newRepository(t)
	config, err := os.ReadFile(filepath.Join(dir, ".goreleaser.yml"))
	if err != nil {
		t.Fatal(err)
	}
	for list, only := range map[string]string{"goos": runtime.GOOS, "goarch": runtime.GOARCH} {
		config = regexp.MustCompile(list+`: \[.*\b`+only+`\b.*\]`).ReplaceAll(config, []byte(list+": ["+only+"]"))
	}
	tflinttest.Files{".goreleaser.yml": string(config)}.Write(t, dir)
	git(t, dir, "commit", "--all", "--message", "Build for one platform")
	git(t, dir, "tag", "v"+version)
	git(t, dir, "remote", "add", "origin", "https://github.com/"+repository)
	env = append(env, "GITHUB_REPOSITORY="+repository, "GORELEASER_CURRENT_TAG=v"+version)
	run(t, dir, env, "goreleaser", append([]string{"release", "--skip=publish"}, args...)...)

	assets := tflinttest.Read(t, filepath.Join(dir, "dist"))
	maps.DeleteFunc(assets, func(name, _ string) bool { return !slices.Contains([]string{archive, checksums, signature}, name) })
	return assets
}

func isStatic(t *testing.T, user user) {
	t.Helper()
	binaries, err := filepath.Glob(filepath.Join(user.home, ".tflint.d", "plugins", "*", repository, version, "*"))
	if err != nil || len(binaries) != 1 {
		t.Fatalf("installed %q: %v", binaries, err)
	}
	build, err := buildinfo.ReadFile(binaries[0])
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(build.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"}) {
		t.Errorf("the binary was built with cgo: %v", build.Settings)
	}
}

type signingKey struct {
	public string
	env    []string // lets goreleaser sign with it
}

// newSigningKey makes a key of the kind that docs/releasing.md asks for, in a keyring of its own.
func newSigningKey(t *testing.T) signingKey {
	t.Helper()
	const owner = "releases@example.com"
	keyring := t.TempDir()
	env := []string{"GNUPGHOME=" + keyring}
	t.Cleanup(func() {
		if output, err := exec.Command("gpgconf", "--homedir", keyring, "--kill", "gpg-agent").CombinedOutput(); err != nil {
			t.Errorf("stopping the keyring's agent: %v\n%s", err, output)
		}
	})
	run(t, keyring, env, "gpg", "--batch", "--passphrase=", "--quick-generate-key", owner, "rsa4096", "sign", "never")
	return signingKey{
		public: run(t, keyring, env, "gpg", "--armor", "--export", owner),
		env:    append(env, "GPG_FINGERPRINT="+owner),
	}
}
