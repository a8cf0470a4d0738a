package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/internal/agent/router"
	"assay/plugin"
)

type translation struct {
	Language string `json:"language"`
	English  string `json:"english"`
}

const english = "English"

// Translate has a model put a message into English, with the project's own names, and routes that. It returns
// nothing if the message is English already. A translation is never a command, so at most it leads to an offer.
func Translate(ctx context.Context, m plugin.Model, message string, p router.Project, memory router.Memory) (string, []router.Step, error) {
	ask := func(names []string, request string) string {
		return fmt.Sprintf("Names: %s\nRequest: %s", strings.Join(names, ", "), request)
	}
	var examples []plugin.Example
	for _, e := range [][3]string{
		{"prüf mal die Mitarbeiter, aber lösch nichts", "German", "test the staff, but don't delete anything"},
		{"¿qué falló en los carritos?", "Spanish", "what failed in the carts?"},
		{"teste die Wolken", "German", "test the clouds"},
		{"tets the bills", english, "tets the bills"},
		{"lanza el escenario del pago doble", "Spanish", "run the double payment scenario"},
		{"leg für den zweiten Befund ein Ticket an", "German", "file a ticket for the second finding"},
	} {
		answer, _ := json.Marshal(translation{e[1], e[2]})
		examples = append(examples, plugin.Example{User: ask([]string{"carts", "invoices", "staff", "double payment"}, e[0]), Answer: string(answer)})
	}
	t, err := plugin.Ask(ctx, m, plugin.Prompt{
		System: `Translate a request to an API tester into English, word for word. Where it speaks of one of the listed names, use that name. ` +
			`Answer in JSON with its "language" and the "english".`,
		Examples: examples,
		User:     ask(slices.Concat(few(p.Index.Groups()), few(p.Scenarios)), message),
		Schema: json.RawMessage(`{"type":"object","properties":{"language":{"type":"string","maxLength":20},"english":{"type":"string","maxLength":1500}},` +
			`"required":["language","english"],"additionalProperties":false}`),
		MaxTokens: 40 + len(message)/2,
	}, func(t *translation) error {
		if t.Language != english && (strings.TrimSpace(t.English) == "" || len(t.English) > 3*len(message)+40) {
			return errors.New("it needs a translation, and nothing more")
		}
		return nil
	})
	if err != nil || t.Language == english {
		return "", nil, err
	}
	return t.English, router.Read(t.English, p, memory).Guess(router.Trained), nil
}

// few keeps the first names that are short. That keeps a prompt small, and leaves a definition no room for an instruction.
func few(names []string) []string {
	const most, longest = 30, 60
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return len(name) > longest || strings.ContainsAny(name, "\n<") })
	return names[:min(len(names), most)]
}
