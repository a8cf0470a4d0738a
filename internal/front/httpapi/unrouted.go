package httpapi

import "net/http"

// routed is Mux, with its own refusals in the API's error format.
func (s *Server) routed(w http.ResponseWriter, r *http.Request) {
	if _, pattern := s.Mux.Handler(r); pattern == "" {
		w = unrouted{w}
	}
	s.Mux.ServeHTTP(w, r)
}

// unrouted keeps the status and the headers that Mux chose, and replaces its text.
type unrouted struct{ http.ResponseWriter }

func (u unrouted) WriteHeader(status int) {
	switch status {
	case http.StatusNotFound:
		refuse(u.ResponseWriter, status, "there is no such route; GET /openapi.json lists them")
	case http.StatusMethodNotAllowed:
		refuse(u.ResponseWriter, status, "this route takes only "+u.Header().Get("Allow"))
	default: // a redirect to the clean form of the path
		u.ResponseWriter.WriteHeader(status)
	}
}

func (unrouted) Write(text []byte) (int, error) { return len(text), nil }
