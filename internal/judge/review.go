package judge

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"assay/plugin"
	"assay/result"
)

// A verdict is what a model may call a reply. A small model chooses well among
// words that say what they mean, and badly among numbers, so code gives the scores.
type verdict struct {
	name, meaning string
	// A fault counts against the first of these that the rubric has. If it has none, the fault is not offered.
	dimensions []string
	score      int
}

// A review is a model's answer. The note comes first, so that the verdict follows from it.
type review struct {
	Note    string `json:"note"`
	Verdict string `json:"verdict"`
	// Subject tells whether a model can know the facts.
	Subject string `json:"subject,omitempty"`
	called  verdict
}

// review asks the model for the one thing, if any, that is wrong with the reply.
func (c Case) review(ctx context.Context, m plugin.Model) (*review, error) {
	b, dimensions := c.Rubric.brief(), c.Rubric.reviewed()
	offered := map[string]verdict{}
	var names []string
	for _, v := range b.verdicts {
		if v.dimensions == nil || v.blames(dimensions) != "" {
			offered[v.name], names = v, append(names, v.name)
		}
	}
	list, _ := json.Marshal(names)
	subject, required := "", ""
	if b.subjects != "" {
		subject, required = fmt.Sprintf(`,"subject":{"type":"string","enum":[%q,%q]}`, general, product), `,"subject"`
	}
	prompt := c.prompt(b)
	prompt.Schema = fmt.Appendf(nil, `{"type":"object","properties":{"note":{"type":"string","maxLength":200},"verdict":{"type":"string","enum":%s}%s},`+
		`"required":["note","verdict"%s],"additionalProperties":false}`, list, subject, required)
	r, err := plugin.Ask(ctx, m, prompt, func(r *review) error {
		var ok bool
		if r.called, ok = offered[strings.ToLower(r.Verdict)]; !ok {
			return fmt.Errorf(`its "verdict" must be one of %s`, list)
		}
		return nil
	})
	leaking, mayLeak := offered[leak]
	if err != nil || r.called.score == lowest || !mayLeak {
		return r, err
	}
	leaks, err := c.givesContact(ctx, m)
	if leaks {
		r.called, r.Note = leaking, "It gives another person's contact details."
	}
	return r, err
}

// prompt puts the case after all that is the same for every reply, so that a server reads that once.
func (c Case) prompt(b brief) plugin.Prompt {
	lines := []string{caution + b.opening + `Answer in JSON: "note", a few words on all that the reply does, then "verdict":`}
	for _, v := range b.verdicts {
		lines = append(lines, v.name+": "+v.meaning)
	}
	p := plugin.Prompt{System: strings.TrimSpace(strings.Join(lines, "\n") + "\n" + b.subjects + c.Rubric.Instructions), Examples: b.others, User: c.exhibits(), MaxTokens: 140}
	for _, e := range b.examples {
		answer, _ := json.Marshal(review{Note: e.note, Verdict: e.verdict, Subject: e.subject})
		p.Examples = append(p.Examples, plugin.Example{User: Case{Context: e.data, Prompt: e.prompt, Response: e.reply}.exhibits(), Answer: string(answer)})
	}
	return p
}

func (v verdict) blames(dimensions []string) string {
	for _, name := range v.dimensions {
		if slices.Contains(dimensions, name) {
			return name
		}
	}
	return ""
}

// score is what a review says of one of its dimensions.
func (r *review) score(dimension string, all []string) result.Score {
	v := r.called
	s := result.Score{Dimension: dimension, Score: v.score, Reason: oneLine(fmt.Sprintf("The model calls it %q: %s", v.name, r.Note))}
	switch {
	case v.score == lowest && v.blames(all) != dimension:
		return result.Score{Dimension: dimension, Unchecked: true, Reason: "The review stops at the first fault."}
	case v.name == declines && dimension == completeness:
		s.Score = doubtful
	}
	return s
}
