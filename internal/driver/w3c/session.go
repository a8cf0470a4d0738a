package w3c

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"
)

// A Session is one browser or device.
type Session struct {
	client *Client
	path   string
}

// NewSession starts a session with the given capabilities.
//
// A server goes on starting a session that nobody waits for. So when ctx ends
// first, the client still hears the answer, and ends that session when it closes.
func (c *Client) NewSession(ctx context.Context, capabilities Object) (*Session, error) {
	var session *Session
	done := make(chan error, 1)
	c.starting.Go(func() {
		ctx, cancel := context.WithTimeout(c.life, 10*time.Minute) // an emulator may have to boot
		defer cancel()
		var err error
		session, err = c.newSession(ctx, capabilities)
		done <- err
	})
	select {
	case err := <-done:
		return session, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *Client) newSession(ctx context.Context, capabilities Object) (*Session, error) {
	var answer struct{ SessionID string }
	in := Object{"capabilities": Object{"alwaysMatch": capabilities, "firstMatch": []Object{{}}}}
	if err := c.do(ctx, http.MethodPost, "session", in, &answer); err != nil {
		return nil, err
	}
	if answer.SessionID == "" {
		return nil, errors.New("the server named no session: it must speak W3C WebDriver")
	}
	s := &Session{client: c, path: "session/" + url.PathEscape(answer.SessionID)}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.open[s] = struct{}{}
	return s, nil
}

// Get sends a command that reads, such as "/title".
func (s *Session) Get(ctx context.Context, command string, out any) error {
	return s.client.do(ctx, http.MethodGet, s.path+command, nil, out)
}

// Post sends a command that acts, such as "/url". Out may be nil.
func (s *Session) Post(ctx context.Context, command string, in Object, out any) error {
	return s.client.do(ctx, http.MethodPost, s.path+command, in, out)
}

// Navigate loads a URL.
func (s *Session) Navigate(ctx context.Context, url string) error {
	return s.Post(ctx, "/url", Object{"url": url}, nil)
}

// Screenshot returns a PNG.
func (s *Session) Screenshot(ctx context.Context) ([]byte, error) {
	var png []byte // JSON carries bytes as base64, and so does the protocol
	err := s.Get(ctx, "/screenshot", &png)
	return png, err
}

// Close ends the session, unless it has ended.
func (s *Session) Close() error {
	s.client.mu.Lock()
	_, open := s.client.open[s]
	delete(s.client.open, s)
	s.client.mu.Unlock()
	if !open {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	return s.client.do(ctx, http.MethodDelete, s.path, nil, nil)
}

// An Element is the server's handle on an element. Its ID is empty for null.
type Element struct {
	ID string `json:"element-6066-11e4-a52e-4f735466cecf"`
}

// Command returns the path of a command on the element, such as "click".
func (e Element) Command(name string) string {
	return "/element/" + url.PathEscape(e.ID) + "/" + name
}
