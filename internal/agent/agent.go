// Package agent turns a chat message into tool calls and a reply. A model or
// the built-in router chooses the tools. Code holds the state, guards the
// choice and writes every fact in the reply.
package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"assay/internal/agent/router"
	"assay/internal/agent/words"
	"assay/internal/catalog"
	"assay/internal/config"
	"assay/internal/workspace"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
	"assay/plugin"
)

// An Agent answers messages about the projects of a workspace. It is safe for concurrent use.
type Agent struct {
	ws      *workspace.Workspace
	config  *config.Config
	plugins *plugin.Registry
}

// New returns an agent. It looks for a model only when a message comes.
func New(ws *workspace.Workspace, c *config.Config, plugins *plugin.Registry) *Agent {
	return &Agent{ws: ws, config: c, plugins: plugins}
}

// Request is one message from a user.
type Request struct {
	// ProjectID may be a name, or empty for the project last used.
	ProjectID string
	// ConversationID is empty to start a conversation.
	ConversationID string
	Message        string
	// RunID and FindingID are those on show beside the conversation, if any.
	RunID, FindingID string
	// Offer, if set, is the [tools.Call.Spell] of the offer that the message answers. It can take no other.
	Offer string
	// Watch is told when a tool starts, and of a run's progress. It may be nil.
	Watch func(Event)
	// Permit, if set, may refuse a tool. Its error stands in the reply, and the call stays on offer.
	Permit func(tools.Tool) error
}

// Event is progress within a turn.
type Event struct {
	Tool string
	// Run is set while the tool runs tests.
	Run *workspace.RunInfo
}

// MaxMessage is the longest message, in bytes.
const MaxMessage = 16 << 10

// Chat answers a message and stores the turn. A tool that fails, and a model
// that does, are reported in the reply: the error is for a bad request.
func (a *Agent) Chat(ctx context.Context, req Request) (Reply, error) {
	switch {
	case strings.TrimSpace(req.Message) == "":
		return Reply{}, badMessage("the message is empty")
	case len(req.Message) > MaxMessage:
		return Reply{}, badMessage(fmt.Sprintf("the message has %d bytes, and the limit is %d", len(req.Message), MaxMessage))
	}
	project, err := a.ws.Project(ctx, req.ProjectID)
	if err != nil {
		return Reply{}, err
	}
	conversation, err := a.ws.Conversation(ctx, project.ID, req.ConversationID)
	if err != nil {
		return Reply{}, err
	}
	t := &turn{Agent: a, projectID: project.ID, watch: req.Watch, permit: req.Permit}
	t.reply = Reply{ConversationID: conversation.ID, Calls: []Call{}}
	if json.Unmarshal(conversation.State, &t.state) != nil {
		t.state = state{}
	}
	t.browsed = req.RunID != "" && req.RunID != t.state.Run
	t.state.show(tools.Result{RunID: req.RunID, Finding: req.FindingID})
	if req.Offer != "" && req.Offer != t.state.Offer.Spell() {
		t.state.Offer = tools.Call{}
	}
	if t.names, err = a.names(ctx, project); err != nil {
		return Reply{}, err
	}
	t.names.Discussed = func() router.Run { return t.discussed(ctx) }
	if err := t.mask(ctx, req.Message); err != nil {
		return Reply{}, err
	}
	t.answer(ctx)
	if t.state.Offer.Tool != "" {
		t.reply.Offer = &Offer{t.state.Offer}
	}
	t.reply.Text = t.reply.String()
	// A run that was cancelled has a result too, and the turn must show it.
	return t.reply, t.save(context.WithoutCancel(ctx), conversation)
}

type badMessage string

func (b badMessage) Error() string        { return string(b) }
func (b badMessage) Is(target error) bool { return target == workspace.ErrInvalid }

// Env is what the tools need to work on a project with the agent's model.
func (a *Agent) Env(projectID string) tools.Env {
	return tools.Env{Workspace: a.ws, ProjectID: projectID, Model: a.Model}
}

// Call runs one tool outside any conversation.
func (a *Agent) Call(ctx context.Context, projectID, tool string, args tools.Arguments) (tools.Result, error) {
	t, err := tools.Find(tool)
	if err != nil {
		return tools.Result{}, err
	}
	return t.Call(ctx, a.Env(projectID), args)
}

// names gathers what the router may match a message against.
func (a *Agent) names(ctx context.Context, project workspace.Project) (router.Project, error) {
	categories, err := a.ws.Categories()
	scenarios, scenariosErr := a.ws.Scenarios(ctx, project.ID)
	p := router.Project{Names: words.Names{Index: filter.New(&catalog.Catalog{}), Categories: categories}}
	for _, s := range scenarios {
		p.Scenarios = append(p.Scenarios, s.Name)
	}
	if err = errors.Join(err, scenariosErr); err == nil && project.Operations > 0 { // a project of written tests has no definition
		_, p.Index, err = a.ws.Index(ctx, project.ID)
	}
	return p, err
}
