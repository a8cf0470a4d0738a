// Package testmodel serves a scripted model on loopback, for the tests of what
// no real model does on demand: lying, hanging and emitting junk.
package testmodel

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"assay/internal/config"
)

// Request is one prompt that the server got.
type Request struct {
	// Body is the whole request, and Last the text of its last message.
	Body, Last string
	// Tokens is the most that the prompt can come to, since no token is shorter than a byte.
	Tokens int
}

// Asks reports whether the prompt's schema has the property.
func (r Request) Asks(property string) bool { return strings.Contains(r.Body, `"`+property+`":{`) }

// Server speaks the Chat Completions API.
type Server struct {
	URL string

	mu       sync.Mutex
	requests []Request
}

// Start serves answer until the test ends.
func Start(t testing.TB, answer func(context.Context, Request) string) *Server {
	s := &Server{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, _ := io.ReadAll(r.Body)
		var prompt struct{ Messages []struct{ Content string } }
		if json.Unmarshal(data, &prompt) != nil || len(prompt.Messages) == 0 {
			http.Error(w, "no messages", http.StatusBadRequest)
			return
		}
		request := Request{Body: string(data)}
		for _, m := range prompt.Messages {
			const framing = 8
			request.Last, request.Tokens = m.Content, request.Tokens+len(m.Content)+framing
		}
		s.mu.Lock()
		s.requests = append(s.requests, request)
		s.mu.Unlock()
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": map[string]any{"content": answer(r.Context(), request)}}}})
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Saying serves a model that always gives the same answer.
func Saying(t testing.TB, text string) *Server {
	return Start(t, func(context.Context, Request) string { return text })
}

// LLM is the configuration that reaches the server.
func (s *Server) LLM() config.LLM {
	return config.LLM{Provider: "openai", Model: "scripted", BaseURL: s.URL}
}

// Requests returns the prompts so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}
