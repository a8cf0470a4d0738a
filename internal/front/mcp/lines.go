package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"assay/internal/ingest"
)

// lines is standard input and output as the SDK sees them. The SDK ends the
// session at a line that it cannot read, so such a line is answered here.
type lines struct {
	in     *bufio.Scanner
	number int
	unread []byte

	mu  sync.Mutex
	out io.Writer
}

func newLines(in io.Reader, out io.Writer) *lines {
	scanner := bufio.NewScanner(in)
	scanner.Buffer(nil, ingest.MaxSize)
	return &lines{in: scanner, out: out}
}

func (l *lines) Read(p []byte) (int, error) {
	for len(l.unread) == 0 {
		if !l.in.Scan() {
			if err := l.in.Err(); err != nil {
				return 0, fmt.Errorf("line %d: %w", l.number+1, err)
			}
			return 0, io.EOF
		}
		l.number++
		line := bytes.Trim(l.in.Bytes(), "\ufeff \t\r")
		if len(line) == 0 {
			continue
		}
		if code, err := check(line); err == nil {
			l.unread = append(bytes.Clone(line), '\n')
		} else if err := l.refuse(line, code, err); err != nil {
			return 0, err
		}
	}
	n := copy(p, l.unread)
	l.unread = l.unread[n:]
	return n, nil
}

// check says why a line is neither a message nor a batch of them.
func check(line []byte) (code int64, err error) {
	var messages []json.RawMessage
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(line, &messages)); ok {
		return jsonrpc.CodeParseError, syntax
	}
	if len(messages) == 0 {
		messages = append(messages, line)
	}
	for _, message := range messages {
		if _, err := jsonrpc.DecodeMessage(message); err != nil {
			return jsonrpc.CodeInvalidRequest, err
		}
	}
	return 0, nil
}

func (l *lines) refuse(line []byte, code int64, cause error) error {
	var request struct{ ID json.RawMessage }
	_ = json.Unmarshal(line, &request) // an id that cannot be read is null
	problem := jsonrpc.Error{Code: code, Message: fmt.Sprintf("line %d: %v; send one JSON-RPC 2.0 message a line", l.number, cause)}
	return json.NewEncoder(l).Encode(map[string]any{"jsonrpc": "2.0", "id": request.ID, "error": problem})
}

// Write takes one whole message.
func (l *lines) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.out.Write(p)
}

// Close leaves the streams to their owner.
func (*lines) Close() error { return nil }
