package plugintest

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"assay/plugin"
)

// REST checks the registry's rest plugin.
func REST(t *testing.T, plugins *plugin.Registry) {
	driver, err := plugin.Get(t.Context(), plugins, plugin.REST)
	ok(t, err)
	s := restSuite{driver}
	t.Run("sends a request as it is given", s.request)
	t.Run("adds no content type or encoding", s.nothingAdded)
	t.Run("refuses a header that would split the request", s.splitting)
	t.Run("returns an answer as it came", s.answer)
	t.Run("reads every framing", s.framing)
	t.Run("reports a cut answer", s.cut)
	t.Run("sends a dropped request once", s.dropped)
	t.Run("survives a closed idle connection", s.stale)
	t.Run("streams, and stops with the context", s.streaming)
	t.Run("reuses connections under load", s.reuse)
	t.Run("uses the roots, certificate and dialer", s.network)
}

type restSuite struct{ driver plugin.RESTDriver }

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// serveRaw answers every request with the given bytes, and hangs up.
func serveRaw(t *testing.T, answer string, requests *atomic.Int32) string {
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		_, _ = io.Copy(io.Discard, r.Body)
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			fmt.Fprint(conn, answer)
			conn.Close()
		}
	}).URL
}

type reply struct {
	status int
	header http.Header
	body   string
}

func exchange(ctx context.Context, via http.RoundTripper, method, url, body string, header http.Header) (reply, error) {
	req, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	if header != nil {
		req.Header = header
	}
	resp, err := via.RoundTrip(req)
	if err != nil {
		return reply{}, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	return reply{resp.StatusCode, resp.Header, string(data)}, err
}

func (s restSuite) transport() http.RoundTripper { return s.driver.Transport(plugin.Network{}) }

func (s restSuite) request(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "%s %s %q %s %s", r.Method, r.RequestURI, r.Header["X-Tag"], r.Header.Get("Cookie"), body)
	}).URL
	const target = "//a/../b%2Fc/./%C3%A9/?q=a%20b&q=%26&flag"
	body := "\x00\xff" + strings.Repeat("é", 100_000)
	via := s.transport()
	for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "PROPFIND"} {
		got, err := exchange(t.Context(), via, method, url+target, body, http.Header{"X-Tag": {"1", "2"}, "Cookie": {"a=1; b=2"}})
		ok(t, err)
		if want := method + " " + target + ` ["1" "2"] a=1; b=2 ` + body; got.body != want {
			t.Errorf("the server saw %.100q, want %.100q", got.body, want)
		}
	}
}

func (s restSuite) nothingAdded(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Content-Type"] = nil
		fmt.Fprint(w, r.Header["Content-Type"], r.Header["Accept-Encoding"])
	}).URL
	got, err := exchange(t.Context(), s.transport(), "POST", url, "x", nil)
	ok(t, err)
	equal(t, "the request's type and encodings", got.body, "[] []")
	equal(t, "the answer's type", got.header["Content-Type"], nil)
}

func (s restSuite) splitting(t *testing.T) {
	var requests atomic.Int32
	url := serveRaw(t, "HTTP/1.1 204 No Content\r\n\r\n", &requests)
	_, err := exchange(t.Context(), s.transport(), "GET", url, "", http.Header{"X-Tag": {"a\r\nX-Other: b"}})
	fails(t, err, "X-Tag")
	equal(t, "requests", requests.Load(), 0)
}

func (s restSuite) answer(t *testing.T) {
	long, cookies := strings.Repeat("x", 30_000), []string{"a=1; Path=/", "a=2; Path=/b; HttpOnly"}
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusEarlyHints)
		w.Header()["Set-Cookie"] = cookies
		w.Header().Set("X-Long", long)
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(http.StatusFound)
	}).URL
	got, err := exchange(t.Context(), s.transport(), "GET", url, "", nil)
	ok(t, err)
	equal(t, "status", got.status, http.StatusFound)
	equal(t, "cookies", got.header["Set-Cookie"], cookies)
	equal(t, "the length of a long header", len(got.header.Get("X-Long")), len(long))
}

func (s restSuite) framing(t *testing.T) {
	large := strings.Repeat("0123456789", 300_000)
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/none":
			w.WriteHeader(http.StatusNoContent)
		case "/sized":
			w.Header().Set("Content-Length", fmt.Sprint(len(large)))
			fallthrough
		case "/chunked":
			fmt.Fprint(w, large)
		}
	}).URL
	untilClose := serveRaw(t, "HTTP/1.0 200 OK\r\n\r\n"+large, new(atomic.Int32))
	via := s.transport()
	for range 2 { // the second round shows that each left its connection in order
		for _, c := range [][3]string{
			{"GET", url + "/none", ""},
			{"GET", url + "/empty", ""},
			{"HEAD", url + "/sized", ""},
			{"GET", url + "/sized", large},
			{"GET", url + "/chunked", large},
			{"GET", untilClose, large},
		} {
			if got, err := exchange(t.Context(), via, c[0], c[1], "", nil); err != nil || got.body != c[2] {
				t.Errorf("%s %s: %d bytes and error %v, want %d bytes", c[0], c[1], len(got.body), err, len(c[2]))
			}
		}
	}
}

func (s restSuite) cut(t *testing.T) {
	for _, rest := range []string{
		"Content-Le",
		"Content-Length: 10\r\n\r\nabc",
		"Transfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n",
		"Transfer-Encoding: chunked\r\n\r\n9\r\nabc",
	} {
		url := serveRaw(t, "HTTP/1.1 200 OK\r\n"+rest, new(atomic.Int32))
		if _, err := exchange(t.Context(), s.transport(), "GET", url, "", nil); err == nil {
			t.Errorf("an answer that ends at %q gave no error", rest)
		}
	}
}

func (s restSuite) dropped(t *testing.T) {
	for _, method := range []string{"GET", "PUT", "POST", "DELETE"} {
		var requests atomic.Int32
		_, err := exchange(t.Context(), s.transport(), method, serveRaw(t, "", &requests), "", nil)
		if !errors.Is(err, io.EOF) || requests.Load() != 1 {
			t.Errorf("%s: sent %d times with error %v, want once with io.EOF", method, requests.Load(), err)
		}
	}
}

func (s restSuite) stale(t *testing.T) {
	server := serve(t, func(http.ResponseWriter, *http.Request) {})
	via := s.transport()
	for range 3 {
		_, err := exchange(t.Context(), via, "GET", server.URL, "", nil)
		ok(t, err)
		server.CloseClientConnections()
	}
}

func (s restSuite) streaming(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "first")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}).URL
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	ok(t, err)
	resp, err := s.transport().RoundTrip(req)
	ok(t, err)
	defer resp.Body.Close()
	yields(io.ReadFull(resp.Body, make([]byte, 5)))(t, 5)
	cancel()
	_, err = io.ReadAll(resp.Body)
	fails(t, err, "canceled")

	ctx, cancel = context.WithCancel(t.Context())
	defer cancel()
	silent := serve(t, func(_ http.ResponseWriter, r *http.Request) { cancel(); <-r.Context().Done() }).URL
	_, err = exchange(ctx, s.transport(), "GET", silent, "", nil)
	fails(t, err, "canceled")
}

func (s restSuite) reuse(t *testing.T) {
	const workers, each = 16, 40
	url := serve(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.URL.RawQuery) }).URL
	var dials atomic.Int32
	via := s.driver.Transport(plugin.Network{Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
		dials.Add(1)
		return new(net.Dialer).DialContext(ctx, network, address)
	}})
	var wg sync.WaitGroup
	for worker := range workers {
		wg.Go(func() {
			for i := range each {
				mark := fmt.Sprint(worker, "-", i)
				if got, err := exchange(t.Context(), via, "GET", url+"?"+mark, "", nil); err != nil || got.body != mark {
					t.Errorf("request %s got %q and error %v", mark, got.body, err)
				}
			}
		})
	}
	wg.Wait()
	if n := dials.Load(); n == 0 || n > workers*each/4 {
		t.Errorf("%d connections for %d requests from %d workers", n, workers*each, workers)
	}
}

// serveTLS serves to clients with a certificate, and returns a network that
// reaches it under the name that its own certificate has.
func serveTLS(t *testing.T, handler http.HandlerFunc) (host string, network plugin.Network) {
	server := httptest.NewUnstartedServer(handler)
	server.TLS = &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	return "127.0.0.1:1", plugin.Network{
		TLS: &tls.Config{RootCAs: roots, Certificates: server.TLS.Certificates},
		Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		},
	}
}

func (s restSuite) network(t *testing.T) {
	host, network := serveTLS(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Host) })
	got, err := exchange(t.Context(), s.driver.Transport(network), "GET", "https://"+host, "", nil)
	yields(got.body, err)(t, host)

	_, err = exchange(t.Context(), s.driver.Transport(plugin.Network{Dial: network.Dial}), "GET", "https://"+host, "", nil)
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); !untrusted {
		t.Errorf("without the root, error = %v, want a *tls.CertificateVerificationError", err)
	}
}
