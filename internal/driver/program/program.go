// Package program runs a server program for as long as it is needed.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"time"
)

// A Server is a program, such as chromedriver, that listens on a loopback port.
type Server struct {
	// Address is "127.0.0.1:port".
	Address string

	stop   context.CancelFunc
	exited chan struct{}
	temp   string
}

// Start runs a program with the arguments that make it listen on a free
// port, and waits until it does. The context limits the start only.
func Start(ctx context.Context, name string, args func(port string) []string) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().(*net.TCPAddr)
	listener.Close()

	// A program that is killed leaves its temporary files, such as a browser's profile.
	temp, err := os.MkdirTemp("", "")
	if err != nil {
		return nil, err
	}
	life, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(life, name, args(strconv.Itoa(address.Port))...)
	cmd.Env = append(os.Environ(), "TMPDIR="+temp, "TMP="+temp)
	var output head
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.WaitDelay = time.Second // a child may keep the output open
	if err := cmd.Start(); err != nil {
		stop()
		os.Remove(temp)
		return nil, err
	}
	s := &Server{Address: address.String(), stop: stop, exited: make(chan struct{}), temp: temp}
	go func() {
		_ = cmd.Wait() // it ends by being killed, or its output says why
		close(s.exited)
	}()
	if err := s.awaitListening(ctx); err != nil {
		s.Stop()
		return nil, fmt.Errorf("%s %w: %s", name, err, bytes.TrimSpace(output))
	}
	return s, nil
}

func (s *Server) awaitListening(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	for {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", s.Address); err == nil {
			return conn.Close()
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-s.exited:
			return errors.New("ended before it listened")
		case <-ctx.Done():
			return fmt.Errorf("is not listening (%w)", ctx.Err())
		}
	}
}

// Stop kills the program, waits for its end and removes its temporary files.
func (s *Server) Stop() {
	s.stop()
	<-s.exited
	os.RemoveAll(s.temp)
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), 2000-len(*h))]...)
	return len(p), nil
}
