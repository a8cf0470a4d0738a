package plugintest

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"assay/kit/client"
	"assay/plugin"
)

// WS checks the registry's ws plugin.
func WS(t *testing.T, plugins *plugin.Registry) {
	s := wsSuite{plugins}
	t.Run("carries text, bytes and JSON", s.echo)
	t.Run("sends the handshake's headers over the given network", s.handshake)
	t.Run("names the status of a refusal, and follows no redirect", s.refusal)
	t.Run("stays usable after a silence", s.silence)
	t.Run("tells an orderly close from a broken one", s.endings)
}

type wsSuite struct{ plugins *plugin.Registry }

func accepting(talk func(context.Context, *websocket.Conn, *http.Request)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{"chat"}}); err == nil {
			defer func() { _ = conn.CloseNow() }()
			conn.SetReadLimit(-1)
			talk(r.Context(), conn, r)
		}
	}
}

// mirror answers each message with its type and content.
func mirror(ctx context.Context, conn *websocket.Conn, _ *http.Request) {
	for {
		kind, data, err := conn.Read(ctx)
		if err != nil || conn.Write(ctx, kind, append([]byte(kind.String()+" "), data...)) != nil {
			return
		}
	}
}

func (s wsSuite) dial(t *testing.T, url string, header http.Header, network plugin.Network) (*client.WebSocket, error) {
	req, err := http.NewRequest(http.MethodGet, strings.Replace(url, "http", "ws", 1), nil)
	ok(t, err)
	req.Header = header
	socket, err := client.DialWebSocket(t.Context(), s.plugins, req, network)
	if err == nil {
		t.Cleanup(func() { ok(t, socket.Close()) })
	}
	return socket, err
}

func (s wsSuite) open(t *testing.T, talk func(context.Context, *websocket.Conn, *http.Request)) *client.WebSocket {
	socket, err := s.dial(t, serve(t, accepting(talk)).URL, nil, plugin.Network{})
	ok(t, err)
	return socket
}

func (s wsSuite) echo(t *testing.T) {
	socket, large := s.open(t, mirror), strings.Repeat("é", 200_000)
	for want, message := range map[string]any{
		"MessageText " + large:   large,
		"MessageBinary \x00\xff": []byte{0, 0xff},
		`MessageText {"n":1}`:    map[string]int{"n": 1},
	} {
		ok(t, socket.Send(t.Context(), message))
		if got, err := socket.Receive(t.Context()); err != nil || got != want {
			t.Errorf("got %.40q and error %v, want %.40q", got, err, want)
		}
	}
}

func (s wsSuite) handshake(t *testing.T) {
	host, network := serveTLS(t, accepting(func(ctx context.Context, conn *websocket.Conn, r *http.Request) {
		seen := []string{r.Host, r.RequestURI, r.Header.Get("Authorization"), conn.Subprotocol()}
		_ = conn.Write(ctx, websocket.MessageText, []byte(strings.Join(seen, " ")))
	}))
	header := http.Header{"Authorization": {"Bearer t"}, "Sec-Websocket-Protocol": {"other, chat"}}
	socket, err := s.dial(t, "https://"+host+"/a?b=c", header, network)
	ok(t, err)
	yields(socket.Receive(t.Context()))(t, host+" /a?b=c Bearer t chat")
}

func (s wsSuite) refusal(t *testing.T) {
	elsewhere := serve(t, accepting(mirror)).URL
	url := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere, http.StatusFound) }).URL
	_, err := s.dial(t, url, nil, plugin.Network{})
	if !errors.Is(err, plugin.Refused(http.StatusFound)) {
		t.Errorf("error = %v, want plugin.Refused(302)", err)
	}
}

func (s wsSuite) silence(t *testing.T) {
	socket := s.open(t, mirror)
	socket.Wait = 20 * time.Millisecond
	if _, err := socket.Receive(t.Context()); !errors.Is(err, client.ErrTimeout) {
		t.Fatalf("error = %v, want a timeout", err)
	}
	socket.Wait = 0
	ok(t, socket.Send(t.Context(), "a"))
	yields(socket.Collect(t.Context(), client.Until{Idle: 20 * time.Millisecond}))(t, client.Stream{"MessageText a"})
	ok(t, socket.Send(t.Context(), "b"))
	yields(socket.Receive(t.Context()))(t, "MessageText b")
}

func (s wsSuite) endings(t *testing.T) {
	collect := func(end func(*websocket.Conn) error) (client.Stream, error) {
		return s.open(t, func(ctx context.Context, conn *websocket.Conn, _ *http.Request) {
			_ = errors.Join(conn.Write(ctx, websocket.MessageText, []byte("a")), end(conn))
		}).Collect(t.Context(), client.Until{Idle: time.Minute})
	}
	yields(collect(func(c *websocket.Conn) error { return c.Close(websocket.StatusNormalClosure, "") }))(t, client.Stream{"a"})

	got, err := collect((*websocket.Conn).CloseNow)
	fails(t, err, "broke")
	equal(t, "the messages before the break", got, client.Stream{"a"})

	_, err = collect(func(c *websocket.Conn) error { return c.Close(websocket.StatusInternalError, "out of memory") })
	fails(t, err, "out of memory")
}
