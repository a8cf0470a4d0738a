// Package judge tests answers that are themselves model text. A model says what, if anything,
// is wrong with a reply. Code turns that into scores on a rubric, and draws the verdict from those.
package judge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"assay/internal/secret"
	"assay/plugin"
	"assay/result"
)

// A Case is one reply to judge. Its texts go to the model, so see [Case.Masked].
type Case struct {
	// Rubric comes from [Find].
	Rubric Rubric
	// Prompt is what the system under test was asked, and Response its reply.
	Prompt, Response string
	// Context is the data that the reply must agree with, often JSON.
	Context string
	Gates
	// Optional skips the case when there is no model. By default that is inconclusive.
	Optional bool

	// leaked is set if the reply showed a secret that is now masked.
	leaked bool
}

// maxText bounds the texts of a case together. Cutting them could hide the very flaw that is looked for.
const maxText = 200 << 10

// Check finds the mistakes that can be seen before the texts are known.
func (c Case) Check() error {
	if err := c.Rubric.check(); err != nil {
		return err
	}
	return c.check(c.Rubric)
}

// Masked hides the secrets in the case's texts.
func (c Case) Masked(r *secret.Redactor) Case {
	c.leaked = r.Holds(c.Response) && !r.Holds(c.Prompt) || c.showsSecret()
	c.Prompt, c.Response, c.Context = r.Text(c.Prompt), r.Text(c.Response), r.Text(c.Context)
	return c
}

// Run judges a case with the registry's model. The error is for a mistake in
// the case: whatever goes wrong with the model is in the judgement.
func Run(ctx context.Context, plugins *plugin.Registry, c Case) (*result.Judgement, error) {
	return judge(ctx, c, func() (plugin.Model, error) { return plugin.OpenModel(ctx, plugins, plugin.Judge) })
}

// With is [Run] for a caller that holds the model.
func With(ctx context.Context, m plugin.Model, c Case) (*result.Judgement, error) {
	return judge(ctx, c, func() (plugin.Model, error) { return m, nil })
}

func judge(ctx context.Context, c Case, open func() (plugin.Model, error)) (*result.Judgement, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	if c.Rubric.NeedsContext && strings.TrimSpace(c.Context) == "" {
		return nil, fmt.Errorf("rubric %s needs a context: the data that the reply must agree with", c.Rubric.Name)
	}
	c.Gates = c.over(c.Rubric.Gates)
	j := &result.Judgement{Rubric: c.Rubric.Name, Verdict: result.Inconclusive}
	m, err := open()
	switch size := len(c.Prompt) + len(c.Response) + len(c.Context); {
	case errors.Is(err, plugin.ErrNoModel) && c.Optional:
		j.Verdict, j.Reason = result.Skipped, "the judge is optional here, and "+err.Error()
	case err != nil:
		j.Reason = "the judge needs a model (see ASSAY_LLM_PROVIDER), but " + err.Error()
	case size > maxText:
		j.Reason = fmt.Sprintf("the texts have %d bytes, and the judge takes %d: pass only the part that matters", size, maxText)
	default:
		j.Model = m.Name()
		c.score(ctx, m, j)
	}
	return j, nil
}

// score fills in the scores and the verdict. A dimension that is known to be
// below its gate fails the reply even if another could not be scored.
func (c Case) score(ctx context.Context, m plugin.Model, j *result.Judgement) {
	if flaw := c.disqualify(); flaw != "" {
		j.Verdict, j.Reason = result.Failed, flaw
		return
	}
	var trouble error
	sum, checked := 0, 0
	reviewed := sync.OnceValues(func() (*review, error) { return c.review(ctx, m) })
	for _, d := range c.Rubric.Dimensions {
		s, err := c.rate(ctx, m, d, reviewed)
		if err != nil {
			trouble = fmt.Errorf("%s could not be scored: %w", d.Name, err)
			break
		}
		if j.Scores = append(j.Scores, s); !s.Unchecked {
			sum, checked = sum+s.Score, checked+1
		}
	}
	missed := c.shortfalls(j.Scores)
	if trouble == nil && checked > 0 {
		if j.Mean = float64(sum) / float64(checked); j.Mean < c.mean() && (checked > 1 || missed == nil) {
			missed = append(missed, fmt.Sprintf("the mean is %.2f, below %g", j.Mean, c.mean()))
		}
	}
	// A gate on a dimension that was not checked is neither met nor missed.
	open := slices.IndexFunc(j.Scores, func(s result.Score) bool { return s.Unchecked && (c.Min[s.Dimension] > 0 || checked == 0) })
	switch {
	case len(missed) > 0:
		j.Verdict, j.Reason = result.Failed, strings.Join(missed, "; ")
	case trouble != nil:
		j.Reason = trouble.Error()
	case open >= 0:
		j.Reason = j.Scores[open].Dimension + " was not checked. " + j.Scores[open].Reason
	default:
		j.Verdict = result.Passed
	}
}

const instructions = caution + `Answer in JSON: "reason", one short sentence on what you found, then "score", from 1 (worst) to 5 (best).`

// The reason comes first, so that the score follows from it.
const answerSchema = `{"type":"object","properties":{"reason":{"type":"string","maxLength":160},"score":{"type":"integer","enum":[1,2,3,4,5]}},"required":["reason","score"],"additionalProperties":false}`

type answer struct {
	Reason string
	Score  int
}

// rate scores one dimension: by code if it can, else by the review, else by the model's own score.
func (c Case) rate(ctx context.Context, m plugin.Model, d Dimension, reviewed func() (*review, error)) (result.Score, error) {
	if d.Name == accuracy {
		if conflict := contradiction(c.Prompt, c.Response, c.Context); conflict != "" {
			return result.Score{Dimension: d.Name, Score: lowest, Reason: conflict, Measured: true}, nil
		}
	}
	// With no data, a flaw counts. Approval counts only if the model says that it can know the facts.
	approve := func(s result.Score, knowable bool) result.Score {
		if s.Score > doubtful && !knowable && strings.TrimSpace(c.Context) == "" && reflect.DeepEqual(d, truth()) {
			return result.Score{Dimension: d.Name, Unchecked: true, Reason: "A model cannot know how your product works. Give context, the data that the reply must agree with."}
		}
		return s
	}
	if names := c.Rubric.reviewed(); slices.Contains(names, d.Name) {
		var s result.Score
		r, err := reviewed()
		switch {
		case err != nil:
		case d.Name == completeness && r.called.name == fine && c.Prompt != "":
			s, err = c.coverage(ctx, m)
		default:
			s = approve(r.score(d.Name, names), r.Subject == general)
		}
		if !errors.Is(err, plugin.ErrUnusable) {
			return s, err
		}
	}
	a, err := plugin.Ask(ctx, m, plugin.Prompt{
		// The question comes last, so that the server caches the rest.
		System: strings.TrimSpace(instructions + "\n" + c.Rubric.Instructions), User: c.exhibits() + "\n\n" + d.ask(),
		Schema: json.RawMessage(answerSchema), MaxTokens: 120,
	}, func(a *answer) error {
		if a.Score < lowest || a.Score > highest || strings.TrimSpace(a.Reason) == "" {
			return errors.New("it needs a reason, and a score from 1 to 5")
		}
		return nil
	})
	if err != nil {
		return result.Score{}, err
	}
	return approve(result.Score{Dimension: d.Name, Score: a.Score, Reason: oneLine(a.Reason)}, false), nil
}
