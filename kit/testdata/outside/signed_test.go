package signed_test

import (
	"fmt"
	"net/http"
	"testing"

	"assay/kit"
	"assay/kit/plugintest"

	"example.test/signed"
)

func TestConformance(t *testing.T) {
	plugintest.REST(t, plugintest.Registry(t, nil, signed.Plugin()))
}

func TestSigns(t *testing.T) {
	t.Setenv("ASSAY_PLUGIN_REST_DRIVER", "signed")
	t.Setenv("ASSAY_PLUGIN_REST_NAME", "nightly")
	api := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("Signed-By")) })

	k := kit.New(t, kit.WithHandler(api), kit.WithPlugins(signed.Plugin()))
	if got := k.REST().Get("/").Expect(200).Text(); got != "nightly" {
		t.Errorf("signed by %q", got)
	}
}
