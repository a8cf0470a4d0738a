package kit

import (
	"errors"
	"net/http"

	"assay/kit/client"
	"assay/plugin"
)

// Until says when a stream is complete: after a count, a silence or a last message.
type Until = client.Until

// A WebSocket is an open connection.
type WebSocket struct {
	k      *Kit
	socket *client.WebSocket
}

// WebSocket connects as the main user, to a path on the target or a full URL.
func (k *Kit) WebSocket(address string) *WebSocket {
	k.t.Helper()
	return k.REST().WebSocket(address)
}

// WebSocket connects with the credentials and cookies of this client's user.
// It offers the server any subprotocols that are given.
func (c *REST) WebSocket(address string, subprotocols ...string) *WebSocket {
	k := c.k
	k.t.Helper()
	socket := checked(c.dial(address, subprotocols))(k)
	k.closeAtEnd(socket)
	socket.Wait = k.wait
	return &WebSocket{k, socket}
}

// WebSocketStatus returns the status that a handshake gets: that of a refusal,
// or 101 if the connection opened. It keeps no connection.
func (c *REST) WebSocketStatus(address string, subprotocols ...string) int {
	c.k.t.Helper()
	socket, err := c.dial(address, subprotocols)
	if status, ok := errors.AsType[plugin.Refused](err); ok {
		return int(status)
	}
	c.k.must(err)
	c.k.must(socket.Close())
	return http.StatusSwitchingProtocols
}

func (c *REST) dial(address string, subprotocols []string) (*client.WebSocket, error) {
	handshake, network, err := c.session.Handshake(c.k.ctx(), c.as, address)
	if err != nil {
		return nil, err
	}
	for _, name := range subprotocols {
		handshake.Header.Add("Sec-WebSocket-Protocol", name)
	}
	return client.DialWebSocket(c.k.ctx(), c.k.plugins, handshake, network)
}

// Send sends a string as text, a []byte as binary, and anything else as JSON.
func (w *WebSocket) Send(message any) {
	w.k.t.Helper()
	w.k.must(w.socket.Send(w.k.ctx(), message))
}

// Receive waits for the next message.
func (w *WebSocket) Receive() string {
	w.k.t.Helper()
	return checked(w.socket.Receive(w.k.ctx()))(w.k)
}

// Collect receives a stream. No message at all, a broken connection, and a
// close before the stream is complete all fail the test.
func (w *WebSocket) Collect(until Until) []string {
	w.k.t.Helper()
	return checked(w.socket.Collect(w.k.ctx(), until))(w.k)
}

// CollectText receives a stream of tokens and joins them. The field, such as
// "choices[0].delta.content", says where a JSON message has its token; "" joins whole messages.
func (w *WebSocket) CollectText(until Until, field string) string {
	w.k.t.Helper()
	stream := client.Stream(w.Collect(until))
	if field == "" {
		return stream.Text()
	}
	return checked(stream.Join(field))(w.k)
}

// Close ends the connection before the test does.
func (w *WebSocket) Close() {
	w.k.t.Helper()
	w.k.must(w.socket.Close())
}
