package engine

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"assay/internal/english"
	"assay/internal/session"
	"assay/internal/suggest"
)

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
	for _, name := range slices.Sorted(maps.Keys(r.Params)) {
		if names := r.valueNames(); !slices.ContainsFunc(names, func(known string) bool { return english.Fold(known) == english.Fold(name) }) {
			say("The definition has no parameter or field for --param %s; %s", name, suggest.Hint(name, names))
		}
	}
	return hints
}

// valueNames lists the names that --param can give a value to.
func (a *assembly) valueNames() []string {
	const depth = 3
	var names []string
	for _, op := range a.explorer.Model.Ops {
		for _, p := range op.Params {
			names = append(names, p.Name)
		}
		for _, slot := range op.Slots {
			for _, noun := range slot.Kind.Nouns {
				names = append(names, noun+"_"+slot.Params[len(slot.Params)-1].Name)
			}
		}
		for _, f := range op.Fields(op.Body.Preferred(), depth) {
			names = append(names, f.Name, f.Path)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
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
