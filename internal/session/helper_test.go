package session_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/session"
	"assay/internal/session/auth"
)

// serve starts a loopback server and returns its address.
func serve(t testing.TB, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func open(t testing.TB, base string, config session.Config) *session.Session {
	t.Helper()
	config.BaseURL = must(url.Parse(base))
	s, err := session.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func operation(name string) *catalog.Operation {
	method, path, _ := strings.Cut(name, " ")
	return &catalog.Operation{Method: method, Path: path}
}

// call sends an operation with no input, and expects an answer.
func call(t testing.TB, s *session.Session, name string, as session.As) *session.Exchange {
	t.Helper()
	x, err := s.Call(t.Context(), session.Call{Op: operation(name), As: as})
	if err != nil {
		t.Fatalf("%s as %s: %v", name, as, err)
	}
	return x
}

func users(flags auth.Flags) []auth.User { return must(flags.Users(nil)) }

// echo answers with the parts of a request that can carry credentials.
func echo(w http.ResponseWriter, r *http.Request) {
	var seen []string
	for _, name := range []string{"Authorization", "X-Api-Key", "X-User", "X-Tenant", "Cookie"} {
		if value := r.Header.Get(name); value != "" {
			seen = append(seen, name+": "+value)
		}
	}
	if r.URL.RawQuery != "" {
		seen = append(seen, "?"+r.URL.RawQuery)
	}
	_, _ = w.Write([]byte(strings.Join(seen, " | ")))
}

func want[T comparable](t testing.TB, what string, got, expected T) {
	t.Helper()
	if got != expected {
		t.Errorf("%s:\n got %v\nwant %v", what, got, expected)
	}
}
