// Package openai gets models from OpenAI and from servers that speak its Chat
// Completions API, such as llama.cpp and vLLM.
package openai

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"assay/internal/driver/modelapi"
	"assay/plugin"
)

const hosted = "https://api.openai.com/v1"

// Plugin is the provider "openai".
func Plugin() plugin.Plugin {
	return plugin.Define(plugin.LLM, "openai", modelapi.Defaults(hosted),
		func(_ context.Context, s modelapi.Settings) (plugin.Provider, error) {
			if isHosted(s) && s.APIKey == "" {
				return nil, errors.New("set ASSAY_LLM_API_KEY, or ASSAY_LLM_BASE_URL for a server of your own")
			}
			client, err := modelapi.NewClient(s, modelapi.Bearer(s.APIKey))
			return server{client}, err
		})
}

// isHosted allows for the address as users give it: with or without the version, or a final slash.
func isHosted(s modelapi.Settings) bool {
	return strings.HasPrefix(s.BaseURL+"/", strings.TrimSuffix(hosted, "v1"))
}

type server struct{ *modelapi.Client }

// Model needs no name from the user when the server has only one model.
func (s server) Model(ctx context.Context, role plugin.Role) (plugin.Model, error) {
	if name := s.Named(role); name != "" {
		return model{s, name}, nil
	}
	var list struct{ Data []struct{ ID string } }
	if err := s.Get(ctx, "/v1/models", &list); err != nil {
		return nil, err
	}
	if len(list.Data) != 1 {
		return nil, fmt.Errorf("the server has %d models: name one in ASSAY_LLM_MODEL", len(list.Data))
	}
	return model{s, list.Data[0].ID}, nil
}

type model struct {
	server
	name string
}

func (m model) Name() string { return "openai/" + path.Base(m.name) }

func (m model) Complete(ctx context.Context, p plugin.Prompt) (string, error) {
	body := map[string]any{"model": m.name, "messages": modelapi.Messages(p)}
	if p.Schema != nil {
		body["response_format"] = map[string]any{
			"type":        "json_schema",
			"json_schema": map[string]any{"name": "answer", "strict": true, "schema": p.Schema},
		}
	}
	optional := map[string]any{"temperature": 0, "seed": modelapi.Seed}
	if isHosted(m.Settings) {
		body["max_completion_tokens"] = modelapi.Limit(p) + modelapi.Thoughts
	} else {
		optional["max_tokens"] = modelapi.Limit(p)
		optional["chat_template_kwargs"] = map[string]any{"enable_thinking": false}
	}
	var answer struct {
		Choices []struct{ Message modelapi.Message }
	}
	if err := m.Post(ctx, "/v1/chat/completions", body, optional, &answer); err != nil || len(answer.Choices) == 0 {
		return "", err
	}
	return answer.Choices[0].Message.Content, nil
}
