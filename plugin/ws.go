package plugin

import (
	"context"
	"net/http"
)

// WS is the kind that opens WebSockets.
const WS Kind[WSDriver] = "ws"

// A WSDriver opens WebSockets.
type WSDriver interface {
	// Dial connects to the URL of handshake, with its headers, and follows no
	// redirect. The scheme is ws, wss, http or https.
	Dial(ctx context.Context, handshake *http.Request, network Network) (Socket, error)
}

// A Socket is an open WebSocket. One goroutine may send while another receives.
type Socket interface {
	Send(ctx context.Context, m Message) error
	// Receive waits for the next message. When ctx ends first, the socket
	// stays usable. The error is [io.EOF] only after an orderly close: a
	// broken connection, or a close that reports a fault, is another error.
	Receive(ctx context.Context) (Message, error)
	Close() error
}

// Message is one WebSocket message.
type Message struct {
	Data   []byte
	Binary bool
}
