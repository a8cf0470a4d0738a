package httpapi

import (
	"context"

	"assay/internal/agent"
)

type chatMessage struct {
	ProjectID      string `json:"project_id" minLength:"1"`
	Message        string `json:"message" minLength:"1"`
	ConversationID string `json:"conversation_id,omitempty" nullable:"true" doc:"Without one, a conversation starts."`
}

// AddChat adds the agent's route.
func (s *Server) AddChat(a *agent.Agent) {
	route(s, operation("POST /agent/chat", "chat", "Send a message to the agent, which may run tests"), func(ctx context.Context, in *body[chatMessage]) (*body[agent.Reply], error) {
		return answer(a.Chat(ctx, agent.Request{ProjectID: in.Body.ProjectID, ConversationID: in.Body.ConversationID, Message: in.Body.Message}))
	})
}
