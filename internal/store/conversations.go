package store

import (
	"context"
	"database/sql"
	"time"
)

const selectConversation = `SELECT id, project_id, updated, state FROM conversations WHERE project_id = $1 `

func conversationColumns(c *Conversation) []any {
	return []any{&c.ID, &c.ProjectID, asTime(&c.Updated), &c.State}
}

// Conversations lists a project's conversations without their messages, newest first.
func (s *Store) Conversations(ctx context.Context, projectID string) ([]Conversation, error) {
	return list(ctx, s.read, conversationColumns, selectConversation+`ORDER BY updated DESC`, projectID)
}

// Conversation returns a conversation with its messages.
func (s *Store) Conversation(ctx context.Context, projectID, id string) (Conversation, error) {
	c, err := one(ctx, s.read, conversationColumns, selectConversation+`AND id = $2`, projectID, id)
	if err != nil {
		return c, err
	}
	c.Messages, err = list(ctx, s.read, func(m *Message) []any { return []any{&m.Role, &m.Text, &m.Detail, asTime(&m.At)} },
		`SELECT role, text, detail, sent FROM messages WHERE conversation_id = $1 ORDER BY position`, id)
	return c, err
}

// SaveTurn stores c's state, and adds messages to the conversation.
func (s *Store) SaveTurn(ctx context.Context, c Conversation, messages []Message) error {
	now := time.Now()
	var rows [][]any
	for _, m := range messages {
		if m.At.IsZero() {
			m.At = now
		}
		rows = append(rows, []any{c.ID, m.Role, m.Text, m.Detail, m.At})
	}
	return s.inProject(ctx, c.ProjectID, func(tx *sql.Tx) error {
		err := exec(ctx, tx, `INSERT INTO conversations (id, project_id, updated, state) VALUES ($1, $2, $3, $4)
			ON CONFLICT (id) DO UPDATE SET updated = excluded.updated, state = excluded.state`, c.ID, c.ProjectID, now, c.State)
		if err != nil {
			return err
		}
		return execEach(ctx, tx, `INSERT INTO messages (conversation_id, position, role, text, detail, sent)
			VALUES ($1, (SELECT COUNT(*) FROM messages WHERE conversation_id = $1), $2, $3, $4, $5)`, rows)
	})
}
