package infer

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"assay/internal/catalog"
)

// Merge gives the operations of a catalog the recorded requests that go to them,
// as known-good values. It adds no operation, and uses up the recording.
func Merge(c *catalog.Catalog, r *Recording, origin string) error {
	if origin != "" {
		if _, err := r.chooseOrigin(origin); err != nil {
			return err
		}
	}
	keys := newKeyring(slices.Concat(c.Secrets, r.Secrets))
	for _, credential := range c.Credentials {
		keys.offer(credential, credential.Value)
	}
	operations := map[*Exchange]*catalog.Operation{}
	var bodies unreadable
	for _, e := range r.Exchanges {
		op, values := locate(c, &e.Request)
		switch {
		case e.Dropped != "":
		case op == nil:
			e.Dropped = "no operation of the definition has this method and path"
		case e.Failed:
			e.Dropped = cmp.Or(e.Flaw, "the server refused it")
		default:
			keys.strip(&e.Request)
			in := decode(op, values, &e.Request)
			keys.note(in)
			bodies.noteRequest(e, in)
			record(op, in)
			operations[e] = op
		}
	}
	bodies.warn(r, "request's body")
	if len(operations) == 0 {
		r.Warn("%s supplies no values, since none of its requests goes to an operation of the definition", r.Source)
	}
	c.Requests, c.Warnings = append(c.Requests, account(r.Exchanges, operations)...), append(c.Warnings, r.Warnings...)
	keys.handOver(c)
	return nil
}

// locate finds the operation of a request. The recording may have been made under
// another base path than the definition's, so leading segments may be skipped,
// though never a collection: "/teams/1/users" is not "/users".
func locate(c *catalog.Catalog, r *Request) (*catalog.Operation, map[string]string) {
	path := r.BasePath + ReplaceVariables(r.Path, Unchanged, func(name string) string {
		return url.PathEscape(cmp.Or(r.Values[name], Unknown(name)))
	})
	if rest, ok := strings.CutPrefix(path, c.BasePath()+"/"); ok {
		if op, values := c.Match(r.Method, "/"+rest); op != nil {
			return op, values
		}
	}
	for {
		op, values := c.Match(r.Method, path)
		if op != nil && !strings.HasPrefix(op.Path, "/{") {
			return op, values
		}
		first, rest, more := strings.Cut(strings.TrimPrefix(path, "/"), "/")
		if !more || isCollection(first) {
			return nil, nil
		}
		path = "/" + rest
	}
}
