package workspace

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"assay/internal/store"
	"assay/internal/suggest"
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

// ModelSettings choose the agent's model. An empty Provider means none are saved.
type ModelSettings struct {
	Provider string `json:"provider"`
	Model    string `json:"model"`
	BaseURL  string `json:"base_url"`
	NumCtx   int    `json:"num_ctx"`
	// APIKey is for the provider alone: never show it.
	APIKey string `json:"-"`
}

const modelSetting = "model"

// savedModel is the stored form of the settings, which has the key.
type savedModel struct {
	ModelSettings
	Key string `json:"key"`
}

// ModelSettings returns the saved settings.
func (w *Workspace) ModelSettings(ctx context.Context) (ModelSettings, error) {
	db, err := w.store(ctx)
	if err != nil {
		return ModelSettings{}, err
	}
	data, err := db.Setting(ctx, modelSetting)
	if errors.Is(err, store.ErrWrongKey) {
		w.log.Warn("the saved model settings are not used", "error", err)
	}
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrWrongKey) {
		return ModelSettings{}, nil
	}
	var saved savedModel
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	saved.APIKey = saved.Key
	return saved.ModelSettings, err
}

// WithSavedKey fills an empty APIKey with the saved one, unless s names another provider or address.
func (w *Workspace) WithSavedKey(ctx context.Context, s ModelSettings) (ModelSettings, error) {
	old, err := w.ModelSettings(ctx)
	if s.APIKey == "" && s.Provider == old.Provider && originOf(s.BaseURL) == originOf(old.BaseURL) {
		s.APIKey = old.APIKey
	}
	return s, err
}

// SetModelSettings saves the settings, with the key of [Workspace.WithSavedKey].
func (w *Workspace) SetModelSettings(ctx context.Context, s ModelSettings) error {
	db, err := w.store(ctx)
	if err != nil {
		return err
	}
	if s, err = w.WithSavedKey(ctx, s); err != nil {
		return err
	}
	data, err := json.Marshal(savedModel{s, s.APIKey})
	if err != nil {
		return err
	}
	return db.SetSetting(ctx, modelSetting, data)
}

// SaveScenario adds or replaces a project's scenario.
func (w *Workspace) SaveScenario(ctx context.Context, projectID string, s Scenario) error {
	db, p, err := w.open(ctx, projectID)
	if err != nil {
		return err
	}
	if strings.TrimSpace(s.Name) == "" {
		return refusef(ErrInvalid, "a scenario needs a name")
	}
	return db.SaveScenario(ctx, p.ID, s)
}

// Scenario returns a scenario by name.
func (w *Workspace) Scenario(ctx context.Context, projectID, name string) (Scenario, error) {
	all, err := w.Scenarios(ctx, projectID)
	if err != nil {
		return Scenario{}, err
	}
	if len(all) == 0 {
		return Scenario{}, refusef(ErrNotFound, "the project has no scenarios yet")
	}
	var names []string
	for _, s := range all {
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return Scenario{}, refusef(ErrNotFound, "there is no scenario %q; %s", name, suggest.Hint(name, names))
}

// Scenarios lists a project's scenarios by name.
func (w *Workspace) Scenarios(ctx context.Context, projectID string) ([]Scenario, error) {
	db, p, err := w.open(ctx, projectID)
	if err != nil {
		return nil, err
	}
	return db.Scenarios(ctx, p.ID)
}

// DeleteScenario removes a scenario.
func (w *Workspace) DeleteScenario(ctx context.Context, projectID, name string) error {
	db, p, err := w.open(ctx, projectID)
	if err != nil {
		return err
	}
	return orMissing(db.DeleteScenario(ctx, p.ID, name), "there is no scenario %q", name)
}
