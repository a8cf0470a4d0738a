package agent

import (
	"context"
	"errors"

	"assay/internal/agent/router"
	"assay/internal/builtin"
	"assay/internal/config"
	"assay/internal/workspace"
	"assay/plugin"
)

// Model opens the model that the configuration names or, if it names no
// provider, the one saved from the web page.
func (a *Agent) Model(ctx context.Context) (plugin.Model, error) {
	if !a.configured() {
		saved, err := a.ws.ModelSettings(ctx)
		if err != nil {
			return nil, err
		}
		return a.open(ctx, saved)
	}
	return plugin.OpenModel(ctx, a.plugins, plugin.Chat)
}

// named reports whether the user chose a provider, and did not leave it to "auto".
func (a *Agent) named(ctx context.Context) bool {
	if a.configured() {
		return true
	}
	saved, err := a.ws.ModelSettings(ctx)
	return err != nil || saved.Provider != "" && saved.Provider != "auto"
}

func (a *Agent) configured() bool {
	return builtin.Settings(a.config)[string(plugin.LLM)]["driver"] != "auto"
}

// open opens the model of the page's settings. Where they choose nothing, the configuration applies.
func (a *Agent) open(ctx context.Context, s workspace.ModelSettings) (plugin.Model, error) {
	if s.Provider == "" {
		return plugin.OpenModel(ctx, a.plugins, plugin.Chat)
	}
	return builtin.OpenModel(ctx, config.LLM{Provider: s.Provider, Model: s.Model, BaseURL: s.BaseURL, APIKey: s.APIKey, NumCtx: s.NumCtx})
}

// Status says who would answer a message now.
type Status struct {
	// Model is empty when the built-in router would, and Reason then says why.
	Model  string `json:"model,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Configured is set when the environment or the settings file names the
	// provider, so that saved settings have no effect.
	Configured bool `json:"configured"`
}

// Status finds the model, and sends it no prompt.
func (a *Agent) Status(ctx context.Context) Status {
	m, err := a.Model(ctx)
	if err != nil {
		return Status{Reason: sentence(err.Error()), Configured: a.configured()}
	}
	return Status{Model: m.Name(), Configured: a.configured()}
}

// Try puts one question to the model of the given settings, and returns its
// name. It saves nothing. An empty key is the saved one, if that is for the same server.
func (a *Agent) Try(ctx context.Context, s workspace.ModelSettings) (string, error) {
	s, err := a.ws.WithSavedKey(ctx, s)
	if err != nil {
		return "", err
	}
	m, err := a.open(ctx, s)
	if errors.Is(err, plugin.ErrNoModel) && s.Provider == "none" {
		return Router, nil
	}
	if err != nil {
		return "", err
	}
	_, err = Choose(ctx, m, "list the endpoints", router.Memory{})
	return m.Name(), err
}
