package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/config"
	"assay/internal/driver/ollama"
	"assay/internal/engine/teach"
	"assay/internal/english"
	"assay/internal/resource"
	"assay/internal/secret"
	"assay/internal/workspace"
	"assay/internal/workspace/tools/outline"
	"assay/plugin"
	"assay/result"
)

// These keep the prompt of a draft small, whatever the size of the API and of the rule.
const (
	draftOperations = 8
	maxRule         = 1000
)

type draftArgs struct {
	Rule string `json:"rule" doc:"The rule in plain words, such as: a refund cannot exceed its payment."`
}

func draftScenario(ctx context.Context, env Env, args draftArgs) (Result, error) {
	if len(args.Rule) > maxRule {
		return Result{}, fmt.Errorf("the rule has %d bytes, and the limit is %d: draft one rule at a time", len(args.Rule), maxRule)
	}
	m, err := env.Model(ctx)
	if err != nil {
		return Result{}, needsModel("drafting", err)
	}
	c, index, err := env.Workspace.Index(ctx, env.ProjectID)
	if err != nil {
		return Result{}, err
	}
	rule, err := env.Workspace.Mask(ctx, env.ProjectID, oneLine(args.Rule))
	if err != nil {
		return Result{}, err
	}
	rule, _ = secret.Scrub(rule)
	related := index.Related(rule, draftOperations)
	if len(related) == 0 {
		return Result{}, fmt.Errorf("the rule names nothing that this API has: use its own words, such as %s", strings.Join(index.Nearest(rule), ", "))
	}
	name, nameErr := freeName(ctx, env, rule)
	c, lessonErr := withLessons(ctx, env, c)
	repairs, runErr := latestRepairs(ctx, env)
	if err := errors.Join(nameErr, lessonErr, runErr); err != nil {
		return Result{}, err
	}
	var preview workspace.ScenarioPreview
	task := outline.Task{Name: name, Rule: rule, API: resource.New(c, nil), Related: related, Repairs: repairs}
	warning, err := outline.Draft(ctx, m, task, func(text string) error {
		saved, err := env.Workspace.DraftScenario(ctx, env.ProjectID, workspace.ScenarioDraft{Text: text, Drafted: true})
		if err == nil {
			preview = saved
		}
		return err
	})
	if errors.Is(err, plugin.ErrUnusable) {
		err = fmt.Errorf("no scenario was saved: %w. Reword the rule with the API's own names, or use a larger model", err)
	}
	if err != nil {
		return Result{}, err
	}
	drafted := Preview(fmt.Sprintf("The model %s drafted the scenario %q. Nothing has run. Its steps:", m.Name(), name), preview)
	drafted.Text = strings.TrimSpace(drafted.Text + "\n" + warning)
	return drafted, nil
}

// withLessons returns a catalog with those of the project's taught requests that still fit it.
func withLessons(ctx context.Context, env Env, c *catalog.Catalog) (*catalog.Catalog, error) {
	lessons, err := env.Workspace.Lessons(ctx, env.ProjectID)
	for _, lesson := range lessons {
		if taught, err := teach.Apply(ctx, c, config.Requests{{Lesson: lesson}}); err == nil {
			c = taught
		}
	}
	return c, err
}

// latestRepairs returns, by operation, what the latest generated run that reached it had to change.
func latestRepairs(ctx context.Context, env Env) (map[string][]string, error) {
	const listed, read = 100, 5 // each draft that is tried adds a run, so the generated ones may lie far back
	runs, err := env.Workspace.Runs(ctx, env.ProjectID, listed, 0)
	runs = slices.DeleteFunc(runs, func(info workspace.RunInfo) bool { return info.Kind != result.Generated })
	repairs := map[string][]string{}
	for _, info := range slices.Backward(runs[:min(len(runs), read)]) {
		if run, err := env.Workspace.Result(ctx, env.ProjectID, info.ID); err == nil { // one that has not ended has none
			for _, op := range run.Operations {
				if op.Reached {
					repairs[op.Operation] = op.Repairs
				}
			}
		}
	}
	return repairs, err
}

func needsModel(job string, err error) error {
	return fmt.Errorf("%s needs a model, but %w. To get one, install Ollama and run `ollama pull %s`, or set ASSAY_LLM_PROVIDER", job, err, ollama.DefaultModel)
}

// freeName names a scenario after its rule, without replacing another.
func freeName(ctx context.Context, env Env, rule string) (string, error) {
	scenarios, err := env.Workspace.Scenarios(ctx, env.ProjectID)
	words := english.Words(strings.ReplaceAll(rule, "'", ""))
	base := strings.Join(words[:min(len(words), 10)], " ")
	name := base
	for n := 2; slices.ContainsFunc(scenarios, func(s workspace.Scenario) bool { return s.Name == name }); n++ {
		name = fmt.Sprintf("%s %d", base, n)
	}
	return name, err
}
