package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"assay/plugin"
)

// A WebSocket is an open connection. One goroutine may send while another receives.
type WebSocket struct {
	// Wait limits the wait for a message; 0 means [DefaultWait].
	Wait time.Duration

	socket plugin.Socket
}

// DialWebSocket connects to the URL of handshake, with its headers, through the registry's ws plugin.
func DialWebSocket(ctx context.Context, plugins *plugin.Registry, handshake *http.Request, network plugin.Network) (*WebSocket, error) {
	driver, err := plugin.Get(ctx, plugins, plugin.WS)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 3*DefaultWait)
	defer cancel()
	socket, err := driver.Dial(ctx, handshake, network)
	if err != nil {
		return nil, during(err, "open the WebSocket", cmp.Or(handshake.URL.Path, "/"))
	}
	return &WebSocket{socket: socket}, nil
}

// Close ends the connection in an orderly way.
func (w *WebSocket) Close() error { return w.socket.Close() }

// Send sends a string as text, a []byte as binary, and anything else as JSON.
func (w *WebSocket) Send(ctx context.Context, message any) error {
	var m plugin.Message
	switch v := message.(type) {
	case string:
		m.Data = []byte(v)
	case []byte:
		m = plugin.Message{Data: v, Binary: true}
	default:
		data, err := json.Marshal(v)
		if err != nil {
			return during(err, "send", "a message")
		}
		m.Data = data
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(w.Wait, DefaultWait))
	defer cancel()
	return during(w.socket.Send(ctx, m), "send", "a message")
}

// Receive waits for the next message.
func (w *WebSocket) Receive(ctx context.Context) (string, error) {
	messages, err := w.Collect(ctx, Until{Count: 1})
	if err != nil {
		return "", err
	}
	return messages[0], nil
}

// Until says when a stream is complete: at the first of the conditions that are
// set. If none is, it is complete when the server closes the connection.
type Until struct {
	// Count is a number of messages.
	Count int
	// Idle is a silence that follows a message. The first message may take as long as Wait.
	Idle time.Duration
	// Last recognises the final message, which is kept.
	Last func(message string) bool
	// Within limits the whole stream, so that an endless one fails. The default is two minutes.
	Within time.Duration
}

// maxStream limits the bytes that Collect holds.
const maxStream = 64 << 20

// Collect receives a stream. No message at all, a broken connection, and a
// close before the stream is complete are errors, never silence. With an
// error it also returns the messages that came.
func (w *WebSocket) Collect(ctx context.Context, until Until) (Stream, error) {
	wait, within := cmp.Or(w.Wait, DefaultWait), cmp.Or(until.Within, 2*time.Minute)
	whole, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	// A close is a fair end unless the caller counts on a particular one.
	mayClose := until.Idle > 0 || until.Count == 0 && until.Last == nil

	var stream Stream
	for size := 0; size <= maxStream; {
		started := len(stream) > 0
		patience := max(wait, until.Idle)
		if started && until.Idle > 0 {
			patience = until.Idle
		}
		m, silent, err := w.next(whole, patience)
		switch {
		case ctx.Err() != nil:
			return stream, ctx.Err()
		case whole.Err() != nil:
			return stream, fmt.Errorf("%w after %s: the stream has not ended, with %s", ErrTimeout, within, stream.size())
		case started && (silent && until.Idle > 0 || errors.Is(err, io.EOF) && mayClose):
			return stream, nil
		case silent:
			return stream, fmt.Errorf("%w after %s of silence, with %s", ErrTimeout, patience, stream.size())
		case errors.Is(err, io.EOF):
			return stream, fmt.Errorf("the server closed the WebSocket after %s", stream.size())
		case err != nil:
			return stream, fmt.Errorf("the WebSocket broke after %s: %w", stream.size(), err)
		}
		text := string(m.Data)
		stream, size = append(stream, text), size+len(text)+16
		if len(stream) == until.Count || until.Last != nil && until.Last(text) {
			return stream, nil
		}
	}
	return stream, fmt.Errorf("the stream is over the limit of %d MB", maxStream>>20)
}

// next waits up to patience for a message.
func (w *WebSocket) next(ctx context.Context, patience time.Duration) (m plugin.Message, silent bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	m, err = w.socket.Receive(ctx)
	return m, ctx.Err() != nil && errors.Is(err, ctx.Err()), err
}
