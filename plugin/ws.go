package plugin

import (
	"context"
	"fmt"
	"net/http"
)

// WS is the kind that opens WebSockets.
const WS Kind[WSDriver] = "ws"

// A WSDriver opens WebSockets.
type WSDriver interface {
	// Dial connects to the URL of handshake, with its headers, and follows no
	// redirect. The scheme is ws, wss, http or https. An answer other than 101
	// is a [Refused].
	Dial(ctx context.Context, handshake *http.Request, network Network) (Socket, error)
}

// Refused is the error of a handshake that got this status in place of 101.
type Refused int

func (r Refused) Error() string {
	return fmt.Sprintf("the server answered %d %s, where a WebSocket needs 101", int(r), http.StatusText(int(r)))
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
