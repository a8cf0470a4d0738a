package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"assay/internal/agent/router"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
	"assay/plugin"
)

// naming lists the parameters whose words may be names of the API.
var naming = []string{"endpoint_filter", "exclude", "finding"}

// strangers lists the first few words of a call's arguments that the API lacks. Each may be a name in another language.
func strangers(c tools.Call, index *filter.Index) []string {
	var found []string
	for _, param := range naming {
		for word := range strings.FieldsSeq(strings.ReplaceAll(c.Arguments[param], ",", " ")) {
			ours := slices.Contains([]string{tools.This, tools.Next, "last", "critical", "high", "medium", "low"}, word)
			if _, err := index.Match(word); err != nil && !ours && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
				found = tools.Distinct(found, []string{word})
			}
		}
	}
	return found[:min(len(found), 4)]
}

// Translate asks a model for the API's name for each word of a step's arguments that the API lacks. A word that is English, or has no such name, stays.
func Translate(ctx context.Context, m plugin.Model, step router.Step, p router.Project, memory router.Memory) (router.Step, error) {
	request := step.Text
	for _, word := range strangers(step.Call, p.Index) {
		name, err := translate(ctx, m, word, step.Text, p.Index)
		if err != nil {
			return step, err
		}
		whole := regexp.MustCompile(`(^|\PL)` + word + `(\PL|$)`) // the word has only letters
		replace := func(text string) string {
			return whole.ReplaceAllString(text, "${1}"+strings.ReplaceAll(name, "$", "$$")+"${2}")
		}
		for _, param := range naming {
			step.Call = step.With(param, replace(step.Arguments[param]))
		}
		request = replace(request)
	}
	// Only with the API's name in it can a request be seen to describe one operation.
	if one := readAs(step.Tool, request, p, memory).Arguments["endpoint_filter"]; request != step.Text && strings.Contains(one, " /") {
		step.Call = step.With("endpoint_filter", one)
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
