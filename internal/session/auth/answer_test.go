package auth_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"assay/internal/session/auth"
)

func TestARefusalShowsNothingThatWasSent(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent, _ := io.ReadAll(r.Body)
		http.Error(w, fmt.Sprintf(`{"problem": "no such account", "input": %+q}`, sent), http.StatusUnprocessableEntity)
	}))
	defer server.Close()
	for _, payload := range []string{`{"kennwort": "grün hunter \"x\""}`, `{"pin": 90817263}`, "konto=ann&kennwort=gr%C3%BCn+hunter"} {
		users, err := read(t, "auth: [{name: a, loginEndpointAuth: {externalEndpointURL: '"+server.URL+"', expectCookies: true, payloadRaw: '"+payload+"'}}]")
		if err != nil {
			t.Fatal(err)
		}
		source, err := auth.NewSource(users[0], auth.Setting{Transport: server.Client().Transport})
		if err != nil {
			t.Fatal(err)
		}
		_, err = source.Current(t.Context())
		if said := fmt.Sprint(err); !strings.Contains(said, "no such account") || strings.Contains(said, "hunter") || strings.Contains(said, "9081") {
			t.Errorf("%s gave %s", payload, said)
		}
	}
}
