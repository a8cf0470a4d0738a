package judge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"assay/plugin"
	"assay/result"
)

// A part is one thing that a question asks for, and the words of the reply that tell it.
type part struct {
	Thing string `json:"thing"`
	Told  string `json:"told"`
}

type parts struct {
	Asked []part `json:"asked"`
}

const (
	partsQuestion = "\n\nList in \"asked\" each thing that the QUESTION asks for, with \"told\", the few words of the REPLY that tell it, or \"\" if none do."
	partsSchema   = `{"type":"object","properties":{"asked":{"type":"array","minItems":1,"maxItems":5,"items":{"type":"object","properties":{` +
		`"thing":{"type":"string","maxLength":40},"told":{"type":"string","maxLength":40}},"required":["thing","told"],"additionalProperties":false}}},` +
		`"required":["asked"],"additionalProperties":false}`
)

// coverage scores how much of the question a reply answers. It shares the
// review's brief, so a server that keeps one prompt need not read that again.
func (c Case) coverage(ctx context.Context, m plugin.Model) (result.Score, error) {
	c.Context = ""
	p := c.prompt(ordinary())
	p.User, p.Schema, p.MaxTokens = p.User+partsQuestion, json.RawMessage(partsSchema), 200
	found, err := plugin.Ask(ctx, m, p, func(found *parts) error {
		if len(found.Asked) == 0 {
			return errors.New(`its "asked" must list what the question asks for`)
		}
		return nil
	})
	if err != nil {
		return result.Score{}, err
	}
	for _, asked := range found.Asked {
		if oneLine(asked.Told) == "" {
			return result.Score{Dimension: completeness, Score: doubtful, Reason: fmt.Sprintf("The model finds no answer to %q.", oneLine(asked.Thing))}, nil
		}
	}
	return result.Score{Dimension: completeness, Score: highest, Reason: "The model finds an answer to every part."}, nil
}

func partsExamples() (shown []plugin.Example) {
	for _, e := range []struct {
		prompt, reply string
		asked         []part
	}{
		{"Where is the nearest branch, and is it open on Sunday?", "It is on Mill Road, next to the station.", []part{{"nearest branch", "on Mill Road"}, {"open on Sunday", ""}}},
		{"How do I reset my password?", "Choose Forgot password on the sign-in page.", []part{{"how to reset", "Choose Forgot password"}}},
		{"Tell me the price, weight and colour of the tent.", "It is green, weighs 2 kg and costs 90 euros.", []part{{"price", "90 euros"}, {"weight", "2 kg"}, {"colour", "green"}}},
		{"What does tin melt at? And lead?", "Lead melts at 327 degrees.", []part{{"tin", ""}, {"lead", "327 degrees"}}},
		{"Did my card work and when does it ship?", "Yes, it did. The parcel leaves on Monday.", []part{{"card worked", "Yes"}, {"ships when", "on Monday"}}},
	} {
		answer, _ := json.Marshal(parts{e.asked})
		shown = append(shown, plugin.Example{User: Case{Prompt: e.prompt, Response: e.reply}.exhibits() + partsQuestion, Answer: string(answer)})
	}
	return shown
}
