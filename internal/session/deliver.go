package session

import (
	"context"
	"errors"
	"net/http"
	"time"

	"assay/internal/session/auth"
	"assay/internal/session/wire"
)

const (
	// maxRetries limits the retries of a request that was told to slow down.
	maxRetries = 4
	// maxRenewals limits the retries with newer credentials.
	maxRenewals = 3
	// grace is how long a write in flight outlives its context, so that whoever
	// cleans up learns what it created.
	grace = 3 * time.Second
)

// deliver takes a request past the guard, and tries it until it has an outcome.
func (s *Session) deliver(ctx context.Context, out *outgoing) (*Exchange, error) {
	held, err := s.ready(ctx, out)
	if err != nil {
		return nil, err
	}
	guard := s.config.Guard
	if out.op == nil {
		guard = nil
	}
	if guard != nil {
		if err := guard.Admit(ctx, out.op, out.input, out.request); err != nil {
			return nil, err
		}
	}
	x := s.persist(ctx, out, held)
	if x.Status/100 == 2 && !wire.Safe(out.request.Method) && !out.fleeting {
		s.config.Redactor.NoteIssued(out.address, out.request.Header, out.request.Body, x.Body)
	}
	if guard != nil {
		guard.Observe(x)
	}
	return x, x.Err
}

// ready waits for the request's turn, and returns the credentials to send.
func (s *Session) ready(ctx context.Context, out *outgoing) (*auth.Credentials, error) {
	if !out.once {
		if err := s.pace.awaitPause(ctx, out.lane()); err != nil {
			return nil, err
		}
	}
	if err := s.pace.awaitRate(ctx); err != nil || !s.onTarget(out.address) {
		return nil, err
	}
	return s.credentials(ctx, out.caller)
}

// persist repeats a request that the server turned away unread, for its pace or
// for expired credentials. A request that got no answer is never repeated.
func (s *Session) persist(ctx context.Context, out *outgoing, held *auth.Credentials) *Exchange {
	retries, renewals := 0, 0
	for {
		x := s.attempt(ctx, out, held)
		switch {
		case x.Err != nil:
			return x
		case x.limited():
			if out.once || !s.pace.close(out.lane(), x, retries) || retries == maxRetries {
				return x
			}
			retries++
		case renewals < maxRenewals && s.renew(ctx, out, x, held, renewals > 0):
			renewals++
		default:
			return x
		}
		var err error
		if held, err = s.ready(ctx, out); err != nil {
			return x
		}
	}
}

// attempt sends the request once.
func (s *Session) attempt(ctx context.Context, out *outgoing, held *auth.Credentials) *Exchange {
	req, x := s.build(out, held)
	if x.Started, x.Err = s.pace.enter(ctx); x.Err != nil {
		return x
	}
	s.requests.Add(1)
	err := x.roundTrip(ctx, s.transportFor(out), req, out.timeout)
	x.Duration = time.Since(x.Started)
	if err != nil {
		x.Err = s.explain(err, out.address, out.timeout)
	}
	s.pace.leave(out.lane(), x)
	if x.Header["Set-Cookie"] != nil {
		if jar := out.caller.cookies(held, true); jar != nil {
			jar.SetCookies(out.address, (&http.Response{Header: x.Header}).Cookies())
		}
	}
	if s.onTarget(out.address) {
		s.health.note(out.lane().operation, x)
	}
	if s.config.Observer != nil {
		s.config.Observer(x)
	}
	return x
}

// transportFor presents a user's certificate to the target alone.
func (s *Session) transportFor(out *outgoing) http.RoundTripper {
	transport, config := s.transport, s.config.TLS
	if s.onTarget(out.address) {
		transport, config = out.caller.transport, out.caller.tls
	}
	if s.detour != nil {
		return s.detour.transport(s.shared, config)
	}
	return transport
}

// roundTrip sends a request and reads its answer into the exchange.
func (x *Exchange) roundTrip(ctx context.Context, transport http.RoundTripper, req *http.Request, timeout time.Duration) error {
	parent := ctx
	if !wire.Safe(req.Method) {
		parent = context.WithoutCancel(ctx)
	}
	flight, end := context.WithCancelCause(parent)
	defer end(nil)
	if parent != ctx {
		defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { end(ctx.Err()) }) })()
	}
	defer time.AfterFunc(timeout, func() { end(ErrTimeout) }).Stop()

	resp, err := x.session.shunned.roundTrip(flight, transport, req)
	if err == nil {
		defer resp.Body.Close()
		x.Status, x.Header = resp.StatusCode, resp.Header
		err = x.read(resp, func() { end(errEndless) })
	}
	if err == nil {
		return x.unpack()
	}
	switch cause := context.Cause(flight); {
	case x.Status != 0 && (errors.Is(cause, errEndless) || errors.Is(cause, ErrTimeout)):
		x.Truncated, x.Cut = true, errEndless.Error()
		return nil
	case errors.Is(cause, ErrTimeout):
		return ErrTimeout
	case cause != nil:
		return ctx.Err()
	default:
		x.Truncated = x.Status != 0
		return err
	}
}
