package catalog

import (
	"slices"
	"strings"
)

// Match finds the operation that a request goes to, and the unescaped values of
// its path parameters. The path is as sent, without the base path. A literal
// segment beats a placeholder, from the left. The operation is nil if none fits.
func (c *Catalog) Match(method, path string) (*Operation, map[string]string) {
	if end := strings.IndexAny(path, "#?"); end >= 0 {
		path = path[:end]
	}
	var best *Operation
	var bestValues, bestRank []string
	for _, i := range c.candidates(path) {
		op := c.Operations[i]
		if !strings.EqualFold(op.Method, method) {
			continue
		}
		values, ok := matchRoute(op.Route(), path)
		if !ok {
			continue
		}
		if rank := specificity(op, path); best == nil || slices.Compare(rank, bestRank) > 0 {
			best, bestValues, bestRank = op, values, rank
		}
	}
	if best == nil {
		return nil, nil
	}
	params := make(map[string]string, len(bestValues))
	for i, name := range Placeholders(best.Route()) {
		params[name] = Unescape(bestValues[i])
	}
	return best, params
}

// routes is a tree of the operations by the segments of their routes, so that
// matching a path takes no longer in a large API than in a small one.
type routes struct {
	// next leads on by a literal segment, unescaped, and any by one with a placeholder.
	next map[string]*routes
	any  *routes
	// ends holds the indexes of the operations whose route ends here.
	ends []int
}

// candidates returns, in order, the indexes of the operations whose literal segments fit a path.
func (c *Catalog) candidates(path string) []int {
	c.indexed.Do(func() {
		for i, op := range c.Operations {
			c.routes.add(op.Route(), i)
		}
	})
	found := c.routes.gather(strings.Split(strings.Trim(path, "/"), "/"), nil)
	slices.Sort(found)
	return found
}

func (r *routes) add(route string, index int) {
	for segment := range strings.SplitSeq(strings.Trim(route, "/"), "/") {
		r = r.child(segment)
	}
	r.ends = append(r.ends, index)
}

func (r *routes) child(segment string) *routes {
	if _, _, _, varies := cutPlaceholder(segment); varies {
		if r.any == nil {
			r.any = &routes{}
		}
		return r.any
	}
	if r.next == nil {
		r.next = map[string]*routes{}
	}
	if segment = Unescape(segment); r.next[segment] == nil {
		r.next[segment] = &routes{}
	}
	return r.next[segment]
}

func (r *routes) gather(segments []string, found []int) []int {
	switch {
	case r == nil:
		return found
	case len(segments) == 0:
		return append(found, r.ends...)
	}
	return r.any.gather(segments[1:], r.next[Unescape(segments[0])].gather(segments[1:], found))
}

// specificity orders the operations that fit a path: greater is better.
func specificity(op *Operation, path string) []string {
	var rank []string
	for _, segment := range op.Segments() {
		switch {
		case len(segment.Params) == 0:
			rank = append(rank, "literal")
		case Shape(segment.Text) != "{}":
			rank = append(rank, "in part")
		default:
			rank = append(rank, "")
		}
	}
	if strings.HasSuffix(op.Route(), "/") == strings.HasSuffix(path, "/") {
		rank = append(rank, "ends alike")
	}
	return rank
}

// matchRoute returns the values of the placeholders, if the path fits the route.
func matchRoute(route, path string) (values []string, ok bool) {
	route, path = strings.Trim(route, "/"), strings.Trim(path, "/")
	for more := true; more; {
		var template, text string
		var moreText bool
		template, route, more = strings.Cut(route, "/")
		text, path, moreText = strings.Cut(path, "/")
		if more != moreText {
			return nil, false
		}
		if values, ok = matchSegment(template, text, values); !ok {
			return nil, false
		}
	}
	return values, true
}

// matchSegment gives each placeholder the shortest value that lets the next
// literal follow, and the last one all that is left.
func matchSegment(template, text string, values []string) ([]string, bool) {
	before, _, rest, found := cutPlaceholder(template)
	if !found {
		return values, template == text || Unescape(template) == Unescape(text)
	}
	text, ok := strings.CutPrefix(text, before)
	if !ok || text == "" {
		return nil, false
	}
	next, _, _, more := cutPlaceholder(rest)
	if !more {
		value, ok := strings.CutSuffix(text, rest)
		return append(values, value), ok && value != ""
	}
	end := strings.Index(text[1:], next) + 1
	if end == 0 {
		return nil, false
	}
	return matchSegment(rest, text[end:], append(values, text[:end]))
}
