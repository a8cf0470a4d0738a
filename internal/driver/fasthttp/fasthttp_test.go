package fasthttp_test

import (
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"assay/internal/driver/fasthttp"
	"assay/kit/plugintest"
	"assay/plugin"
)

func TestConformance(t *testing.T) {
	plugintest.REST(t, plugintest.Registry(t, nil, fasthttp.Plugin()))
}

// A write is never sent twice, so a closed connection must be noticed beforehand.
func TestWriteAfterTheServerClosedAnIdleConnection(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there the driver goes by a connection's age")
	}
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	driver, err := plugin.Get(t.Context(), plugintest.Registry(t, nil, fasthttp.Plugin()), plugin.REST)
	if err != nil {
		t.Fatal(err)
	}
	client := &http.Client{Transport: driver.Transport(plugin.Network{})}
	for range 5 {
		resp, err := client.Post(server.URL, "text/plain", strings.NewReader("x"))
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
		server.CloseClientConnections()
	}
}
