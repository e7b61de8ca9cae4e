//go:build release

package release

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/tflinttest"
)

const (
	repository = "example-org/our-fork"
	version    = "1.2.3"
)

// publish serves a release on loopback as GitHub Enterprise Server would, and gives a user whose
// configuration names it. Without a public key, the configuration has no signing_key.
func publish(t *testing.T, assets tflinttest.Files, publicKey string) user {
	t.Helper()
	type asset struct {
		ID   int    `json:"id"`
		Name string `json:"name"`
	}
	var release struct {
		Assets []asset `json:"assets"`
	}
	const releases = "GET /api/v3/repos/" + repository + "/releases"
	api := http.NewServeMux()
	for name, content := range assets {
		id := len(release.Assets) + 1
		release.Assets = append(release.Assets, asset{id, name})
		api.HandleFunc(fmt.Sprintf("%s/assets/%d", releases, id), func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write([]byte(content))
		})
	}
	api.HandleFunc(releases+"/tags/v"+version, func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(release)
	})
	server := httptest.NewTLSServer(api)
	t.Cleanup(server.Close)

	arguments := fmt.Sprintf("source = \"%s/%s\"\nversion = %q\n", server.Listener.Addr(), repository, version)
	if publicKey != "" {
		arguments += "signing_key = <<-KEY\n" + publicKey + "\nKEY\n"
	}
	user := newUser(t, arguments)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	trusted := tflinttest.Files{"ca.pem": string(certificate)}.TempDir(t)
	user.env = append(user.env, "SSL_CERT_FILE="+filepath.Join(trusted, "ca.pem"))
	return user
}
