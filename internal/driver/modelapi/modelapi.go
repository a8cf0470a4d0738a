// Package modelapi holds what the model providers share: their settings, and
// JSON calls to a model server.
package modelapi

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"assay/internal/secret"
	"assay/plugin"
)

// Settings are ASSAY_LLM_MODEL, ASSAY_JUDGE_MODEL and their like.
type Settings struct {
	Model      string `key:"model"`
	JudgeModel string `key:"judge_model"`
	BaseURL    string `key:"base_url"`
	APIKey     string `key:"api_key"`
	// NumCtx is the context window in tokens. Only Ollama takes one per request.
	NumCtx int `key:"num_ctx"`
	// Timeout limits one call, the loading of the model included.
	Timeout time.Duration `key:"timeout"`
}

// Defaults are the settings of a provider whose usual address is baseURL.
func Defaults(baseURL string) Settings {
	return Settings{BaseURL: baseURL, NumCtx: 4096, Timeout: 2 * time.Minute}
}

// Named is the model that the user chose for a role, or "".
func (s Settings) Named(role plugin.Role) string {
	if role == plugin.Judge {
		return cmp.Or(s.JudgeModel, s.Model)
	}
	return s.Model
}

// Seed makes sampling repeatable on servers that take one.
const Seed = 1

// Thoughts is the room, in tokens, for a hosted model that reasons before it
// answers: that counts against the limit on the answer.
const Thoughts = 2048

const maxAnswer = 4 << 20

// A Client calls one model server.
type Client struct {
	Settings
	base    *url.URL
	header  http.Header
	http    *http.Client
	refused sync.Map // by model and field: the optional fields that the server turned down
}

// NewClient checks the address, and sends nothing.
func NewClient(s Settings, header http.Header) (*Client, error) {
	base, err := url.Parse(s.BaseURL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("ASSAY_LLM_BASE_URL is not an address such as http://localhost:11434")
	}
	// A redirect would carry the key and the prompt to a place the user did not name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{Settings: s, base: base, header: header, http: &http.Client{CheckRedirect: stay}}, nil
}

// Bearer is the header that presents key, if there is one.
func Bearer(key string) http.Header {
	if key == "" {
		return nil
	}
	return http.Header{"Authorization": {"Bearer " + key}}
}

// Host is the name or address of the server.
func (c *Client) Host() string { return c.base.Hostname() }

// Get decodes the answer to a GET of path.
func (c *Client) Get(ctx context.Context, path string, into any) error {
	return c.call(ctx, http.MethodGet, path, nil, into)
}

// Post sends the fields of body and of optional as one object. Models differ in
// the tuning they allow, so an optional field that the server names in a
// refusal is left out, then and from then on.
func (c *Client) Post(ctx context.Context, path string, body, optional map[string]any, into any) error {
	type field struct{ model, name any }
	for {
		fields := maps.Clone(body)
		for name, value := range optional {
			if _, refused := c.refused.Load(field{body["model"], name}); !refused {
				fields[name] = value
			}
		}
		data, err := json.Marshal(fields)
		if err != nil {
			return err
		}
		err = c.call(ctx, http.MethodPost, path, data, into)
		refusal, ok := errors.AsType[*Refusal](err)
		if !ok || refusal.Status != http.StatusBadRequest && refusal.Status != http.StatusUnprocessableEntity {
			return err
		}
		again := false
		for name := range optional {
			if _, sent := fields[name]; sent && strings.Contains(refusal.Message, name) {
				c.refused.Store(field{body["model"], name}, true)
				again = true
			}
		}
		if !again {
			return err
		}
	}
}

func (c *Client) call(ctx context.Context, method, path string, body []byte, into any) error {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	// Users give the address with or without the version that the path starts with.
	base := *c.base
	base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/v1")
	if base.Path != "" && base.Path == strings.TrimRight(c.base.Path, "/") {
		path = strings.TrimPrefix(path, "/v1")
	}
	request, err := http.NewRequestWithContext(ctx, method, base.JoinPath(path).String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	maps.Copy(request.Header, c.header)
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return c.unreachable(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if err != nil {
		return c.unreachable(err)
	}
	if refusal := c.refusal(response.StatusCode, data); refusal != nil {
		return refusal
	}
	if json.Unmarshal(data, into) != nil {
		return fmt.Errorf("%s did not answer like a model server: check ASSAY_LLM_BASE_URL", c.base.Host)
	}
	return nil
}

func (c *Client) unreachable(err error) error {
	switch {
	case errors.Is(err, context.Canceled):
		return context.Canceled
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("the model server at %s did not answer in time", c.base.Host)
	default:
		return fmt.Errorf("the model server at %s does not answer: start it, or check ASSAY_LLM_BASE_URL (%w)", c.base.Host, cmp.Or(errors.Unwrap(err), err))
	}
}

// A Refusal is an error that the server reported.
type Refusal struct {
	Status  int
	Message string
}

func (r *Refusal) Error() string {
	text := fmt.Sprintf("the model server answered %d: %.300s", r.Status, r.Message)
	if r.Status == http.StatusUnauthorized || r.Status == http.StatusForbidden {
		text += " (check ASSAY_LLM_API_KEY)"
	}
	return text
}

// refusal finds the error in an answer. One can come under status 200, as text or as an object.
func (c *Client) refusal(status int, data []byte) *Refusal {
	var answer struct{ Error any }
	_ = json.Unmarshal(data, &answer) // any other body is its own message
	if answer.Error == nil && status == http.StatusOK {
		return nil
	}
	message := string(data)
	switch detail := answer.Error.(type) {
	case string:
		message = detail
	case map[string]any:
		message = fmt.Sprint(detail["message"])
	}
	if c.APIKey != "" {
		message = strings.ReplaceAll(message, c.APIKey, secret.Mask)
	}
	return &Refusal{status, strings.Join(strings.Fields(message), " ")}
}

// Message is one turn, in the form that all three APIs share.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Messages lays a prompt out as turns, the system text first if there is any.
func Messages(p plugin.Prompt) []Message {
	var messages []Message
	if p.System != "" {
		messages = append(messages, Message{"system", p.System})
	}
	for _, e := range p.Examples {
		messages = append(messages, Message{"user", e.User}, Message{"assistant", e.Answer})
	}
	return append(messages, Message{"user", p.User})
}

// Limit is the prompt's bound on the answer, or a default: no answer is unbounded.
func Limit(p plugin.Prompt) int { return cmp.Or(p.MaxTokens, 512) }
