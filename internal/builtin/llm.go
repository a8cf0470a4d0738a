package builtin

import (
	"context"
	"fmt"
	"maps"
	"strconv"

	"assay/internal/config"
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

// Settings are a configuration's plugin settings, with ASSAY_LLM_* and
// ASSAY_JUDGE_MODEL as those of the llm kind.
func Settings(c *config.Config) plugin.Settings {
	llm := map[string]string{
		"driver": c.LLM.Provider, "model": c.LLM.Model, "judge_model": c.Judge.Model,
		"base_url": c.LLM.BaseURL, "api_key": c.LLM.APIKey,
	}
	if c.LLM.NumCtx != 0 {
		llm["num_ctx"] = strconv.Itoa(c.LLM.NumCtx)
	}
	maps.Copy(llm, c.Plugins[string(plugin.LLM)])
	settings := plugin.Settings{}
	maps.Copy(settings, c.Plugins)
	settings[string(plugin.LLM)] = llm
	return settings
}

// OpenModel opens a model of a built-in provider, apart from any configuration.
func OpenModel(ctx context.Context, llm config.LLM) (plugin.Model, error) {
	// These providers hold nothing that needs closing.
	registry, err := plugin.NewRegistry(Settings(&config.Config{LLM: llm}), llmPlugins()...)
	if err != nil {
		return nil, err
	}
	return plugin.OpenModel(ctx, registry, plugin.Chat)
}
