// Package workspace holds projects, targets, runs, defects and trends. Every
// front calls it.
package workspace

import (
	"context"
	"errors"
	"io"
	"iter"
	"log/slog"
	"time"

	"assay/internal/catalog"
	"assay/internal/config"
	"assay/internal/session"
	"assay/internal/store"
	"assay/plugin"
	"assay/result"
)

// The records that the store keeps.
type (
	Project      = store.Project
	Definition   = store.Definition
	RunInfo      = store.RunInfo
	Fault        = store.Fault
	Trends       = store.Trends
	Defect       = store.Defect
	Conversation = store.Conversation
	Message      = store.Message
	Scenario     = store.Scenario
)

// The kinds of error that are the caller's to fix. Test with [errors.Is]; the
// error's own text is fit to show.
var (
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("bad input")
	ErrConflict = errors.New("not possible in this state") // such as a run with no target
)

var errPending = errors.New("workspace: under construction")

// Options say where a workspace keeps its data.
type Options struct {
	Config  *config.Config
	Plugins *plugin.Registry
	Log     *slog.Logger
}

// Workspace is safe for concurrent use.
type Workspace struct{}

// New returns a workspace. The store opens on first use.
func New(Options) *Workspace { return &Workspace{} }

// Close releases the store.
func (w *Workspace) Close() error { return nil }

// Projects lists the projects, last used first.
func (w *Workspace) Projects(ctx context.Context) ([]Project, error) { return nil, errPending }

// Project finds a project by id or name. An empty ref is the one last used.
func (w *Workspace) Project(ctx context.Context, ref string) (Project, error) {
	return Project{}, errPending
}

// UseProject is Project, and makes it the one last used.
func (w *Workspace) UseProject(ctx context.Context, ref string) (Project, error) {
	return Project{}, errPending
}

// RenameProject gives a project another name.
func (w *Workspace) RenameProject(ctx context.Context, projectID, name string) error {
	return errPending
}

// DeleteProject removes a project with all its history.
func (w *Workspace) DeleteProject(ctx context.Context, projectID string) error { return errPending }

// Upload is a definition to import. Exactly one of Data, URL and Path is set.
type Upload struct {
	// ProjectID makes it a new version of that project's definition.
	ProjectID string
	// Name names a new project. The default is the definition's title.
	Name string
	// Data is a file or a zip. It can read no other file and fetch nothing.
	Data     []byte
	Filename string
	// URL must be one that the user typed.
	URL string
	// Path is a file on this machine. Never fill it from the network.
	Path string
	// Env is a Postman environment.
	Env []byte
}

// Imported is what an upload turned out to be.
type Imported struct {
	Project  Project
	Warnings []string
	Hints    TargetHints
}

// TargetHints are what a definition says about its target.
type TargetHints struct {
	BaseURL string `json:"base_url"`
	// AuthScheme is "bearer", "basic", "apiKey", "oauth2", "mutualTLS" or empty.
	AuthScheme string `json:"auth_scheme"`
	// AuthName is the header, query parameter or cookie of an API key.
	AuthName string `json:"auth_name,omitempty"`
	TokenURL string `json:"token_url,omitempty"`
	// FoundCredentials names the credentials that were in the file. See [TargetUpdate.UseFound].
	FoundCredentials []string `json:"found_credentials,omitempty"`
}

// Import adds a project, or a new version of a project's definition.
func (w *Workspace) Import(ctx context.Context, u Upload) (Imported, error) {
	return Imported{}, errPending
}

// Sample returns the project of the sample API, which this process serves. Its target is set.
func (w *Workspace) Sample(ctx context.Context) (Project, error) { return Project{}, errPending }

// Catalog returns a project's current definition. It is cached.
func (w *Workspace) Catalog(ctx context.Context, projectID string) (*catalog.Catalog, error) {
	return nil, errPending
}

// Versions lists a project's definitions, newest first.
func (w *Workspace) Versions(ctx context.Context, projectID string) ([]Definition, error) {
	return nil, errPending
}

// Categories lists the built-in categories and the user's.
func (w *Workspace) Categories() ([]string, error) { return nil, errPending }

// Target is where and how a project is tested. It holds no secret.
type Target struct {
	BaseURL string            `json:"base_url"`
	Writes  string            `json:"writes"`
	Params  map[string]string `json:"params"`
	Exclude []string          `json:"exclude"`
	Allow   []string          `json:"allow"`
	CACert  string            `json:"ca_cert"`
	Rate    float64           `json:"rate"`
	// Saved names the secrets that are set, by their JSON names in [TargetUpdate].
	Saved []string `json:"saved"`
	// HeaderNames are the names of the saved headers.
	HeaderNames []string `json:"header_names"`
	// Confirmed is set once the user has confirmed this address and write policy.
	Confirmed bool `json:"confirmed"`
}

// TargetUpdate changes a target. A nil field keeps its value, and an empty one
// clears it. Saved secrets are dropped when the origin changes.
type TargetUpdate struct {
	BaseURL *string           `json:"base_url,omitempty"`
	Writes  *string           `json:"writes,omitempty"`
	Params  map[string]string `json:"params,omitempty"`
	Exclude []string          `json:"exclude,omitempty"`
	Allow   []string          `json:"allow,omitempty"`
	CACert  *string           `json:"ca_cert,omitempty"` // PEM
	Rate    *float64          `json:"rate,omitempty"`

	Token      *string  `json:"token,omitempty"`
	Headers    []string `json:"headers,omitempty"`    // "Name: value"
	OtherUser  []string `json:"other_user,omitempty"` // "Name: value"
	Auth       *string  `json:"auth,omitempty"`       // the text of an auth file
	OAuth2     *OAuth2  `json:"oauth2,omitempty"`
	ClientCert *string  `json:"client_cert,omitempty"` // PEM, certificate and key
	// UseFound takes the credentials that were in the definition.
	UseFound bool `json:"use_found,omitempty"`
	// Confirm records that the user has seen the address and the plan.
	Confirm bool `json:"confirm,omitempty"`
}

// OAuth2 is a client credentials grant or, with a user name, a password grant.
type OAuth2 struct {
	TokenURL     string   `json:"token_url,omitempty"`
	ClientID     string   `json:"client_id,omitempty"`
	ClientSecret string   `json:"client_secret,omitempty"`
	Username     string   `json:"username,omitempty"`
	Password     string   `json:"password,omitempty"`
	Scopes       []string `json:"scopes,omitempty"`
}

// Target returns a project's target. BaseURL is empty until one is set.
func (w *Workspace) Target(ctx context.Context, projectID string) (Target, error) {
	return Target{}, errPending
}

// TargetHints says what the definition suggests for the target form.
func (w *Workspace) TargetHints(ctx context.Context, projectID string) (TargetHints, error) {
	return TargetHints{}, errPending
}

// SetTarget changes a project's target.
func (w *Workspace) SetTarget(ctx context.Context, projectID string, u TargetUpdate) (Target, error) {
	return Target{}, errPending
}

// SetParam gives one parameter a real value, and keeps the others.
func (w *Workspace) SetParam(ctx context.Context, projectID, name, value string) error {
	return errPending
}

// TestTarget tries the target as it would be after u, and saves nothing.
func (w *Workspace) TestTarget(ctx context.Context, projectID string, u TargetUpdate) error {
	return errPending
}

// Session is the way to a project's target, with its credentials.
func (w *Workspace) Session(ctx context.Context, projectID string) (session.Config, error) {
	return session.Config{}, errPending
}

// Mask hides a project's saved secrets in text.
func (w *Workspace) Mask(ctx context.Context, projectID, text string) (string, error) {
	return "", errPending
}

// RunRequest asks for the generated tests of a project. It cannot change the
// target, the credentials or the write policy.
type RunRequest struct {
	ProjectID  string   `json:"project_id"`
	Categories []string `json:"categories,omitempty"`
	// Only holds filters, or whole operation names.
	Only    []string      `json:"only,omitempty"`
	Seed    uint64        `json:"seed,omitempty"`
	MaxTime time.Duration `json:"max_time,omitempty"`
}

// Plan says what a run would do, and sends nothing.
func (w *Workspace) Plan(ctx context.Context, req RunRequest) (*result.Plan, error) {
	return nil, errPending
}

// Run tests a project and returns the saved result, as [Workspace.Result] does.
// It uses the queue if this process has one. Ending ctx cancels the run. watch may be nil.
func (w *Workspace) Run(ctx context.Context, req RunRequest, watch func(RunInfo)) (*result.Run, error) {
	return nil, errPending
}

// StartRun queues a run.
func (w *Workspace) StartRun(ctx context.Context, req RunRequest) (RunInfo, error) {
	return RunInfo{}, errPending
}

// Follow yields a run's line each time it changes, until the run is over.
func (w *Workspace) Follow(ctx context.Context, runID string) iter.Seq2[RunInfo, error] { return nil }

// CancelRun stops a run in any process. The run cleans up and keeps what it found.
func (w *Workspace) CancelRun(ctx context.Context, runID string) error { return errPending }

// Runs lists a project's runs, newest first. A limit of 0 is 50.
func (w *Workspace) Runs(ctx context.Context, projectID string, limit, offset int) ([]RunInfo, error) {
	return nil, errPending
}

// RunInfo returns one line of the history.
func (w *Workspace) RunInfo(ctx context.Context, runID string) (RunInfo, error) {
	return RunInfo{}, errPending
}

// Result returns a run without its checks and its findings' exchanges. An
// empty runID is the project's latest run with a result.
func (w *Workspace) Result(ctx context.Context, projectID, runID string) (*result.Run, error) {
	return nil, errPending
}

// FullResult is Result with everything.
func (w *Workspace) FullResult(ctx context.Context, projectID, runID string) (*result.Run, error) {
	return nil, errPending
}

// Finding returns a finding with its exchanges. An empty runID is the last run that showed it.
func (w *Workspace) Finding(ctx context.Context, projectID, runID, findingID string) (result.Finding, error) {
	return result.Finding{}, errPending
}

// Dismiss accepts a finding with a reason, in past and future runs. An empty reason takes that back.
func (w *Workspace) Dismiss(ctx context.Context, projectID, findingID, reason string) error {
	return errPending
}

// WriteReport writes a stored run as "json", "junit", "html" or "har".
func (w *Workspace) WriteReport(ctx context.Context, out io.Writer, projectID, runID, kind string) error {
	return errPending
}

// Comparison is what changed from one run to another.
type Comparison struct {
	Before RunInfo `json:"before"`
	After  RunInfo `json:"after"`
	// Unchecked findings are gone only because After did not pass or fail their checks.
	New       []result.Finding `json:"new"`
	Fixed     []result.Finding `json:"fixed"`
	Same      []result.Finding `json:"same"`
	Unchecked []result.Finding `json:"unchecked"`
	// Gained and Lost name the operations that only After, or only Before, reached.
	Gained []string `json:"gained"`
	Lost   []string `json:"lost"`
}

// Compare compares two runs of a project.
func (w *Workspace) Compare(ctx context.Context, projectID, beforeID, afterID string) (Comparison, error) {
	return Comparison{}, errPending
}

// Replayed is what became of a finding. Verdict is Failed (still failing), Passed (fixed) or Inconclusive.
type Replayed struct {
	Verdict result.Verdict `json:"verdict"`
	Reason  string         `json:"reason,omitempty"`
	Finding result.Finding `json:"finding"`
	RunID   string         `json:"run_id"`
}

// Replay repeats one finding, set-up included.
func (w *Workspace) Replay(ctx context.Context, projectID, findingID string) (Replayed, error) {
	return Replayed{}, errPending
}

// Filed is the outcome of filing defects.
type Filed struct {
	Created  []Defect `json:"created"`
	Existing []Defect `json:"existing"`
}

// CreateDefects files the named findings of a run, or all that are not
// accepted. An empty runID is the latest run.
func (w *Workspace) CreateDefects(ctx context.Context, projectID, runID string, findingIDs ...string) (Filed, error) {
	return Filed{}, errPending
}

// Defects lists a project's defects by number.
func (w *Workspace) Defects(ctx context.Context, projectID string) ([]Defect, error) {
	return nil, errPending
}

// CloseDefect closes a defect with a note.
func (w *Workspace) CloseDefect(ctx context.Context, projectID string, number int, note string) error {
	return errPending
}

// ReopenDefect takes a closing back.
func (w *Workspace) ReopenDefect(ctx context.Context, projectID string, number int) error {
	return errPending
}

// ExportDefects writes a project's defects as "markdown", "csv" or "json".
func (w *Workspace) ExportDefects(ctx context.Context, out io.Writer, projectID, format string) error {
	return errPending
}

// Trends says which operations fail most, and what is new, fixed or flaky.
func (w *Workspace) Trends(ctx context.Context, projectID string) (Trends, error) {
	return Trends{}, errPending
}

// Conversation returns a conversation with its messages. An empty id gives a new one, not yet saved.
func (w *Workspace) Conversation(ctx context.Context, projectID, id string) (Conversation, error) {
	return Conversation{}, errPending
}

// Conversations lists a project's conversations without their messages, newest first.
func (w *Workspace) Conversations(ctx context.Context, projectID string) ([]Conversation, error) {
	return nil, errPending
}

// SaveTurn stores c's State, and adds messages to the conversation.
func (w *Workspace) SaveTurn(ctx context.Context, c Conversation, messages ...Message) error {
	return errPending
}

// ModelSettings choose the agent's model. An empty Provider means none are saved.
type ModelSettings struct {
	Provider string `json:"provider"`
	Model    string `json:"model"`
	BaseURL  string `json:"base_url"`
	NumCtx   int    `json:"num_ctx"`
	// APIKey is for the provider alone: never show it.
	APIKey string `json:"-"`
}

// ModelSettings returns the saved settings.
func (w *Workspace) ModelSettings(ctx context.Context) (ModelSettings, error) {
	return ModelSettings{}, errPending
}

// SetModelSettings saves the settings. An empty APIKey keeps the saved one,
// unless the provider or its address changes.
func (w *Workspace) SetModelSettings(ctx context.Context, s ModelSettings) error { return errPending }

// SaveScenario adds or replaces a project's scenario.
func (w *Workspace) SaveScenario(ctx context.Context, projectID string, s Scenario) error {
	return errPending
}

// Scenario returns a scenario by name.
func (w *Workspace) Scenario(ctx context.Context, projectID, name string) (Scenario, error) {
	return Scenario{}, errPending
}

// Scenarios lists a project's scenarios by name.
func (w *Workspace) Scenarios(ctx context.Context, projectID string) ([]Scenario, error) {
	return nil, errPending
}

// DeleteScenario removes a scenario.
func (w *Workspace) DeleteScenario(ctx context.Context, projectID, name string) error {
	return errPending
}

// Filing says where a run belongs.
type Filing struct {
	// Project is an id or a name, and is made if it is new. When empty, the run
	// is filed under Title and the origin of Target.
	Project string
	Kind    result.Kind
	Title   string
	Target  string
}

// Live is what a run under way reports to.
type Live struct {
	RunID    string
	Journal  result.Journal
	Progress func(result.Progress)
}

// Record calls test and keeps its run in the history: as running meanwhile,
// and as interrupted if the process dies. test's context also ends when the
// run is cancelled. A store that cannot be written costs a warning, never the run.
func (w *Workspace) Record(ctx context.Context, f Filing, test func(context.Context, Live) (*result.Run, error)) (*result.Run, error) {
	return test(ctx, Live{Progress: func(result.Progress) {}})
}
