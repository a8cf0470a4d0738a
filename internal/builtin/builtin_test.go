package builtin_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"assay/internal/builtin"
	"assay/kit/plugintest"
	"assay/plugin"
)

func TestEveryKeyIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/plugins.md")
	if err != nil {
		t.Fatal(err)
	}
	sections := strings.Split(string(manual), "\n## ")
	for _, p := range builtin.Plugins() {
		if p.Kind() == "llm" || p.Kind() == "chaos" {
			continue // each has a page of its own
		}
		i := slices.IndexFunc(sections, func(s string) bool { return strings.HasPrefix(s, "`"+p.Kind()+"`") })
		for _, word := range append(p.Keys(), p.Name()) {
			if i < 0 || !strings.Contains(sections[i], "`"+word+"`") {
				t.Errorf("the section on %s does not mention %s", p.Kind(), word)
			}
		}
	}
}

// BenchmarkREST compares the drivers with Go's default transport, on 32
// connections to a server in this process, whose work is in the figures too.
func BenchmarkREST(b *testing.B) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"status":"ok"}`) }))
	defer server.Close()
	b.Run("default", func(b *testing.B) { hammer(b, http.DefaultTransport, server.URL) })
	registry := plugintest.Registry(b, nil, builtin.Plugins()...)
	for _, name := range registry.Names("rest") {
		driver, err := plugin.GetNamed(b.Context(), registry, plugin.REST, name)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) { hammer(b, driver.Transport(plugin.Network{}), server.URL) })
	}
}

func hammer(b *testing.B, via http.RoundTripper, url string) {
	b.ReportAllocs()
	b.SetParallelism(max(1, 32/runtime.GOMAXPROCS(0)))
	b.RunParallel(func(pb *testing.PB) {
		req, _ := http.NewRequestWithContext(b.Context(), http.MethodGet, url, nil)
		for pb.Next() {
			resp, err := via.RoundTrip(req)
			if err != nil {
				b.Error(err)
				return
			}
			_, _ = io.Copy(io.Discard, resp.Body)
			resp.Body.Close()
		}
	})
}
