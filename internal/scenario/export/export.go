// Package export writes a finding as a scenario that fails while the fault is
// there, and passes once it is fixed.
package export

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"assay/internal/catalog"
	"assay/internal/scenario/ref"
	"assay/internal/schema"
	"assay/internal/secret"
	"assay/result"
)

type document struct {
	Name        string            `yaml:"name"`
	Description string            `yaml:"description"`
	Tags        []string          `yaml:"tags,flow"`
	Severity    result.Severity   `yaml:"severity,omitempty"`
	Vars        map[string]string `yaml:"vars,omitempty"`
	Steps       []*step           `yaml:"steps"`
}

type step struct {
	ID         string     `yaml:"id,omitempty"`
	As         string     `yaml:"as,omitempty"`
	HTTP       *yaml.Node `yaml:"http"`
	Expect     *yaml.Node `yaml:"expect,omitempty"`
	Eventually string     `yaml:"eventually,omitempty"`
	Cleanup    []*step    `yaml:"cleanup,omitempty"`

	// name becomes the id once a later step refers to this one.
	name     string
	exchange result.Exchange
	// path is the request's, with references in it.
	path string
}

// exporter writes the steps of one finding.
type exporter struct {
	run     *result.Run
	steps   []*step
	sources []source
	// tagged is set once the run's tag has been replaced.
	tagged bool
}

// Scenario returns a finding of a run as a YAML file. The run may have no
// findings of its own: it gives the target and the tag. The definition, which
// may be nil, says what can be cleaned up.
func Scenario(run *result.Run, f result.Finding, definition *catalog.Catalog) ([]byte, error) {
	switch {
	case run.Kind != result.Generated:
		return nil, fmt.Errorf("finding %s comes from a %s test, which is its regression test already", f.ID, run.Kind)
	case f.Exchange == nil || f.Want == nil:
		return nil, fmt.Errorf("finding %s needs a check that a scenario cannot express: test it again with assay replay %s", f.ID, f.ID)
	}
	e := &exporter{run: run}
	for _, exchange := range append(slices.Clone(f.Setup), *f.Exchange) {
		if err := e.add(exchange); err != nil {
			return nil, fmt.Errorf("finding %s: %w", f.ID, err)
		}
	}
	last := e.steps[len(e.steps)-1]
	for _, s := range e.steps {
		e.cleanUp(s, definition, s == last && slices.Contains(f.Want.Status, "2xx"))
		if s != last && s.exchange.Response != nil && s.exchange.Response.Status >= http.StatusBadRequest {
			s.Expect = flow(map[string]any{"status": ref.Int(s.exchange.Response.Status)})
		}
		// Only the fault at hand may fail the scenario.
		put(s.HTTP, "schema", s == last && f.Want.Conforms)
	}
	if f.Want.Rule != "" {
		put(last.HTTP, "rule", f.Want.Rule)
	}
	last.Expect = flow(e.expectation(f))
	if readsBack(f) {
		last.Eventually = "2s"
	}

	d := document{
		Name:        fmt.Sprintf("%s: %s (%s)", f.Operation, strings.ReplaceAll(f.Kind, "_", " "), f.ID),
		Description: f.Message, Tags: []string{"regression", f.Category}, Severity: f.Severity, Steps: e.steps,
	}
	if e.tagged {
		d.Vars = map[string]string{"tag": fmt.Sprintf("${unique | regex '^.{1,%d}'}", len(run.Tag))}
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(d), encoder.Close())
	return text.Bytes(), err
}

// readsBack reports whether a finding is in a read of what its set-up wrote,
// which a sound API may show only after a brief delay. Trying again must not
// hide a crash or an access fault.
func readsBack(f result.Finding) bool {
	return len(f.Setup) > 0 && f.Exchange.Request.Method == http.MethodGet && (f.Category == "workflow" || f.Category == "schema")
}

// expectation words what a right answer looks like.
func (e *exporter) expectation(f result.Finding) map[string]any {
	want, expect := f.Want, map[string]any{"status": status(f)}
	fields := map[string]any{}
	for path, value := range want.JSON {
		if value = e.value(path, value); !isScalar(value) {
			value = map[string]any{"eq": value}
		}
		fields[strings.NewReplacer("[]", "[0]", `\.`, ".").Replace(path)] = value
	}
	if len(fields) > 0 {
		expect["json"] = fields
	}
	if want.BodyLacks != "" {
		expect["text"] = map[string]any{"not": map[string]any{"contains": e.text(want.BodyLacks)}}
	}
	headers := map[string]any{}
	for name, value := range want.HeaderLacks {
		headers[name] = map[string]any{"any_of": []any{map[string]any{"exists": false}, map[string]any{"ne": e.text(value)}}}
	}
	if len(headers) > 0 {
		expect["headers"] = headers
	}
	return expect
}

// status words the status of a right answer.
func status(f result.Finding) any {
	var statuses []any
	for _, status := range f.Want.Status {
		statuses = append(statuses, word(status))
	}
	aboutAccess := f.Category == "authentication" || f.Category == "authorization"
	switch answer := f.Exchange.Response; {
	case slices.Contains(f.Want.Status, "4xx") && !aboutAccess:
		// Being turned away at the door shows nothing of what is done with the input.
		door := []any{ref.Int(http.StatusUnauthorized), ref.Int(http.StatusForbidden), ref.Int(http.StatusTooManyRequests)}
		return map[string]any{"in": statuses, "not": door}
	case len(statuses) == 1:
		return statuses[0]
	case len(statuses) > 1:
		return statuses
	case answer == nil:
		return map[string]any{"lt": ref.Int(http.StatusInternalServerError)}
	case f.Want.BodyLacks != "" && (answer.Status == http.StatusBadRequest || answer.Status == http.StatusUnprocessableEntity):
		// The fix for a leak in a refusal may be to take the input.
		return []any{"2xx", ref.Int(http.StatusBadRequest), ref.Int(http.StatusUnprocessableEntity)}
	case answer.Status < http.StatusInternalServerError:
		return fmt.Sprintf("%dxx", answer.Status/100)
	default: // the fault is in what the error says, and fixing it need not end the error
		return map[string]any{"gte": ref.Int(http.StatusOK)}
	}
}

func (s *step) id() string {
	s.ID = s.name
	return s.ID
}

// stepName makes an id of an operation's method and last word, such as post_payments.
func (e *exporter) stepName(exchange result.Exchange) string {
	base := strings.ToLower(exchange.Request.Method)
	if noun := nounOf(exchange.Operation); noun != "" {
		base += "_" + noun
	}
	name := base
	for i := 2; slices.ContainsFunc(e.steps, func(s *step) bool { return s.name == name }); i++ {
		name = fmt.Sprint(base, i)
	}
	return name
}

// nounOf returns the last literal segment of an operation's path.
func nounOf(operation string) string {
	for _, segment := range slices.Backward(strings.Split(operation, "/")[1:]) {
		if segment != "" && !strings.Contains(segment, "{") {
			return strings.Join(schema.Words(segment), "_")
		}
	}
	return ""
}

// text writes literal text, with a fresh tag for the run's and a made-up secret for a masked one.
func (e *exporter) text(text string) string {
	text = strings.ReplaceAll(ref.Escape(text), secret.Mask, "Aa1!${unique}")
	if tag := e.run.Tag; tag != "" && strings.Contains(text, tag) {
		text, e.tagged = strings.ReplaceAll(text, tag, "${tag}"), true
	}
	return text
}
