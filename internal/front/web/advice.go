package web

import (
	"regexp"
	"strings"
	"sync"
)

// Messages are written for the command line. This file puts the page's own fields in the place of what they name.

// advicePattern finds a command, other code, a variable, or a flag with its placeholder.
var advicePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		"undo them with `assay cleanup[^`]*`, or drop the list with its --forget",
		"give one `role: [^`]*` in the --auth file", "in (its|the project's) target form, or with `assay projects target`",
		`run assay projects target( --allow '[^'\n]*')?`, `\bassay replay( [0-9a-f]{6,})?`,
		"`[^`\n]+`", `\bASSAY_LLM_[A-Z_]+\b`, `\B--param \S+=VALUE( --param \S+=VALUE)*`,
		`\B(--[a-z]+(-[a-z]+)*|-H)\b( (FILE|URL|TOKEN|CMD|N)\b| '[^'\n]*')?`,
	}, "|"))
})

// counterpart is what the page has for a flag, a variable or a command. Its page is the project's, unless it starts with a slash.
type counterpart struct{ page, name string }

var counterparts = sync.OnceValue(func() map[string]counterpart {
	return map[string]counterpart{
		"--url": {"target#base_url", "Base URL"}, "--token": {"target#credentials", "Token"}, "--auth": {"target#credentials", "Login"},
		"-H": {"target#headers", "Extra headers"}, "--other-user": {"target#users", "Users"},
		"--pin": {"target#pin", "Pinned key"}, "--insecure": {"target#insecure", "Verify no certificate"},
		"--ca-cert": {"target#ca_cert", "CA certificate"}, "--client-cert": {"target#client_cert", "Client certificate"},
		"--client-key": {"target#client_cert", "its key"}, "--sign": {"target#sign", "Request signing"},
		"--rate": {"target#rate", "Rate limit"}, "--timeout": {"target#timeout", "Time-out"},
		"--param": {"target#params", "Known values"}, "--exclude": {"target#exclude", "Excluded operations"},
		"--allow": {"target#allow", "Released operations"}, "--writes": {"target#writes", "What a run may change"},
		"--use": {"target#use", "Usable existing data"}, "--effect": {"target#effects", "Effects"},
		"--access": {"target#access", "Rules of access"}, "--teach": {"requests", "Taught requests"},
		"--max-time": {"plan#max_time", "Time limit"}, "--seed": {"plan#seed", "Seed"},
		"--only": {"plan#only", "Only these operations"}, "--category": {"plan", "Categories"},
		"--env": {"definition", "Postman environment"}, "--examples": {"definition", "Examples"},
		"--origin": {"definition", "Origin of the API"}, "--definition": {"definition", "the Definition tab"},

		"ASSAY_LLM_PROVIDER": {modelPath, "Provider"}, "ASSAY_LLM_MODEL": {modelPath, "Model name"},
		"ASSAY_LLM_BASE_URL": {modelPath, "Server address"}, "ASSAY_LLM_API_KEY": {modelPath, "API key"},
		"ASSAY_LLM_NUM_CTX": {modelPath, "Context size"},

		"undo them with":           {"runs", "clean up after that run, or delete it"},
		"give one":                 {"target#users", "give one that role under Users"},
		"in its":                   {"target", "on the Target tab"},
		"in the project's":         {"target", "on the Target tab"},
		"run assay projects":       {"target#allow", "add it to Released operations"},
		"assay replay":             {"", "Replay"},
		"`assay test":              {"scenarios", "the Scenarios tab"},
		"`assay projects target":   {"target", "the Target tab"},
		"`assay projects update":   {"definition", "the Definition tab"},
		"`assay projects versions": {"definition", "the Definition tab"},
	}
})

// commandLineOnly are the flags that messages name, and that the page has no field for.
const commandLineOnly = " --fail-on --min-reach --project --refs --token-command --upload --var --workers "

// advice sets the code in a message, and turns what it names into links to the fields that stand for it.
func advice(at place, text string) []span {
	return cut(sentence(text), advicePattern(), func(match string) span {
		words := strings.Fields(strings.TrimSuffix(match, "`"))
		for n := range min(len(words), 3) {
			if c, ok := counterparts()[strings.Join(words[:n+1], " ")]; ok {
				return c.span(at)
			}
		}
		if strings.Contains(commandLineOnly, " "+words[0]+" ") {
			return span{text: match + " (command line only)", class: "code"}
		}
		return span{text: strings.Trim(match, "`"), class: "code"}
	})
}

func (c counterpart) span(at place) span {
	switch {
	case strings.HasPrefix(c.page, "/"):
		return span{text: c.name, link: c.page}
	case c.page != "" && at != "":
		return span{text: c.name, link: at.to(c.page)}
	default:
		return span{text: c.name, class: "setting"}
	}
}

// unmarked is the text of some spans, for a place that can hold no markup.
func unmarked(spans []span) string {
	var text strings.Builder
	for _, s := range spans {
		text.WriteString(s.text)
	}
	return text.String()
}
