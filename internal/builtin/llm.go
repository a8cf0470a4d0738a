package builtin

import (
	"context"
	"fmt"

	"assay/internal/driver/anthropic"
	"assay/internal/driver/ollama"
	"assay/internal/driver/openai"
	"assay/plugin"
)

func llmPlugins() []plugin.Plugin {
	none := plugin.Define(plugin.LLM, "none", struct{}{},
		func(context.Context, struct{}) (plugin.Provider, error) { return noModels{}, nil })
	return []plugin.Plugin{ollama.Auto(), none, ollama.Plugin(), openai.Plugin(), anthropic.Plugin()}
}

type noModels struct{}

func (noModels) Model(context.Context, plugin.Role) (plugin.Model, error) {
	return nil, fmt.Errorf("%w: ASSAY_LLM_PROVIDER is none", plugin.ErrNoModel)
}
