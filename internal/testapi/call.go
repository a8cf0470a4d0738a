package testapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
)

const (
	mediaJSON = "application/json"
	mediaForm = "application/x-www-form-urlencoded"
)

// call is one request being served, under the server's lock.
type call struct {
	*Server
	request *http.Request
	op      *operation
	// active holds the bugs that are on in this operation.
	active []Bug
	user   *user

	params    object
	mediaType string
	// sent is the body as it came, and body its declared, writable properties.
	sent, body object
	// mistyped is set if the request was refused for a value of the wrong type.
	mistyped bool
}

type handler func(*call) *reply

func (s *Server) endpoint(op *operation, handle handler) http.HandlerFunc {
	active := slices.DeleteFunc(slices.Clone(s.bugs), func(bug Bug) bool { return cmp.Or(bug.strikes, bug.Operation) != op.name })
	return func(w http.ResponseWriter, r *http.Request) {
		// A slow client must not hold the lock.
		content, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
		if err != nil {
			refuse(http.StatusRequestEntityTooLarge, "the body is too large").ServeHTTP(w, r)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(content))
		c := &call{Server: s, request: r, op: op, active: active, params: object{}, body: object{}}
		c.serve(handle, content).ServeHTTP(w, r)
	}
}

func (c *call) serve(handle handler, content []byte) *reply {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer := c.answer(handle)
	for _, bug := range c.active {
		if bug.after != nil {
			bug.after(c, answer)
		}
	}
	if answer.ok() {
		c.reached[c.op.name] = true
	}
	if c.request.Method != http.MethodGet {
		if now := c.fingerprint(); now != c.intact {
			c.intact = now
			c.harms = append(c.harms, strings.TrimSpace(fmt.Sprintf("%s %s %.300s", c.request.Method, c.request.URL.RequestURI(), content)))
		}
	}
	return answer
}

func (c *call) answer(handle handler) *reply {
	for _, admit := range []func() *reply{c.authenticate, c.readParams, c.readBody} {
		if refusal := admit(); refusal != nil {
			return refusal
		}
	}
	if slices.ContainsFunc(c.active, func(bug Bug) bool { return bug.crashes != nil && bug.crashes(c) }) {
		return crash()
	}
	return handle(c)
}

// lapses reports whether a bug makes this operation skip a duty.
func (c *call) lapses(skipped duty) bool {
	return slices.ContainsFunc(c.active, func(bug Bug) bool { return bug.skips == skipped })
}

// reply is an answer. Its body is JSON unless it has a media type.
type reply struct {
	status    int
	header    http.Header
	mediaType string
	body      any
}

// respond answers with a copy of body, which a bug is then free to spoil.
func respond(status int, body any) *reply { return &reply{status: status, body: clone(body)} }

func done() *reply { return &reply{status: http.StatusNoContent} }

func page(markup string) *reply {
	return &reply{status: http.StatusOK, mediaType: "text/html; charset=utf-8", body: "<!doctype html><title>Workbench</title>" + markup}
}

func refuse(status int, message string) *reply {
	code := strings.ReplaceAll(strings.ToLower(http.StatusText(status)), " ", "_")
	return &reply{status: status, body: object{"code": code, "message": message}}
}

func invalid(field, message string) *reply {
	refusal := refuse(http.StatusUnprocessableEntity, message)
	refusal.fields()["field"] = field
	return refusal
}

func crash() *reply { return refuse(http.StatusInternalServerError, "something went wrong") }

func (r *reply) ok() bool { return r.status/100 == 2 }

func (r *reply) fields() object { return asObject(r.body) }

func (r *reply) with(name, value string) *reply {
	if r.header == nil {
		r.header = http.Header{}
	}
	r.header.Set(name, value)
	return r
}

func (r *reply) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	// Any origin may ask, as long as it is without credentials.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	maps.Copy(w.Header(), r.header)
	if r.body != nil {
		w.Header().Set("Content-Type", cmp.Or(r.mediaType, mediaJSON+"; charset=utf-8"))
	}
	w.WriteHeader(r.status)
	if content, raw := r.body.(string); raw {
		_, _ = io.WriteString(w, content)
	} else if r.body != nil {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false) // markup in JSON is harmless
		_ = encoder.Encode(r.body)
	}
}
