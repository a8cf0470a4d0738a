package infer

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/suggest"
)

// chooseOrigin keeps the requests to one origin, since a run has one target:
// the origin that the user names, or else the one that looks most like an API.
// Requests whose host is not known stay too.
func (r *Recording) chooseOrigin(wanted string) (string, error) {
	// A host that few requests name, beside many whose host is a variable, is not the API's.
	const outnumbered = 4
	scores := r.scoreOrigins()
	unknown := scores[""]
	delete(scores, "")
	origins := slices.SortedFunc(maps.Keys(scores), func(a, b string) int { return cmp.Or(scores[b]-scores[a], cmp.Compare(a, b)) })
	if len(origins) == 0 {
		return "", nil
	}
	chosen := origins[0]
	switch {
	case wanted != "":
		i := slices.IndexFunc(origins, func(origin string) bool { return sameOrigin(origin, wanted) })
		if i < 0 {
			return "", fmt.Errorf("no request to an API goes to %s: %s", wanted, suggest.Hint(wanted, origins))
		}
		chosen = origins[i]
	case scores[chosen]*outnumbered < unknown:
		chosen = ""
		r.Warn("only the requests whose host is a variable are used: pass --origin to add those to another (%s)", abridge(origins))
	case len(origins) > 1:
		r.Warn("only the requests to %s are used: pass --origin to choose another (%s)", chosen, abridge(origins[1:]))
	}
	for _, e := range r.Exchanges {
		if e.Dropped == "" && e.Origin != "" && e.Origin != chosen {
			e.Dropped = "it goes to another origin"
		}
	}
	return chosen, nil
}

func sameOrigin(origin, typed string) bool {
	if u, err := url.Parse(typed); err == nil && u.Host != "" {
		return origin == catalog.OriginOf(u)
	}
	return strings.HasSuffix(origin, "://"+strings.ToLower(typed))
}

// scoreOrigins counts different calls, so that a tracker gains nothing by being
// called often. JSON answers and credentials speak for an API.
func (r *Recording) scoreOrigins() map[string]int {
	scores, counted := map[string]int{}, map[string]bool{}
	for _, e := range r.Exchanges {
		if e.Dropped != "" {
			continue
		}
		call := e.Origin + e.call()
		if counted[call] {
			continue
		}
		counted[call] = true
		scores[e.Origin]++
		if slices.ContainsFunc(e.Answers, Answer.isJSON) {
			scores[e.Origin] += 2
		}
		if e.Header.Get("Authorization") != "" {
			scores[e.Origin] += 2
		}
		if sameSite(e.Origin, cmp.Or(e.Header.Get("Origin"), e.Header.Get("Referer"))) {
			scores[e.Origin] += 4
		}
	}
	return scores
}

// sameSite reports whether a request stayed with the site of the page that made it.
func sameSite(origin, page string) bool {
	site := func(address string) string {
		u, err := url.Parse(address)
		if err != nil {
			return ""
		}
		labels := strings.Split(u.Hostname(), ".")
		return strings.Join(labels[max(0, len(labels)-2):], ".")
	}
	return page != "" && site(origin) == site(page)
}

func (a Answer) isJSON() bool {
	return a.Body != "" && catalog.MediaKindOf(a.MediaType) == catalog.JSON
}

// basePath returns the base path that all requests share. If they share none,
// each has its own put before its path.
func basePath(exchanges []*Exchange) string {
	if len(exchanges) > 0 && !slices.ContainsFunc(exchanges, func(e *Exchange) bool { return e.BasePath != exchanges[0].BasePath }) {
		return exchanges[0].BasePath
	}
	for _, e := range exchanges {
		e.BasePath, e.Path = "", e.BasePath+e.Path
	}
	return ""
}

// abridge lists the first few names.
func abridge(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
