package tools

import (
	"context"
	"strings"
)

type listArgs struct {
	Filter string `json:"endpoint_filter,omitempty" doc:"A resource, tag, method, path or operation id, or several with commas. Empty means all."`
}

// Endpoint is one operation in a listing.
type Endpoint struct {
	Operation string   `json:"operation"`
	Summary   string   `json:"summary,omitempty"`
	Tags      []string `json:"tags,omitempty"`
}

// Listing is the data of list_apis.
type Listing struct {
	Total      int        `json:"total"`
	Operations []Endpoint `json:"operations"`
}

func listAPIs(ctx context.Context, env Env, args listArgs) (Result, error) {
	c, index, err := env.Workspace.Index(ctx, env.ProjectID)
	if err != nil {
		return Result{}, err
	}
	ops, err := index.Match(args.Filter)
	if err != nil {
		return Result{}, err
	}
	var p page
	if ops == nil {
		ops = c.Operations
		p.add("%s has %s:", c.Title, count(len(ops), "endpoint"))
	} else {
		p.add("%q matches %d of %s:", args.Filter, len(ops), count(len(c.Operations), "endpoint"))
	}
	listing := Listing{Total: len(c.Operations)}
	for _, op := range ops {
		listing.Operations = append(listing.Operations, Endpoint{op.Name(), clip(op.Summary, 100), op.Tags})
	}
	list(&p, listing.Operations, func(_ int, e Endpoint) { p.add("  %s  %s", e.Operation, e.Summary) })
	if groups := index.Groups(); len(ops) > shown && len(groups) > 1 {
		p.field("Narrow it down by", clip(strings.Join(groups, ", "), 400))
	}
	return Result{Text: p.String(), Data: listing}, nil
}
