package kit

import "assay/kit/client"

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
	handshake, network, err := c.session.Handshake(k.ctx(), c.as, address)
	k.must(err)
	for _, name := range subprotocols {
		handshake.Header.Add("Sec-WebSocket-Protocol", name)
	}
	socket := checked(client.DialWebSocket(k.ctx(), k.plugins, handshake, network))(k)
	k.closeAtEnd(socket)
	socket.Wait = k.wait
	return &WebSocket{k, socket}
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
