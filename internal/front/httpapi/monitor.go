package httpapi

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type health struct {
	Status string `json:"status" enum:"ok"`
}

func (s *Server) monitorRoutes() {
	op := operation("GET /health", "health", "Check that the server and its store answer")
	op.Security = []map[string][]string{{}}
	route(s, op, func(ctx context.Context, _ *struct{}) (*body[health], error) {
		if err := s.ws.Ping(ctx); err != nil {
			s.log.Error("the store does not answer", "error", err)
			return nil, huma.Error503ServiceUnavailable("the store does not answer")
		}
		return answer(health{"ok"}, nil)
	})

	durations := prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "assay_http_request_duration_seconds", Help: "How long this server took to answer.",
	}, []string{"route", "status"})
	registry := prometheus.NewRegistry()
	registry.MustRegister(append(s.ws.Collectors(), durations,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))...)
	s.Mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	s.observe = func(next http.Handler) http.Handler { return s.observed(next, durations) }
}

// observed logs and times requests by route, never by address: that may hold a user's text.
func (s *Server) observed(next http.Handler, durations *prometheus.HistogramVec) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		started, recorder := time.Now(), &statusRecorder{ResponseWriter: w, status: http.StatusOK}
		next.ServeHTTP(recorder, r)
		route, took := cmp.Or(r.Pattern, "none"), time.Since(started).Seconds()
		durations.WithLabelValues(route, strconv.Itoa(recorder.status)).Observe(took)
		level := slog.LevelInfo
		if r.Method == http.MethodGet && recorder.status < http.StatusBadRequest {
			level = slog.LevelDebug
		}
		s.log.Log(r.Context(), level, "request", "route", route, "status", recorder.status, "seconds", took)
	})
}

type statusRecorder struct {
	http.ResponseWriter
	status int
}

func (r *statusRecorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

// Flush serves the handlers that stream and look for it by type.
func (r *statusRecorder) Flush() { _ = http.NewResponseController(r.ResponseWriter).Flush() }

func (r *statusRecorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }
