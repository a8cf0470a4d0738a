package proxy_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"assay/internal/driver/proxy"
	"assay/plugin"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func listen(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ok(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener
}

func echoServer(t *testing.T) string {
	listener := listen(t)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				_, _ = io.Copy(conn, conn)
			}()
		}
	}()
	return listener.Addr().String()
}

func plan(t *testing.T, fault plugin.Fault, target string) (*plugin.Disruption, error) {
	plugins, err := plugin.NewRegistry(nil, proxy.Plugin())
	ok(t, err)
	t.Cleanup(func() { plugins.Close() })
	injector, err := plugin.Get(t.Context(), plugins, plugin.Chaos)
	ok(t, err)
	return injector.Plan(t.Context(), fault, plugin.Route{Address: target})
}

func echo(conn net.Conn, patience time.Duration) error {
	sent := bytes.Repeat([]byte("0123456789"), 200)
	got := make([]byte, len(sent))
	_ = conn.SetDeadline(time.Now().Add(patience))
	if _, err := conn.Write(sent); err != nil {
		return err
	}
	if _, err := io.ReadFull(conn, got); err != nil || bytes.Equal(got, sent) {
		return err
	}
	return errors.New("garbled")
}

func TestEachFaultBitesAnOpenConnectionAndEnds(t *testing.T) {
	const patience, slow = 10 * time.Second, 200 * time.Millisecond
	delayed := func(conn net.Conn) bool {
		started := time.Now()
		return echo(conn, patience) == nil && time.Since(started) >= slow
	}
	broken := func(conn net.Conn) bool {
		err := echo(conn, patience)
		return err != nil && !os.IsTimeout(err)
	}
	for fault, bites := range map[plugin.Fault]func(net.Conn) bool{
		plugin.Latency{Delay: slow + slow/4, Jitter: slow / 4}: delayed,
		plugin.Bandwidth{Rate: "10KB/s"}:                       delayed,
		plugin.Reset{}:                                         broken,
		plugin.Down{}:                                          broken,
		plugin.Timeout{}:                                       func(conn net.Conn) bool { return os.IsTimeout(echo(conn, slow)) },
	} {
		_, name := fault.Kind()
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			target := echoServer(t)
			d, err := plan(t, fault, target)
			ok(t, err)
			defer d.Close()
			connect := func() net.Conn {
				conn, err := d.Dial(t.Context(), "tcp", target)
				ok(t, err)
				t.Cleanup(func() { conn.Close() })
				ok(t, echo(conn, patience))
				return conn
			}
			conn := connect()
			ok(t, d.Inject(t.Context()))
			if _, err := d.Confirm(t.Context()); err == nil && name != "down" {
				t.Error("it is confirmed before any traffic met it")
			}
			if !bites(conn) {
				t.Error("it does not bite")
			}
			_, err = d.Confirm(t.Context())
			ok(t, errors.Join(err, d.Lift(t.Context())))
			connect()
		})
	}
}

func TestAProxyForOtherProgramsOutlivesItsFault(t *testing.T) {
	free := listen(t)
	free.Close()
	address := free.Addr().String()
	d, err := plan(t, plugin.Down{Listen: address, Upstream: echoServer(t)}, "")
	ok(t, err)
	for _, stage := range []struct {
		act func(context.Context) error
		up  bool
	}{{d.Lift, true}, {d.Inject, false}, {d.Lift, true}} {
		ok(t, stage.act(t.Context()))
		conn, err := net.Dial("tcp", address)
		if (err == nil) != stage.up {
			t.Fatalf("connecting: %v, want up to be %v", err, stage.up)
		}
		if stage.up {
			ok(t, errors.Join(echo(conn, 10*time.Second), conn.Close()))
		}
	}
}

func TestBadFaultsAreRefused(t *testing.T) {
	for _, fault := range []plugin.Fault{
		plugin.Latency{},
		plugin.Latency{Delay: 1, Jitter: 2},
		plugin.Bandwidth{Rate: "64kb/s"},
		plugin.Bandwidth{Rate: "0B"},
		plugin.Reset{Upstream: "http://localhost:1"},
		plugin.Down{Listen: listen(t).Addr().String()},
		plugin.Custom{Injector: "proxy"},
	} {
		if _, err := plan(t, fault, "127.0.0.1:1"); err == nil {
			t.Errorf("%#v is accepted", fault)
		}
	}
}
