package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"assay/internal/engine/explore"
	"assay/internal/resource"
	"assay/internal/session"
	"assay/result"
)

// connect logs in and sends one read, to find a dead target or a bad login
// before any test does.
func (a *assembly) connect(ctx context.Context) error {
	x := a.explorer
	for _, as := range []session.As{session.Main, session.Other} {
		if x.Session.Has(as) {
			if err := x.Session.Login(ctx, as); err != nil {
				return err
			}
		}
	}
	for _, op := range a.probes(1) {
		if t := x.Try(ctx, op); t != nil && (errors.Is(t.Exchange.Err, session.ErrDown) || errors.Is(t.Exchange.Err, session.ErrUntrusted)) {
			return t.Exchange.Err
		}
	}
	return nil
}

// probes returns up to n of the simplest reads, those that need credentials first.
func (a *assembly) probes(n int) []*resource.Op {
	reads := slices.DeleteFunc(a.explorer.Order(), func(op *resource.Op) bool {
		return op.Method != http.MethodGet || op.Effect != resource.Read || len(op.Slots) > 0 || !a.explorer.Callable(op)
	})
	rank := func(op *resource.Op) int {
		switch {
		case op.Security != nil && !op.NeedsCredentials():
			return 3
		case op.Account:
			return 0
		case op.Peer(resource.Create) != nil:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(reads, func(x, y *resource.Op) int { return rank(x) - rank(y) })
	return reads[:min(n, len(reads))]
}

// Probe checks that the target answers and accepts the credentials, with a few
// reads. Its error names the cause and the fix.
func Probe(ctx context.Context, o Options) error {
	const reads = 6
	o.Only, o.Journal = nil, nil
	a, err := assemble(o)
	if err != nil {
		return err
	}
	defer a.explorer.Session.Close()
	r := &runner{assembly: a, run: &result.Run{}}
	if r.obstacle = a.connect(ctx); r.obstacle != nil {
		return r.obstacle
	}
	probes := a.probes(reads)
	if len(probes) == 0 {
		_, err := a.explorer.Session.Send(ctx, session.Request{Method: http.MethodHead, URL: "/"})
		return err
	}
	explore.Each(ctx, a.explorer, probes[1:], func(op *resource.Op) { a.explorer.Try(ctx, op) })
	if doubt := r.doubt(); doubt != "" {
		return errors.New(strings.Join(append([]string{doubt}, r.hints()...), ". "))
	}
	return ctx.Err()
}

// failures counts the operations that never worked, by their telling status.
func (r *runner) failures() map[int]int {
	counts := map[int]int{}
	for _, op := range r.explorer.Model.Ops {
		if t := r.explorer.Failure(op); t != nil && t.Exchange.Refused() && t.Status != http.StatusForbidden {
			counts[http.StatusUnauthorized]++
		} else if t != nil {
			counts[t.Status]++
		}
	}
	return counts
}

// refused says why the credentials are taken to be no good, if they are: more
// operations turned them down than took them, and none that needs them did.
func (r *runner) refused() string {
	x, failures := r.explorer, r.failures()
	open, protected := 0, 0
	for _, op := range x.Model.Ops {
		if x.Works(op) && op.NeedsCredentials() {
			protected++
		} else if x.Works(op) && op.Security == nil {
			open++
		}
	}
	unknown := failures[http.StatusUnauthorized]
	if protected+open == 0 {
		unknown += failures[http.StatusForbidden]
	}
	switch {
	case unknown == 0 || unknown <= open+3*protected:
		return ""
	case x.Session.HasCredentials(session.Main):
		return "the API refused the credentials"
	}
	return "the API wants credentials, and none were given"
}

// misplaced reports whether the answers are those of a server that does not have the API at this address.
func (r *runner) misplaced() bool {
	failures := r.failures()
	lost := failures[http.StatusNotFound] + failures[http.StatusMethodNotAllowed]
	return r.traffic.data == 0 && (r.traffic.pages > 0 || lost > 0 && r.traffic.refused == 0 && failures[http.StatusBadRequest]+failures[http.StatusUnprocessableEntity] == 0 &&
		slices.ContainsFunc(r.explorer.Model.Ops, func(op *resource.Op) bool { return len(op.Slots) == 0 && r.explorer.Failure(op) != nil }))
}

// doubt says why the run can conclude nothing, if that is so.
func (r *runner) doubt() string {
	_, died := r.explorer.Session.Died()
	switch err := r.unreachable(); {
	case err != nil:
		cause, _, _ := strings.Cut(err.Error(), "; ")
		return cause
	case died:
		return "the target stopped answering"
	case r.refused() != "":
		return r.refused()
	case r.misplaced():
		return "the API is not at " + r.target()
	}
	return ""
}

// unreachable returns the error that kept every request from being answered, if one did.
func (r *runner) unreachable() error {
	if failures := r.failures(); r.obstacle != nil || len(failures) != 1 || failures[0] == 0 || r.traffic.data > 0 {
		return r.obstacle
	}
	i := slices.IndexFunc(r.explorer.Model.Ops, func(op *resource.Op) bool { return r.explorer.Failure(op) != nil })
	return r.explorer.Failure(r.explorer.Model.Ops[i]).Exchange.Err
}

// hints lists likely causes of a poor run, each with its fix.
func (r *runner) hints() []string {
	x, counts := r.explorer, &r.traffic
	var hints []string
	say := func(format string, args ...any) { hints = append(hints, fmt.Sprintf(format, args...)) }
	if fault, ok := errors.AsType[*session.Error](r.unreachable()); ok {
		say("%s.", sentence(fault.Error()))
	}
	if last, died := x.Session.Died(); died {
		var requests []string
		for _, ex := range last[max(0, len(last)-3):] {
			requests = append(requests, ex.Request.Method+" "+x.Session.Redactor().URL(ex.Request.Target))
		}
		say("The target stopped answering after %s. Look for a crash in its log.", strings.Join(requests, ", "))
	}
	switch {
	case r.refused() != "":
		say("%s rejected with 401/403, so the token may be missing, expired or wrong. Pass it with --token, -H or --auth.", requestsWere(counts.refused))
	case r.misplaced():
		say("%s, so the base path may be wrong.%s", r.wrongAnswers(), r.likelyURL())
	case counts.data == 0 && counts.redirect != "":
		say("The target redirects to %s. If the API is there, give that address with --url.", x.Session.Redactor().URL(counts.redirect))
	case 3*r.failures()[http.StatusForbidden] > len(x.Ops()):
		say("%d operations answered 403. A user with more rights would reach more.", r.failures()[http.StatusForbidden])
	}
	if counts.limited > 0 {
		say("%s still rate-limited after waiting. Slow the run with --rate.", requestsWere(counts.limited))
	}
	return hints
}

func (r *runner) wrongAnswers() string {
	if r.traffic.pages > 0 {
		return "The target answers with web pages, not with data"
	}
	return "No operation was found (404)"
}

// likelyURL suggests the address with the definition's own base path.
func (r *runner) likelyURL() string {
	base := *r.Session.BaseURL
	if path := r.Catalog.BasePath(); path != strings.TrimSuffix(base.Path, "/") {
		base.Path, base.RawPath, base.User, base.RawQuery = path, "", nil, ""
		return fmt.Sprintf(" Going by the definition, try --url %s", base.String())
	}
	return " Give --url the address that the definition's paths are appended to."
}

func requestsWere(n int) string {
	if n == 1 {
		return "1 request was"
	}
	return fmt.Sprintf("%d requests were", n)
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
