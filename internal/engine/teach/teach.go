// Package teach makes the requests that a user teaches the first samples of their
// operations. From there on they are like recorded requests, except that none releases anything from the write policy.
package teach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/config"
	"assay/internal/ingest"
	"assay/internal/ingest/infer"
	"assay/internal/secret"
	"assay/internal/session"
	"assay/result"
)

// Apply returns a catalog that has been taught some requests. c stays as it is.
// A file of requests may name files in the folders among refs.
func Apply(ctx context.Context, c *catalog.Catalog, requests config.Requests, refs ...string) (*catalog.Catalog, error) {
	if len(requests) == 0 {
		return c, nil
	}
	taught := c.Clone()
	for _, r := range slices.Backward(requests) {
		read, err := samples(ctx, c, r, refs)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.Place, err)
		}
		for i, op := range taught.Operations {
			if first := read.Operations[i].Recorded; len(first) > 0 {
				op.Recorded, op.Taught = slices.Concat(first, op.Recorded), op.Taught+len(first)
			}
		}
		taught.Secrets, taught.Warnings = append(taught.Secrets, read.Secrets...), append(taught.Warnings, read.Warnings...)
	}
	return taught, nil
}

// Omissions say how a request that is fit to keep differs from the one that was given.
type Omissions struct {
	// Dropped names the values that were left out as secrets.
	Dropped []string `json:"dropped,omitempty"`
	// Warnings say what could not be read, such as a file that a command names.
	Warnings []string `json:"warnings,omitempty"`
}

// Public returns one request as a project may keep it: without secrets, and without
// the path's values, since a run chooses the objects there.
func Public(ctx context.Context, c *catalog.Catalog, r config.Request, known *secret.Redactor) (_ result.Lesson, left Omissions, _ error) {
	read, err := samples(ctx, c, r, nil)
	if err != nil {
		return result.Lesson{}, left, err
	}
	ops := sampled(read)
	if len(ops) > 1 || len(ops[0].Recorded) > 1 {
		return result.Lesson{}, left, errors.New("that is more than one request: teach one at a time")
	}
	op, in := ops[0], ops[0].Recorded[0]
	read.Hide(known)
	public := infer.Public(in, known)
	kept := Values(public)
	for name := range Values(in) {
		if _, ok := kept[name]; !ok {
			left.Dropped = append(left.Dropped, name)
		}
	}
	slices.Sort(left.Dropped)
	left.Warnings = read.Warnings
	lesson := Write(op, public, known)
	_, err = input(op, lesson)
	return lesson, left, err
}

// samples returns a clone of c whose only samples are those of r. It has at least one.
func samples(ctx context.Context, c *catalog.Catalog, r config.Request, refs []string) (*catalog.Catalog, error) {
	read := c.Clone()
	read.Warnings, read.Requests = nil, nil
	for _, op := range read.Operations {
		op.Recorded, op.Taught = nil, 0
	}
	var err error
	if r.File+r.Curl == "" {
		err = addValues(read, r.Lesson)
	} else {
		err = addCommands(ctx, read, r, refs)
	}
	if err != nil {
		return nil, err
	}
	for _, op := range read.Operations {
		for _, in := range op.Recorded {
			maps.DeleteFunc(in.Params, func(key catalog.Key, _ any) bool { return identifies(c, key) })
			if err := judgeable(op, in); err != nil {
				return nil, err
			}
		}
	}
	return read, nil
}

func addCommands(ctx context.Context, c *catalog.Catalog, r config.Request, refs []string) error {
	if r.Params+r.Headers+r.Body+r.MediaType != "" {
		return errors.New("a cURL command is the whole request: give that, or the body and parameters")
	}
	if r.File == "" && !strings.Contains(strings.ToLower(r.Curl), "curl") {
		return errors.New(`that is no cURL command: paste one that starts with "curl", or give the body and parameters`)
	}
	source, options := ingest.Upload("curl", []byte(r.Curl)), ingest.Options{}
	if r.File != "" {
		source, options.Refs = ingest.File(r.File), refs
	}
	if err := ingest.AddSamples(ctx, c, source, options); err != nil {
		return err
	}
	ops := sampled(c)
	if len(ops) == 0 {
		first := append(c.Requests, catalog.Request{Label: source.Name})[0]
		return fmt.Errorf("%s teaches nothing: %s", first.Label, cmp.Or(first.Reason, "it holds no request"))
	}
	if i := slices.IndexFunc(c.Requests, func(r catalog.Request) bool { return r.Fate == catalog.Dropped }); i >= 0 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s: not all requests are used. The first left out is %s: %s", source.Name, c.Requests[i].Label, c.Requests[i].Reason))
	}
	if r.Operation == "" {
		return nil
	}
	op, err := c.Find(r.Operation)
	if err == nil && op != ops[0] {
		return fmt.Errorf("the command goes to %s, not to %s", ops[0].Name(), op.Name())
	}
	return err
}

func addValues(c *catalog.Catalog, lesson result.Lesson) error {
	if lesson.Operation == "" {
		return errors.New(`name the operation, such as "POST /orders", or give a cURL command`)
	}
	op, err := c.Find(lesson.Operation)
	if err != nil {
		return err
	}
	in, err := input(op, lesson)
	op.Recorded, c.Secrets = []catalog.Input{in}, append(c.Secrets, infer.Secrets(in)...)
	return err
}

// identifies reports whether a parameter may say who is calling. The run has its own
// credentials, and a taught one would also go with the requests that must have none.
func identifies(c *catalog.Catalog, key catalog.Key) bool {
	return (key.In == catalog.InHeader || key.In == catalog.InCookie) && secret.Credential(key.Name) ||
		slices.ContainsFunc(c.Schemes, func(s *catalog.Scheme) bool { return s.In == key.In && strings.EqualFold(s.Param, key.Name) })
}

// judgeable refuses a request that the server may read in another way than the write policy does.
func judgeable(op *catalog.Operation, in catalog.Input) error {
	if _, broken := in.Body.(catalog.Verbatim); broken {
		return fmt.Errorf("the body for %s cannot be read as %s: check its quotes and commas", op.Name(), catalog.Essence(in.MediaType))
	}
	for _, name := range slices.Sorted(maps.Keys(Values(in))) {
		bare := strings.TrimPrefix(strings.TrimPrefix(name, "query "), "header ")
		if bare == "_method" || name == "header Host" || slices.Contains(session.Overrides(), http.CanonicalHeaderKey(bare)) {
			return fmt.Errorf("%s may take the request to another operation than %s: leave it out", name, op.Name())
		}
	}
	return nil
}

func sampled(c *catalog.Catalog) []*catalog.Operation {
	return slices.DeleteFunc(slices.Clone(c.Operations), func(op *catalog.Operation) bool { return len(op.Recorded) == 0 })
}
