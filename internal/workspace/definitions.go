package workspace

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"sync"

	"assay/internal/catalog"
	"assay/internal/ingest"
	"assay/internal/sample"
	"assay/internal/store"
)

// Upload is a definition to import. Exactly one of Data, URL and Path is set.
type Upload struct {
	// ProjectID makes it a new version of that project's definition.
	ProjectID string
	// Name names a new project. The default is the definition's title.
	Name string
	// Data is a file or a zip. It can read no other file and fetch nothing.
	Data     []byte
	Filename string
	// URL must be one that the user typed.
	URL string
	// Path is a file on this machine. Never fill it from the network.
	Path string
	// Env is a Postman environment.
	Env []byte
	// Examples are collections or recordings that supply known-good values. Make each with [ingest.Upload].
	Examples []ingest.Source
	// Origin says which of the origins in a collection or recording is the API.
	Origin string
}

// Imported is what an upload turned out to be.
type Imported struct {
	Project  Project
	Warnings []string
	Hints    TargetHints
}

// Import adds a project, or a new version of a project's definition. A target
// is filled in only for a file of the user's own or an address that they
// typed: an upload cannot choose where this machine sends requests.
func (w *Workspace) Import(ctx context.Context, u Upload) (Imported, error) {
	test := Test{Source: ingest.Upload(u.Filename, u.Data), Ingest: ingest.Options{Examples: u.Examples, Origin: strings.TrimSpace(u.Origin)}}
	switch {
	case u.URL != "":
		test.Source, test.Address = ingest.URL(strings.TrimSpace(u.URL)), strings.TrimSpace(u.URL)
	case u.Path != "":
		test.Source = ingest.File(u.Path)
	}
	if len(u.Env) > 0 {
		test.Ingest.Env = []ingest.Source{ingest.Upload("environment", u.Env)}
	}
	loaded, err := w.load(ctx, test)
	if err != nil {
		return Imported{}, err
	}
	return w.adopt(ctx, loaded, u, u.Path != "")
}

// ImportLocal is Import for the user of this machine: the test gives the
// definition, and the target is set in the same step.
func (w *Workspace) ImportLocal(ctx context.Context, u Upload, test Test, update TargetUpdate) (Imported, error) {
	loaded, err := w.load(ctx, test)
	if err != nil {
		return Imported{}, err
	}
	// A flaw in the target is found before anything is saved.
	if err := (&editor{w: w, cat: loaded.Catalog}).apply(ctx, update); err != nil {
		return Imported{}, err
	}
	imported, err := w.adopt(ctx, loaded, u, true)
	if err != nil {
		return imported, err
	}
	t, err := w.SetTarget(ctx, imported.Project.ID, update)
	imported.Project.BaseURL = t.BaseURL
	return imported, err
}

// adopt saves a definition. Only a local one may name a loopback server as the target.
func (w *Workspace) adopt(ctx context.Context, loaded *ingest.Definition, u Upload, local bool) (Imported, error) {
	projectID, name, baseURL := u.ProjectID, u.Name, ""
	if base, err := loaded.BaseURL(""); err == nil && (local || catalog.OriginOf(base) == loaded.Origin) {
		base.User = nil
		baseURL = exactAddress(base.String(), loaded.Catalog)
	}
	db, err := w.store(ctx)
	if err != nil {
		return Imported{}, err
	}
	var p Project
	switch {
	case projectID != "":
		p, err = w.UseProject(ctx, projectID)
	case name != "":
		if name, err = checkName(name); err == nil {
			p, err = db.AddProject(ctx, name, loaded.Title, baseURL)
		}
	default:
		p, _, err = addProject(ctx, db, loaded.Title, baseURL, func(Project) bool { return false })
	}
	if err != nil {
		return Imported{}, orTaken(err, name)
	}
	if err := fresh(loaded).save(ctx, db, p.ID); err != nil {
		return Imported{}, err
	}
	w.found.Store(p.ID, credentialsIn(loaded.Catalog))
	p, err = db.Project(ctx, p.ID)
	return Imported{Project: p, Warnings: loaded.Warnings, Hints: w.hints(p.ID, loaded.Catalog)}, err
}

// sampleAddress stands for the sample API, whose port differs in each process that serves it.
const sampleAddress = "built-in sample"

func sampleSource() ingest.Source { return ingest.Upload("openapi.json", sample.Definition("")) }

// Sample returns the project of the sample API, which this process serves. Its target is set.
func (w *Workspace) Sample(ctx context.Context) (Project, error) {
	db, err := w.store(ctx)
	if err != nil {
		return Project{}, err
	}
	loaded, err := w.load(ctx, Test{Source: sampleSource()})
	if err != nil {
		return Project{}, err
	}
	p, _, err := file(ctx, db, Filing{Title: loaded.Title, Target: sampleAddress})
	if err == nil {
		err = fresh(loaded).save(ctx, db, p.ID)
	}
	if err != nil {
		return p, err
	}
	return db.Project(ctx, p.ID)
}

// liveAddress starts the sample API if the address stands for it.
func (w *Workspace) liveAddress(address string) (string, error) {
	if address != sampleAddress {
		return address, nil
	}
	server, err := w.sample.get(func() (*sample.Server, error) { return sample.Start("127.0.0.1:0", "") })
	if err != nil {
		return "", err
	}
	return server.URL, nil
}

// storedAddress is the reverse of liveAddress.
func (w *Workspace) storedAddress(address string) string {
	if server, ok := w.sample.peek(); ok && originOf(address) == server.URL {
		return sampleAddress
	}
	return address
}

// definition is a catalog with its stored form, which is made only when needed.
type definition struct {
	*catalog.Catalog
	pack func() (packed, error)
}

type packed struct {
	digest string
	bundle []byte // nil if it came from the store
}

func fresh(loaded *ingest.Definition) *definition {
	return &definition{loaded.Catalog, sync.OnceValues(func() (packed, error) {
		bundle, err := loaded.Bundle()
		sum := sha256.Sum256(bundle)
		return packed{hex.EncodeToString(sum[:16]), bundle}, err
	})}
}

func (d *definition) save(ctx context.Context, db *store.Store, projectID string) error {
	p, err := d.pack()
	if err != nil || p.bundle == nil {
		return err
	}
	about := Definition{Title: d.Title, Format: d.Format, Operations: len(d.Operations), Source: d.Source, Digest: p.digest}
	return db.AddDefinition(ctx, projectID, about, p.bundle)
}

// Versions lists a project's definitions, newest first.
func (w *Workspace) Versions(ctx context.Context, projectID string) ([]Definition, error) {
	db, p, err := w.open(ctx, projectID)
	if err != nil {
		return nil, err
	}
	return db.Definitions(ctx, p.ID)
}

// Catalog returns a project's current definition. It is cached.
func (w *Workspace) Catalog(ctx context.Context, projectID string) (*catalog.Catalog, error) {
	d, err := w.definition(ctx, projectID)
	if err != nil {
		return nil, err
	}
	return d.Catalog, nil
}

// catalogIfAny is Catalog, and nil for a project that has no definition.
func (w *Workspace) catalogIfAny(ctx context.Context, projectID string) (*catalog.Catalog, error) {
	cat, err := w.Catalog(ctx, projectID)
	if errors.Is(err, ErrConflict) {
		return nil, nil
	}
	return cat, err
}

func (w *Workspace) definition(ctx context.Context, projectID string) (*definition, error) {
	db, p, err := w.open(ctx, projectID)
	if err != nil {
		return nil, err
	}
	if p.Version == 0 {
		return nil, refusef(ErrConflict, "the project %q has no definition: add one with `assay projects update DEFINITION`", p.Name)
	}
	return w.catalogs.entry(p.ID, p.Version).get(func() (*definition, error) {
		digest, bundle, err := db.Bundle(ctx, p.ID, p.Version)
		if err != nil {
			return nil, err
		}
		loaded, err := ingest.Load(ctx, ingest.Stored(bundle), ingest.Options{})
		if err != nil {
			return nil, err
		}
		return &definition{loaded.Catalog, func() (packed, error) { return packed{digest: digest}, nil }}, nil
	})
}

// cachedCatalogs bounds the memory of a server with many projects.
const cachedCatalogs = 8

// catalogCache keeps the definitions that were used last.
type catalogCache struct {
	mu      sync.Mutex
	entries []*cachedCatalog // the latest first
}

type cachedCatalog struct {
	projectID string
	version   int
	lazy[*definition]
}

func (c *catalogCache) entry(projectID string, version int) *cachedCatalog {
	c.mu.Lock()
	defer c.mu.Unlock()
	var hit *cachedCatalog
	c.entries = slices.DeleteFunc(c.entries, func(e *cachedCatalog) bool {
		if e.projectID == projectID && e.version == version {
			hit = e
		}
		return e.projectID == projectID
	})
	hit = cmp.Or(hit, &cachedCatalog{projectID: projectID, version: version})
	c.entries = slices.Insert(c.entries[:min(len(c.entries), cachedCatalogs-1)], 0, hit)
	return hit
}
