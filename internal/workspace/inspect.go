package workspace

import (
	"context"

	"assay/internal/ingest"
)

// Inspect reads a test's definition. It stores nothing, and sends nothing to the API.
func (w *Workspace) Inspect(ctx context.Context, t Test) (*ingest.Definition, error) {
	return w.load(ctx, t)
}
