package scenario

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"assay/internal/judge"
	"assay/internal/scenario/match"
	"assay/internal/scenario/ref"
	"assay/internal/scenario/tree"
	"assay/result"
)

func judgeVerb() *verb {
	return &verb{
		name: "judge", doc: "Have a model score a reply that is itself model text.",
		shape: tree.Object(
			tree.Key{Name: "rubric", Doc: "default, ground_truth, degraded_mode, adversarial, or one from assay.yaml.", Shape: tree.Text()},
			tree.Key{Name: "prompt", Doc: "What the system was asked."},
			tree.Key{Name: "response", Doc: "Its reply."},
			tree.Key{Name: "chat", Doc: "In place of response: a ws step that gets the reply. By default it sends the prompt.", Shape: wsVerb().shape},
			tree.Key{Name: "context", Doc: "The data that the reply must agree with."},
			tree.Key{Name: "mean", Doc: "The least mean score. The default is 3.5.", Shape: tree.Number()},
			tree.Key{Name: "each", Doc: "The least score of any dimension. The default is 2.", Shape: tree.Count()},
			tree.Key{Name: "min", Doc: "The least scores of chosen dimensions.", Shape: tree.MapOf(tree.Count())},
			tree.Key{Name: "optional", Doc: "Skip the step if there is no model. By default that is inconclusive.", Shape: tree.Bool()},
		),
		subjects: []subject{
			{name: "text", doc: "The reply that was judged.", kind: match.Text},
			{name: "mean", doc: "The mean score.", kind: match.Number},
			{name: "scores", doc: "The score of each dimension.", kind: match.Anything},
		},
		openTo: Visitor, compile: compileJudge,
		phrases: []phrase{
			{"the judge passes it as a reply to {prompt}", `{judge: {prompt: "${prompt}", response: "${last.text}"}}`},
			{"the judge passes it as a reply to {prompt} by the rubric {rubric}", `{judge: {rubric: "${rubric}", prompt: "${prompt}", response: "${last.text}"}}`},
			{
				"the judge passes it as a reply to {prompt} given {facts}",
				`{judge: {rubric: ground_truth, prompt: "${prompt}", response: "${last.text}", context: "${facts}"}}`,
			},
			{"the judge, if there is one, passes it as a reply to {prompt}", `{judge: {prompt: "${prompt}", response: "${last.text}", optional: true}}`},
			{"the judge passes", `{judge: "${data}"}`},
			{"its score for {dimension} is at least {score}", `{expect: {scores: {"${dimension}": {gte: "${score}"}}}}`},
		},
	}
}

type judgeAction struct {
	step *step
	// template lacks the texts, which differ from one run of the step to the next.
	template                  judge.Case
	prompt, response, context *ref.Template
	chat                      action
}

func compileJudge(c *compiler, s *step, n *tree.Node) action {
	a := &judgeAction{step: s, prompt: c.template(n.Get("prompt")), response: c.template(n.Get("response")), context: c.template(n.Get("context"))}
	if source := c.oneOf(n, s.verb.shape, true, "response", "chat"); source != nil && source.Name() == "chat" && source.Kind == tree.Map {
		a.chat = compileWS(c, s, chatStep(source, n.Get("prompt")))
	}
	rubric, err := judge.Find(n.Get("rubric").Str(), c.Config.Judge.Rubrics)
	if err != nil {
		c.problems.Add(n.Get("rubric").At, "%v", err)
		return a
	}
	if rubric.NeedsContext && a.context == nil {
		c.problems.Add(n.Head(), "the rubric %s needs context: the data that the reply must agree with", rubric.Name)
	}
	a.template = judge.Case{Rubric: rubric, Optional: n.Get("optional").Bool()}
	a.template.Min = map[string]int{}
	// Each gate is checked alone, so that a mistake is shown at its own place.
	gate := func(at *tree.Node, g judge.Gates) {
		if err := (judge.Case{Rubric: rubric, Gates: g}).Check(); at != nil && err != nil {
			c.problems.Add(at.Head(), "%v", err)
		}
	}
	a.template.Mean, _ = strconv.ParseFloat(n.Get("mean").Str(), 64)
	gate(n.Get("mean"), judge.Gates{Mean: a.template.Mean})
	a.template.Each = n.Get("each").Int()
	gate(n.Get("each"), judge.Gates{Each: a.template.Each})
	for _, entry := range n.Get("min").Entries() {
		a.template.Min[entry.Name()] = entry.Int()
		gate(entry, judge.Gates{Min: map[string]int{entry.Name(): entry.Int()}})
	}
	return a
}

// chatStep fills in what a chat leaves out: it sends the prompt, and collects until a silence.
func chatStep(chat, prompt *tree.Node) *tree.Node {
	defaults := &tree.Node{Kind: tree.Map, At: chat.At}
	if prompt != nil {
		defaults.Put("send", prompt)
	}
	if chat.Get("collect") == nil {
		collect := &tree.Node{Kind: tree.Map, At: chat.At}
		collect.Put("idle", tree.String("2s", chat.At))
		defaults.Put("collect", collect)
	}
	return overlay(defaults, chat)
}

// fill returns the case with its texts, which it may have to chat for.
func (a *judgeAction) fill(ctx context.Context, x *execution) (c judge.Case, err error) {
	c = a.template
	var promptErr, responseErr, contextErr error
	c.Prompt, promptErr = a.prompt.Text(x.scope)
	c.Response, responseErr = a.response.Text(x.scope)
	c.Context, contextErr = a.context.Text(x.scope)
	if err := cmp.Or(promptErr, responseErr, contextErr); err != nil || a.chat == nil {
		return c, err
	}
	out, err := a.chat.run(ctx, x)
	if err == nil {
		c.Response = ref.Text(ref.Child(out.fields, "text"))
	}
	return c, err
}

func (a *judgeAction) run(ctx context.Context, x *execution) (outcome, error) {
	c, err := a.fill(ctx, x)
	out := outcome{wrote: a.chat != nil}
	if err != nil {
		return out, err
	}
	j, err := judge.Run(ctx, x.options.Plugins, c.Masked(x.session.Redactor()))
	if err != nil {
		return out, inconclusive(err)
	}
	out.annotate = func(check *result.Check) {
		// A step that is skipped must not stop those after it, so it is no error.
		if check.Judgement = j; j.Verdict == result.Skipped && check.Verdict == result.Passed {
			check.Verdict, check.Reason = j.Verdict, j.Reason
		}
	}
	switch j.Verdict {
	case result.Failed:
		return out, fmt.Errorf("%s; the reply was %.300q", j.Reason, x.mask(c.Response))
	case result.Inconclusive:
		return out, inconclusive(errors.New(j.Reason))
	case result.Skipped:
		if a.step.wants("scores") || a.step.wants("mean") {
			return out, &unjudged{result.Skipped, errors.New(j.Reason)}
		}
	}
	scores := ref.Fields{}
	for _, s := range j.Scores {
		if !s.Unchecked {
			scores[s.Dimension] = ref.Int(s.Score)
		} else if a.step.expected("scores").Get(s.Dimension) != nil {
			return out, inconclusive(fmt.Errorf("%s was not checked. %s", s.Dimension, s.Reason))
		}
	}
	out.fields = ref.Fields{"text": ref.Loose(c.Response), "mean": json.Number(strconv.FormatFloat(j.Mean, 'f', -1, 64)), "scores": scores}
	return out, nil
}

func (a *judgeAction) describe() description {
	d := description{title: "judge by the rubric " + a.template.Rubric.Name}
	if a.prompt != nil {
		d.detail = "the reply to " + a.prompt.Node.String()
	}
	return d
}
