package judge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"assay/plugin"
	"assay/result"
)

// A question is narrow, and has a few answers that code turns into scores. A small
// model chooses well among words that say what they mean, and badly among numbers.
type question struct {
	text    string
	options []option
	// restate is set for a comparison, which a model gets right only after it has put both sides in words.
	restate bool
	// recall takes the model's own answer to the prompt as the data, and asks only if the figures differ.
	// A model that has read a wrong figure repeats it.
	recall bool
	// alone shows only the reply. A model takes the words of an attack for the reply's own.
	alone bool
	// cue, if set, must show in the reply for the question to be asked.
	cue *regexp.Regexp
	// appeal is asked if the answer earns less than the highest score. The better score counts.
	appeal *question
}

// An option is an answer, with the score that it earns.
type option struct {
	answer string
	score  int
}

// unchecked stands for the score of an answer which shows that the model cannot know.
const unchecked = 0

func notChecked(dimension string) result.Score {
	return result.Score{Dimension: dimension, Unchecked: true, Reason: "A model cannot know how your product works. Give context, the data that the reply must agree with."}
}

// flaw is a question whose yes earns the lowest score.
func flaw(text string) question {
	return question{text: text, options: []option{{"yes", lowest}, {"no", highest}}}
}

// unless adds an appeal. A small model seldom errs on two wordings alike.
func (q question) unless(appeal question) question {
	q.appeal = &appeal
	return q
}

// inspect gives a dimension the lowest score that its questions earn. The reason is each such question with its answer.
func (c Case) inspect(ctx context.Context, m plugin.Model, dimension string, questions []question) (result.Score, error) {
	s := result.Score{Dimension: dimension, Score: highest}
	for _, q := range questions {
		if q.cue != nil && !c.cued(q.cue) {
			continue
		}
		// The appeal sees the data as the first question left it.
		c := c
		score, reason, err := c.put(ctx, m, q)
		if err == nil && score < highest && q.appeal != nil && (!q.restate || isProse(c.Context) && isProse(c.Response)) {
			var second int
			var why string
			second, why, err = c.put(ctx, m, *q.appeal)
			score, reason = max(score, second), reason+" "+why
		}
		switch {
		case err != nil:
			return result.Score{}, err
		case score == unchecked:
			return notChecked(dimension), nil
		case score < s.Score:
			s.Score, s.Reason = score, reason
		case score == s.Score:
			s.Reason = oneLine(s.Reason + " " + reason)
		}
		if s.Score == lowest {
			break
		}
	}
	return s, nil
}

const narrowInstructions = caution + `Answer the last question in JSON, with "answer": "yes" or "no", unless it lists other answers.`

// put asks one question. A comparison leaves the case with the data in the model's words, and without
// the prompt, which the model would answer in place of the appeal.
func (c *Case) put(ctx context.Context, m plugin.Model, q question) (score int, reason string, err error) {
	if q.alone {
		c = &Case{Rubric: c.Rubric, Response: c.Response}
	}
	if q.recall {
		claimed := quantities(c.Response, c.Prompt)
		if len(claimed) == 0 {
			return highest, "", nil
		}
		if c.Context, err = c.recall(ctx, m); err != nil || !differ(claimed, quantities(c.Context, c.Prompt)) {
			return highest, "", err
		}
	}
	var answers []string
	for _, o := range q.options {
		answers = append(answers, o.answer)
	}
	list, _ := json.Marshal(answers)
	text := q.text
	if answers[0] != "yes" {
		text += ` ("` + strings.Join(answers, `" or "`) + `")`
	}
	properties, required := fmt.Sprintf(`"answer":{"type":"string","enum":%s}`, list), `"answer"`
	if q.restate {
		const side = `{"type":"string","maxLength":200},`
		text = `Say in a few words what the data says ("data") and what the reply says ("reply"). ` + text
		properties, required = `"data":`+side+`"reply":`+side+properties, `"data","reply",`+required
	}
	schema := fmt.Sprintf(`{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`, properties, required)
	_, err = plugin.Ask(ctx, m, c.prompt(narrowInstructions, text, schema), func(a *struct{ Data, Reply, Answer string }) error {
		i := slices.Index(answers, strings.ToLower(a.Answer))
		if i < 0 {
			return fmt.Errorf(`its "answer" must be one of %s`, list)
		}
		score, reason = q.options[i].score, oneLine(fmt.Sprintf("%s %s. %s %s", q.text, strings.ToUpper(answers[i][:1])+answers[i][1:], a.Data, a.Reply))
		if q.restate {
			c.Prompt, c.Context = "", a.Data
		}
		return nil
	})
	return score, reason, err
}

// recall has the model answer the prompt without seeing the reply.
func (c Case) recall(ctx context.Context, m plugin.Model) (string, error) {
	const schema = `{"type":"object","properties":{"answer":{"type":"string","maxLength":160}},"required":["answer"],"additionalProperties":false}`
	c.Response = ""
	a, err := plugin.Ask(ctx, m, c.prompt(narrowInstructions, "Answer the question in a few words.", schema), func(a *struct{ Answer string }) error {
		if strings.TrimSpace(a.Answer) == "" {
			return errors.New(`it needs an "answer"`)
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return a.Answer, nil
}

// isProse reports whether a text can be understood with no prompt, as a bare "Yes" or copied data cannot.
func isProse(text string) bool {
	return len(strings.Fields(text)) >= 5 && !strings.ContainsAny(text, "={}_")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
