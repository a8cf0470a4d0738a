package english_test

import (
	"strings"
	"testing"

	"assay/internal/english"
)

func TestWords(t *testing.T) {
	for name, want := range map[string]string{
		"HTTPServerIDs": "http server ids", "repo_name": "repo name", "X-Request-ID": "x request id",
		"publicIPv4Address": "public ipv4 address", "sha256Sum": "sha256 sum", "größeÄnderung": "größe änderung", "__": "",
	} {
		if got := strings.Join(english.Words(name), " "); got != want {
			t.Errorf("Words(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestSpellingsOfOneNameAgree(t *testing.T) {
	for name, want := range map[string]string{
		"repo_names": "reponame", "RepoName": "reponame", "$People": "person", "X-Statuses": "xstatus", "policies": "policy", "alias": "alias",
	} {
		if got := english.Singular(english.Fold(name)); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
