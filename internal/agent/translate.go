package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"assay/internal/agent/router"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
	"assay/plugin"
)

// naming lists the parameters whose words are names of the API.
var naming = []string{"endpoint_filter", "exclude", "finding"}

// Strangers lists the words of a call's arguments that the API lacks. Each may be a name in another language.
func Strangers(c tools.Call, index *filter.Index) (words []string) {
	for _, param := range naming {
		for word := range strings.FieldsSeq(strings.ReplaceAll(c.Arguments[param], ",", " ")) {
			ours := slices.Contains([]string{tools.This, tools.Next, "last", "critical", "high", "medium", "low"}, word)
			if _, err := index.Match(word); err != nil && !ours && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
				words = append(words, word)
			}
		}
	}
	return tools.Distinct(words)[:min(len(tools.Distinct(words)), 4)]
}

// Translate asks a model for the API's name for each of a step's [Strangers]. A word that is English, or has no such name, stays.
func Translate(ctx context.Context, m plugin.Model, step router.Step, index *filter.Index) (router.Step, error) {
	for _, word := range Strangers(step.Call, index) {
		name, err := translate(ctx, m, word, step.Text, index)
		if err != nil {
			return step, err
		}
		for _, param := range naming {
			terms := strings.Split(step.Arguments[param], ",")
			for i, term := range terms {
				terms[i] = strings.TrimSpace(strings.ReplaceAll(" "+term+" ", " "+word+" ", " "+name+" "))
			}
			step.Call = step.With(param, strings.Join(terms, ","))
		}
	}
	return step, nil
}

type translation struct {
	Language string `json:"language"`
	English  string `json:"english"`
	Name     string `json:"name"`
}

func translate(ctx context.Context, m plugin.Model, word, request string, index *filter.Index) (string, error) {
	names := few(index.Groups())
	ask := func(names []string, request, word string) string {
		return fmt.Sprintf("Names: %s\nRequest: %s\nWord: %s", strings.Join(names, ", "), request, word)
	}
	example := func(request, word string, t translation) plugin.Example {
		text, _ := json.Marshal(t)
		return plugin.Example{User: ask([]string{"carts", "invoices", "staff"}, request, word), Answer: string(text)}
	}
	t, err := plugin.Ask(ctx, m, plugin.Prompt{
		System: `Translate one word of a request. Answer in JSON with its "language", the word in "english", and the "name" among the listed ones that means the same, or "` + unlisted + `".`,
		Examples: []plugin.Example{
			example("teste die Mitarbeiter", "Mitarbeiter", translation{"German", "employees", "staff"}),
			example("test the payments", "payments", translation{english, "payments", unlisted}),
			example("todo menos las facturas", "facturas", translation{"Spanish", "invoices", "invoices"}),
			example("prüfe die Wolken", "Wolken", translation{"German", "clouds", unlisted}),
		},
		User: ask(names, request, word),
		Schema: fmt.Appendf(nil, `{"type":"object","properties":{"language":%s,"english":{"type":"string","maxLength":30},"name":%s},"required":["language","english","name"],"additionalProperties":false}`,
			oneOf(languages...), oneOf(append(names, unlisted)...)),
		MaxTokens: 60,
	}, func(*translation) error { return nil })
	if err != nil || t.Language == english {
		return word, err
	}
	// The translation finds a name that is not listed too.
	if name, strength := index.Lookup(t.English); strength >= filter.Part {
		return name, nil
	} else if slices.Contains(names, t.Name) {
		return t.Name, nil
	}
	return word, nil
}
