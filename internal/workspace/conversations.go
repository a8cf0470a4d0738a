package workspace

import (
	"context"

	"assay/internal/store"
)

// Conversation returns a conversation with its messages. An empty id gives a new one, not yet saved.
func (w *Workspace) Conversation(ctx context.Context, projectID, id string) (Conversation, error) {
	db, p, err := w.open(ctx, projectID)
	if err != nil || id == "" {
		return Conversation{ID: store.NewID(), ProjectID: p.ID}, err
	}
	c, err := db.Conversation(ctx, p.ID, id)
	return c, orMissing(err, "the project %q has no conversation %q", p.Name, id)
}

// Conversations lists a project's conversations without their messages, newest first.
func (w *Workspace) Conversations(ctx context.Context, projectID string) ([]Conversation, error) {
	db, p, err := w.open(ctx, projectID)
	if err != nil {
		return nil, err
	}
	return db.Conversations(ctx, p.ID)
}

// SaveTurn stores c's State, and adds messages to the conversation.
func (w *Workspace) SaveTurn(ctx context.Context, c Conversation, messages ...Message) error {
	db, err := w.store(ctx)
	if err != nil {
		return err
	}
	return orMissing(db.SaveTurn(ctx, c, messages), "the conversation's project was deleted")
}
