// Package ingest reads a definition, in any format and from any source, into a
// catalog. It recognises the format by content, and decides what references may reach.
package ingest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"assay/internal/catalog"
	"assay/internal/ingest/openapi"
	"assay/internal/ingest/tree"
	"assay/internal/schema"
)

// Options add to a definition. None of them applies to a [Stored] one.
type Options struct {
	// Client fetches URLs; nil is a client with no credentials. It is also used
	// for redirects and for the origins in Refs, so its transport must add
	// credentials by origin.
	Client *http.Client
	// Refs are further folders and origins that references may lead to.
	Refs []string
	// Env are Postman environments, of which the later override the earlier.
	Env []Source
	// Examples are collections or recordings that supply known-good values.
	Examples []Source
}

func (o Options) folders() []string {
	var folders []string
	for _, ref := range o.Refs {
		if !strings.Contains(ref, "://") {
			folders = append(folders, ref)
		}
	}
	return folders
}

func (o Options) web(ctx context.Context) *web {
	w := &web{ctx: ctx}
	if o.Client != nil {
		w.client = *o.Client
	}
	for _, ref := range o.Refs {
		if u, err := url.Parse(ref); err == nil && u.Host != "" {
			w.origins = append(w.origins, catalog.OriginOf(u))
		}
	}
	return w
}

// Definition is a catalog, with what it takes to build it again.
type Definition struct {
	*catalog.Catalog
	bundle bundle
}

// Load reads a definition. An error names the source, the cause and the fix.
func Load(ctx context.Context, source Source, options Options) (*Definition, error) {
	d, err := load(ctx, source, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	return d, nil
}

func load(ctx context.Context, source Source, options Options) (*Definition, error) {
	if source.open == nil {
		return restore(source.bundle)
	}
	in, err := open(ctx, source, options)
	if err != nil {
		return nil, err
	}
	root, err := tree.Parse(in.Text)
	if err != nil || !openapi.Recognise(root) {
		return nil, wrongKind(in.Text, root, err)
	}
	d := &Definition{bundle: bundle{Origin: in.origin}}
	if err := d.readOpenAPI(in.file, root, in.neighbour); err != nil {
		return nil, err
	}
	return d, ctx.Err()
}

func restore(packed []byte) (*Definition, error) {
	b, err := unpack(packed)
	if err != nil {
		return nil, err
	}
	d := &Definition{bundle: bundle{Origin: b.Origin}}
	stored := make(map[string]file, len(b.Files))
	for _, f := range b.Files {
		stored[f.URI] = f
	}
	root, err := tree.Parse(b.Files[0].Text)
	if err != nil {
		return nil, err
	}
	return d, d.readOpenAPI(b.Files[0], root, func(uri string) file {
		if f, ok := stored[uri]; ok {
			return f
		}
		return file{URI: uri, Problem: "it was not stored with the definition"}
	})
}

// readOpenAPI builds the catalog, and keeps each file that went into it.
func (d *Definition) readOpenAPI(main file, root *schema.Node, neighbour func(uri string) file) (err error) {
	d.bundle.Files = []file{main}
	d.Catalog, err = openapi.Read(&schema.Document{URI: main.URI, Name: main.Name, Root: root}, func(uri string) (*schema.Document, error) {
		f := neighbour(uri)
		d.bundle.Files = append(d.bundle.Files, f)
		if f.Problem != "" {
			return nil, errors.New(f.Problem)
		}
		root, err := tree.Parse(f.Text)
		if err != nil {
			return nil, err
		}
		return &schema.Document{URI: uri, Name: f.Name, Root: root}, nil
	})
	if err != nil {
		return err
	}
	d.Origin = d.bundle.Origin
	return cutShort(main.Text, root)
}
