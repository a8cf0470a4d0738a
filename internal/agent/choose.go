package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/internal/agent/router"
	"assay/internal/workspace/tools"
	"assay/plugin"
)

// Choice is a model's answer for one step: a call, or none.
type Choice struct {
	tools.Call
	// Language is the request's.
	Language string
}

// What a model may choose besides a tool.
const (
	noTool = "none"
	// whole is the argument or category of a request that names none. A model shies away from an empty text.
	whole = "all"
	// unlisted is the argument for something that the project does not have. Without it a model must name something else.
	unlisted = "unlisted"
)

const english = "English"

var languages = []string{english, "German", "Spanish", "French", "other"}

// The modes of a run.
const (
	normal   = "normal"
	except   = "except" // the argument is what to leave out
	readOnly = "read_only"
)

// answer is flat, and the same for every tool, because small models fill that in best.
type answer struct {
	Language string `json:"language"`
	Tool     string `json:"tool"`
	// Argument is one of the [values], for the parameter that [argumentOf] names.
	Argument string `json:"argument"`
	Category string `json:"category"`
	Mode     string `json:"mode"`
}

// Choose asks a model for the call that a request wants, which may be none. Of the API, the prompt holds only
// a few short names, so it is as small for a thousand operations as for fifty, and no answer of the API can steer a choice.
func Choose(ctx context.Context, m plugin.Model, request string, p router.Project, memory router.Memory) (Choice, error) {
	// A request to teach is more than the one short argument that an answer holds.
	offered := slices.DeleteFunc(tools.All(), func(t tools.Tool) bool { return t.Effect == tools.Approves || t.Name == tools.TeachRequest })
	names := []string{}
	for _, t := range offered {
		names = append(names, t.Name)
	}
	names = append(names, noTool)
	categories := slices.Concat([]string{whole, tools.Negative}, p.Categories)
	existing := valuesFor(request, p)
	var choice Choice
	_, err := plugin.Ask(ctx, m, plugin.Prompt{
		System:    instructions(offered, categories),
		Examples:  examples(),
		User:      situate(request, memory.Last.Tool, existing.all()),
		Schema:    answerSchema(names, categories, append([]string{whole, unlisted}, existing.all()...)),
		MaxTokens: 100,
	}, func(a *answer) (err error) {
		if !slices.Contains(names, a.Tool) || a.Category != "" && !slices.Contains(categories, a.Category) {
			return errors.New("it names a tool or category that is not listed")
		}
		choice.Language = cmp.Or(a.Language, english)
		choice.Call, err = a.choice(request, existing)
		return err
	})
	if err != nil {
		return Choice{}, err
	}
	return choice, nil
}

// choice checks the argument again, since not every server enforces a schema.
func (a *answer) choice(request string, existing values) (tools.Call, error) {
	tool, _ := tools.Find(a.Tool) // there is none for noTool
	if a.Argument == whole || a.Argument == unlisted && a.Tool == tools.ListAPIs {
		a.Argument = ""
	}
	switch name := argumentOf(tool); {
	case a.Tool == noTool, name != "" && a.Argument == unlisted: // which must not become everything
		return tools.Call{}, nil
	case a.Tool == tools.DraftScenario:
		return tools.NewCall(a.Tool, "rule", request), nil
	case name == "":
		return tools.NewCall(a.Tool), nil
	case a.Argument == "" || slices.Contains(existing[name], a.Argument):
		return a.call(name), nil
	case slices.Contains(existing.all(), a.Argument): // the schema allows it, but it is another tool's
		return tools.Call{}, nil
	default:
		return tools.Call{}, fmt.Errorf("the argument %.40q is not one of the names", a.Argument)
	}
}

// call gives the argument to a parameter. Only a run has a category and a mode.
func (a *answer) call(param string) tools.Call {
	call := tools.NewCall(a.Tool)
	if a.Tool != tools.RunTests {
		return call.With(param, a.Argument)
	}
	if a.Category != whole {
		call = call.With("category", a.Category)
	}
	switch a.Mode {
	case except:
		param = "exclude"
	case readOnly:
		call = call.With("read_only", "yes")
	}
	return call.With(param, a.Argument)
}

// argumentOf names the parameter of a tool that a model fills in, if there is one.
func argumentOf(t tools.Tool) string {
	for _, p := range t.Params {
		if slices.Contains(chosenParams, p.Name) {
			return p.Name
		}
	}
	return ""
}

// instructions describe the schema too, since some servers enforce it without showing it.
func instructions(offered []tools.Tool, categories []string) string {
	var b strings.Builder
	b.WriteString("You choose the tool for a request to an API tester. The request may have typos. Answer in JSON with language, tool, argument, category and mode.\nTools:\n")
	for _, t := range offered {
		fmt.Fprintf(&b, "%s: %s\n", t.Name, t.Description)
	}
	fmt.Fprintf(&b, `%s: The user says not to, asks for advice or how something works, or talks of something else.
argument: the one of the names that the request mentions, perhaps in translation. %s if it mentions none, and %s if it mentions a part of the API that is not among them.
category: %s, unless the request asks for one of %s. Logging in is authentication, and permissions are authorization.
mode: %s if the argument is to be left out, %s if nothing may be changed, else %s.`,
		noTool, whole, unlisted, whole, strings.Join(categories[1:], ", "), except, readOnly, normal)
	return b.String()
}

func situate(request, lastTool string, names []string) string {
	if lastTool != "" {
		request = fmt.Sprintf("(after %s) %s", lastTool, request)
	}
	return fmt.Sprintf("Names: %s\nRequest: %s", strings.Join(names, ", "), request)
}

func answerSchema(names, categories, arguments []string) json.RawMessage {
	return fmt.Appendf(nil, `{"type":"object","properties":{"language":%s,"tool":%s,"argument":%s,"category":%s,"mode":%s},`+
		`"required":["language","tool","argument","category","mode"],"additionalProperties":false}`,
		oneOf(languages...), oneOf(names...), oneOf(arguments...), oneOf(categories...), oneOf(normal, except, readOnly))
}

func oneOf(values ...string) []byte {
	list, _ := json.Marshal(values)
	return fmt.Appendf(nil, `{"type":"string","enum":%s}`, list)
}

func examples() []plugin.Example {
	var shown []plugin.Example
	for _, e := range []struct {
		request string
		answer
	}{
		{"was bietet die API an?", answer{"German", tools.ListAPIs, whole, whole, normal}},
		{"try bad input on the carts", answer{english, tools.RunTests, "carts", tools.Negative, normal}},
		{"what came of it last time?", answer{english, tools.GetResults, whole, whole, normal}},
		{"teste die API ohne die Rechnungen", answer{"German", tools.RunTests, "invoices", whole, except}},
		{"should I test the carts?", answer{english, noTool, whole, whole, normal}},
		{"¿por qué falla el segundo?", answer{"Spanish", tools.ExplainFailure, "2", whole, normal}},
		{"verifica los permisos", answer{"Spanish", tools.RunTests, whole, "authorization", normal}},
		{"raise tickets for the failures", answer{english, tools.CreateDefects, whole, whole, normal}},
		{"welche Bugs sind gemeldet?", answer{"German", tools.ListDefects, whole, whole, normal}},
		{"run tests on the tags", answer{english, tools.RunTests, unlisted, whole, normal}},
		{"what breaks most often?", answer{english, tools.FailureTrends, whole, whole, normal}},
		{"write a test that a cart cannot be paid twice", answer{english, tools.DraftScenario, whole, whole, normal}},
		{"revisa las facturas sin cambiar nada", answer{"Spanish", tools.RunTests, "invoices", whole, readOnly}},
	} {
		text, _ := json.Marshal(e.answer)
		shown = append(shown, plugin.Example{User: situate(e.request, "", []string{"carts", "invoices", "1", "2"}), Answer: string(text)})
	}
	return shown
}
