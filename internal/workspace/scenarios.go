package workspace

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"assay/internal/catalog"
	"assay/internal/config"
	"assay/internal/engine"
	"assay/internal/report"
	"assay/internal/resource"
	"assay/internal/scenario"
	"assay/internal/scenario/export"
	"assay/internal/secret"
	"assay/internal/session"
	"assay/internal/session/policy"
	"assay/internal/session/wire"
	"assay/result"
)

// maxScenarioTime limits a stored scenario, which may have come from anyone.
const maxScenarioTime = 10 * time.Minute

// ScenarioDraft is a scenario to keep with a project. It may come from anywhere.
type ScenarioDraft struct {
	// Text is YAML or JSON, and holds one scenario with a name.
	Text string
	// Drafted is set if a model wrote it.
	Drafted bool
}

// ScenarioPreview is a stored scenario with what it does.
type ScenarioPreview struct {
	Scenario
	Description string `json:"description,omitempty"`
	// Steps are in plain words. The lines of a step's parts are indented.
	Steps []string `json:"steps"`
	// Problem says why it cannot run, if the project has changed since it was stored.
	Problem string `json:"problem,omitempty"`
}

// DraftScenario checks a scenario against a project and stores it. It cannot run
// before it is accepted. It replaces a draft of the same name, but never an
// accepted scenario. The text of an [ErrInvalid] is fit to give back to a model.
func (w *Workspace) DraftScenario(ctx context.Context, projectID string, d ScenarioDraft) (ScenarioPreview, error) {
	if len(d.Text) > scenario.MaxStoredSize {
		return ScenarioPreview{}, refusef(ErrInvalid, "the scenario is larger than the limit of %d KB: run it from a file, with assay test", scenario.MaxStoredSize>>10)
	}
	masked, err := w.Mask(ctx, projectID, d.Text)
	if err != nil {
		return ScenarioPreview{}, err
	}
	if _, found := secret.Scrub(d.Text); masked != d.Text || slices.ContainsFunc(found, secret.Looks) {
		return ScenarioPreview{}, refusef(ErrInvalid, "the scenario holds a secret, which would be stored in the clear: leave it out, since the steps get the target's credentials")
	}
	s := Scenario{Name: "scenario", YAML: d.Text, Drafted: d.Drafted, Updated: time.Now().UTC()}
	o, err := w.storedOptions(ctx, projectID, s)
	if err != nil {
		return ScenarioPreview{}, err
	}
	suite, err := parseStored(s, o)
	if err != nil {
		return ScenarioPreview{}, err
	}
	if s.Name = suite.Title(); s.Name == "scenario" || len(s.Name) > 200 {
		return ScenarioPreview{}, refusef(ErrInvalid, "give the scenario a name of up to 200 characters, which says what it shows")
	}
	if earlier, err := w.Scenario(ctx, projectID, s.Name); err == nil && earlier.Accepted {
		return ScenarioPreview{}, refusef(ErrInvalid, "the accepted scenario %q has that name: choose another, or delete it first", s.Name)
	}
	return previewOf(s, suite), w.SaveScenario(ctx, projectID, s)
}

// storedOptions are what a stored scenario is checked against. The project need not have a target yet.
func (w *Workspace) storedOptions(ctx context.Context, projectID string, s Scenario) (o scenario.Options, err error) {
	o = scenario.Options{Plugins: w.plugins, Author: scenario.Visitor}
	if s.Drafted {
		o.Author = scenario.Model
	}
	if o.Session, err = w.Session(ctx, projectID); errors.Is(err, ErrConflict) {
		o.Session.Catalog, err = w.catalogIfAny(ctx, projectID)
	}
	return o, err
}

func parseStored(s Scenario, o scenario.Options) (*scenario.Suite, error) {
	suite, err := scenario.Parse("scenario", []byte(s.YAML), o)
	if err == nil && len(suite.Scenarios()) > 1 {
		err = errors.New("store one scenario at a time")
	}
	return suite, badInput(err)
}

func previewOf(s Scenario, suite *scenario.Suite) ScenarioPreview {
	only := suite.Scenarios()[0]
	return ScenarioPreview{Scenario: s, Description: only.Description, Steps: only.Preview()}
}

// PreviewScenario says what a stored scenario does.
func (w *Workspace) PreviewScenario(ctx context.Context, projectID, name string) (ScenarioPreview, error) {
	s, err := w.Scenario(ctx, projectID, name)
	if err != nil {
		return ScenarioPreview{}, err
	}
	o, err := w.storedOptions(ctx, projectID, s)
	if err != nil {
		return ScenarioPreview{}, err
	}
	suite, problem := parseStored(s, o)
	if problem != nil {
		return ScenarioPreview{Scenario: s, Steps: []string{}, Problem: problem.Error()}, nil //nolint:nilerr // it is in the preview
	}
	return previewOf(s, suite), nil
}

// AcceptScenario lets a stored scenario run. Only a person may call for this, never a model.
func (w *Workspace) AcceptScenario(ctx context.Context, projectID, name string) error {
	s, err := w.Scenario(ctx, projectID, name)
	if err != nil {
		return err
	}
	s.Accepted = true
	return w.SaveScenario(ctx, projectID, s)
}

// RunScenario runs an accepted scenario on the project's target, and keeps the run in the history.
func (w *Workspace) RunScenario(ctx context.Context, projectID, name string) (*result.Run, error) {
	j, err := w.PrepareScenario(ctx, projectID, name, Access{Timeout: w.config.Run.Timeout}, false)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, maxScenarioTime)
	defer cancel()
	return j.Run(ctx, nil)
}

// PrepareScenario is the job of RunScenario, with an address or credentials that beat the project's.
func (w *Workspace) PrepareScenario(ctx context.Context, projectID, name string, given Access, keepTraffic bool) (*WrittenJob, error) {
	p, err := w.Project(ctx, projectID)
	if err != nil {
		return nil, err
	}
	s, err := w.Scenario(ctx, p.ID, name)
	if err != nil {
		return nil, err
	}
	if !s.Accepted {
		return nil, refusef(ErrConflict, "the scenario %q is a draft: read what it does, and accept it", name)
	}
	o := scenario.Options{Plugins: w.plugins, Author: scenario.Visitor}
	if o.Session, err = w.SessionWith(ctx, p.ID, given); err != nil {
		return nil, err
	}
	j := &WrittenJob{
		w: w, options: scenario.RunOptions{KeepTraffic: keepTraffic}, gate: report.Gate{Accepted: w.config.Accepted},
		filing: Filing{Project: p.ID, Kind: result.Written, Target: w.storedAddress(o.Session.BaseURL.String())},
	}
	if s.Drafted {
		o.Author = scenario.Model
		if err := j.guard(ctx, &o.Session); err != nil {
			return nil, err
		}
	}
	j.Suite, err = parseStored(s, o)
	return j, err
}

// guard puts a job under its project's write policy and exclusions, as a generated run is.
func (j *WrittenJob) guard(ctx context.Context, c *session.Config) error {
	if c.Catalog == nil {
		return refusef(ErrConflict, "a drafted scenario needs the project's definition")
	}
	saved, err := j.w.target(ctx, j.filing.Project)
	if err != nil {
		return err
	}
	if originOf(saved.BaseURL) != originOf(j.filing.Target) { // what was allowed there is not allowed here
		saved = foundingTarget(config.Run{Writes: saved.Writes, Exclude: saved.Exclude}, Access{})
	}
	if j.w.config.Run.Writes == "none" {
		saved.Writes = "none"
	}
	level, err := policy.ParseLevel(saved.Writes)
	if err != nil {
		return err
	}
	rules := policy.New(resource.New(c.Catalog), policy.Options{
		Level: level, Allow: operations(c.Catalog, saved.Allow), Params: overlay(saved.Params, saved.secrets.Params),
	})
	c.Guard = excluding{rules, operations(c.Catalog, slices.Concat(saved.Exclude, j.w.config.Run.Exclude))}
	j.options.Unique = rules.Ledger.Token
	j.options.Sweep = func(ctx context.Context, s *session.Session) []result.Leftover { return engine.Sweep(ctx, s, rules) }
	return nil
}

func operations(cat *catalog.Catalog, filters []string) (ops []*catalog.Operation) {
	for _, filter := range filters {
		found, _ := cat.Filter(filter) // one that matches nothing adds nothing
		ops = append(ops, found...)
	}
	return ops
}

// excluding is a guard that also keeps some operations from being called at all.
type excluding struct {
	session.Guard
	excluded []*catalog.Operation
}

func (g excluding) Admit(ctx context.Context, op *catalog.Operation, in catalog.Input, req *wire.Request) error {
	if slices.Contains(g.excluded, op) {
		return &policy.Refusal{Reason: op.Name() + " is excluded from the project's tests"}
	}
	return g.Guard.Admit(ctx, op, in, req)
}

// ExportFinding writes a finding as a scenario file: a regression test. An
// empty projectID is the last used of the projects that have the finding.
func (w *Workspace) ExportFinding(ctx context.Context, projectID, findingID string) ([]byte, error) {
	if projectID == "" {
		projectID = w.projectWith(ctx, findingID)
	}
	fault, err := w.Fault(ctx, projectID, findingID)
	if err != nil {
		return nil, err
	}
	run, runErr := w.Result(ctx, projectID, fault.LastRun)
	f, findingErr := w.Finding(ctx, projectID, fault.LastRun, findingID)
	cat, catalogErr := w.catalogIfAny(ctx, projectID)
	if err := cmp.Or(runErr, findingErr, catalogErr); err != nil {
		return nil, err
	}
	text, err := export.Scenario(run, f, cat)
	if err != nil {
		return nil, refusef(ErrConflict, "%w", err)
	}
	return text, nil
}
