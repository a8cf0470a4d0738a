// Package sample is a small payments API to try Assay on. It departs from its
// definition in exactly two ways, both on purpose:
//
//   - POST /payments accepts a body without the required currency.
//   - GET /payments/{paymentId} returns paymentId as an integer.
package sample

import (
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"
)

// New returns the API with no payments in it. If token is not empty, every
// operation needs it as a bearer token; /health and /openapi.json never do.
func New(token string) http.Handler {
	books := newLedger()
	mux := http.NewServeMux()
	for pattern, op := range map[string]operation{
		"POST /payments":                     books.createPayment,
		"GET /payments":                      books.listPayments,
		"GET /payments/{paymentId}":          books.getPayment,
		"DELETE /payments/{paymentId}":       books.deletePayment,
		"POST /payments/{paymentId}/refunds": books.createRefund,
		"GET /payments/{paymentId}/refunds":  books.listRefunds,
	} {
		mux.Handle(pattern, op.requiring(token))
	}
	mux.Handle("GET /health", operation(func(*http.Request) answer {
		return answer{status: http.StatusOK, body: map[string]string{"status": "ok"}}
	}))
	definition := Definition(token)
	mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(definition)
	})
	return withJSONErrors(mux)
}

// withJSONErrors answers an unknown path or method in the API's own error
// format. It also keeps the mux from redirecting /payments//refunds.
func withJSONErrors(mux *http.ServeMux) http.Handler {
	notFound := operation(func(*http.Request) answer { return refuse(http.StatusNotFound, "there is no such path") })
	mux.Handle("/", notFound)
	for path, allow := range map[string]string{
		"/payments":                     "GET, POST",
		"/payments/{paymentId}":         "GET, DELETE",
		"/payments/{paymentId}/refunds": "GET, POST",
	} {
		mux.Handle(path, operation(func(*http.Request) answer {
			return refuse(http.StatusMethodNotAllowed, "the method must be one of %s", allow).with("Allow", allow)
		}))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "//") || strings.Contains(r.URL.Path, "/.") {
			notFound.ServeHTTP(w, r)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// Server is the API, listening.
type Server struct {
	// URL is its base URL, without a slash at the end.
	URL    string
	server *http.Server
}

// Start serves the API on an address such as "127.0.0.1:0" until Close.
func Start(addr, token string) (*Server, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, err
	}
	reachable := *listener.Addr().(*net.TCPAddr)
	if reachable.IP.IsUnspecified() {
		reachable.IP = net.IPv4(127, 0, 0, 1)
	}
	server := &http.Server{Handler: New(token), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it returns when closed
	return &Server{URL: "http://" + reachable.String(), server: server}, nil
}

// Close stops the server and drops its connections.
func (s *Server) Close() error { return s.server.Close() }

// An operation answers a request.
type operation func(*http.Request) answer

type answer struct {
	status        int
	body          any
	header, value string
}

func refuse(status int, format string, args ...any) answer {
	return answer{status: status, body: map[string]string{"message": fmt.Sprintf(format, args...)}}
}

func (a answer) with(header, value string) answer {
	a.header, a.value = header, value
	return a
}

func (op operation) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a := op(r)
	if a.header != "" {
		w.Header().Set(a.header, a.value)
	}
	if a.body == nil {
		w.WriteHeader(a.status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(a.status)
	_ = json.NewEncoder(w).Encode(a.body) // fails only if the caller has gone
}

func (op operation) requiring(token string) operation {
	if token == "" {
		return op
	}
	return func(r *http.Request) answer {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
			return refuse(http.StatusUnauthorized, "the bearer token is missing or wrong").with("WWW-Authenticate", "Bearer")
		}
		return op(r)
	}
}
