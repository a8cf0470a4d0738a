package workspace

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/secret"
	"assay/internal/session"
	"assay/internal/session/auth"
	"assay/internal/store"
	"assay/internal/suggest"
)

// TargetUpdate changes a target. A nil field keeps its value, and an empty one
// clears it. Saved secrets and permissions are dropped when the origin changes.
// Setting one of Token, Auth and OAuth2 drops the other two.
type TargetUpdate struct {
	BaseURL *string           `json:"base_url,omitempty" doc:"What the definition's paths are appended to." example:"https://staging.example.test"`
	Writes  *string           `json:"writes,omitempty" enum:"none,own,all" doc:"What a run may change."`
	Params  map[string]string `json:"params,omitempty" doc:"Real values for parameters and fields."`
	Exclude []string          `json:"exclude,omitempty" doc:"Filters for operations to leave alone."`
	Allow   []string          `json:"allow,omitempty" doc:"Filters for held operations to release."`
	CACert  *string           `json:"ca_cert,omitempty" doc:"A root to trust, as PEM."`
	Rate    *float64          `json:"rate,omitempty" minimum:"0" doc:"Requests a second; 0 is no limit."`

	Token      *string  `json:"token,omitempty" writeOnly:"true" doc:"Goes where the definition's scheme says."`
	Headers    []string `json:"headers,omitempty" writeOnly:"true" doc:"The main user's headers, each as Name: value."`
	OtherUser  []string `json:"other_user,omitempty" writeOnly:"true" doc:"A second user's headers."`
	Auth       *string  `json:"auth,omitempty" writeOnly:"true" doc:"The text of an auth file."`
	OAuth2     *OAuth2  `json:"oauth2,omitempty" writeOnly:"true"`
	ClientCert *string  `json:"client_cert,omitempty" writeOnly:"true" doc:"A certificate and its key, as PEM."`
	// Users are those of an auth file that was read on this machine.
	Users    []auth.User `json:"-"`
	UseFound bool        `json:"use_found,omitempty" doc:"Take the credentials that were in the uploaded file."`
	Confirm  bool        `json:"confirm,omitempty" doc:"Record that the user has seen the address and the plan."`
}

// SetTarget changes a project's target.
func (w *Workspace) SetTarget(ctx context.Context, projectID string, u TargetUpdate) (Target, error) {
	return w.changeTarget(ctx, projectID, func(target) TargetUpdate { return u })
}

// SetParam gives one parameter a real value, and keeps the others.
func (w *Workspace) SetParam(ctx context.Context, projectID, name, value string) error {
	_, err := w.changeTarget(ctx, projectID, func(t target) TargetUpdate {
		return TargetUpdate{Params: overlay(overlay(t.Params, t.secrets.Params), map[string]string{name: value})}
	})
	return err
}

// Allow releases one more operation that the write policy holds back.
func (w *Workspace) Allow(ctx context.Context, projectID, operation string) error {
	_, err := w.changeTarget(ctx, projectID, func(t target) TargetUpdate {
		return TargetUpdate{Allow: union(t.Allow, []string{operation})}
	})
	return err
}

func (w *Workspace) changeTarget(ctx context.Context, projectID string, update func(target) TargetUpdate) (Target, error) {
	db, p, err := w.open(ctx, projectID)
	if err != nil {
		return Target{}, err
	}
	e, err := w.editor(ctx, p.ID)
	if err != nil {
		return Target{}, err
	}
	err = db.UpdateTarget(ctx, p.ID, func(stored *store.Target) (err error) {
		if e.target, err = decodeTarget(*stored); err != nil {
			return err
		}
		if err := e.apply(ctx, update(e.target)); err != nil {
			return err
		}
		return e.encode(stored)
	})
	if err != nil {
		return Target{}, err
	}
	return w.Target(ctx, p.ID)
}

// TestTarget tries the target as it would be after u, and saves nothing.
func (w *Workspace) TestTarget(ctx context.Context, projectID string, u TargetUpdate) error {
	p, err := w.Project(ctx, projectID)
	if err != nil {
		return err
	}
	d, err := w.definition(ctx, p.ID)
	if err != nil {
		return err
	}
	e, err := w.editor(ctx, p.ID)
	if err != nil {
		return err
	}
	if e.target, err = w.target(ctx, p.ID); err != nil {
		return err
	}
	if err := e.apply(ctx, u); err != nil {
		return err
	}
	if e.BaseURL == "" {
		return errNoTarget()
	}
	j, err := w.newJob(ctx, Test{Access: Access{Timeout: w.config.Run.Timeout}}, d, e.target)
	if err != nil {
		return err
	}
	if err := engine.Probe(ctx, j.options); err != nil {
		return userError{ErrUnreachable, err}
	}
	return nil
}

// editor applies an update to a target, and refuses one that no run could use.
type editor struct {
	target
	w     *Workspace
	cat   *catalog.Catalog // nil if the project has no definition
	found []catalog.Credential
}

func (w *Workspace) editor(ctx context.Context, projectID string) (*editor, error) {
	cat, err := w.catalogIfAny(ctx, projectID)
	return &editor{w: w, cat: cat, found: w.foundIn(projectID)}, err
}

func (e *editor) apply(ctx context.Context, u TargetUpdate) error {
	before := e.target
	if u.BaseURL != nil {
		if err := e.move(*u.BaseURL); err != nil {
			return badInput(err)
		}
	}
	if err := cmp.Or(e.setSettings(u), e.setLogin(u), e.setHeaders(u)); err != nil {
		return badInput(err)
	}
	if e.locked && len(e.secrets.names()) == 0 && u.Token == nil {
		return refusef(ErrConflict, "%w", store.ErrWrongKey) // saving now would lose them
	}
	e.locked = false
	widened := e.BaseURL != before.BaseURL || cmp.Or(e.Writes, "own") != cmp.Or(before.Writes, "own") || !slices.Equal(e.Allow, before.Allow)
	e.Confirmed = e.BaseURL != "" && (u.Confirm || e.Confirmed && !widened)

	connection, err := e.w.Connect(ctx, Access{URL: cmp.Or(e.BaseURL, "http://localhost"), Credentials: e.secrets.Credentials, CACert: e.CACert, Rate: e.Rate}, e.cat)
	if err != nil {
		return err
	}
	s, err := session.New(connection)
	if err == nil {
		s.Close()
	}
	return badInput(err)
}

// move changes the address.
func (e *editor) move(typed string) error {
	address, basic := splitUserinfo(typed)
	if address != "" && address != sampleAddress {
		resolved, err := new(catalog.Catalog).BaseURL(address)
		if err != nil {
			return err
		}
		if !strings.Contains(address, "://") {
			address = resolved.Scheme + "://" + address
		}
	}
	address = e.w.storedAddress(address)
	if e.BaseURL != "" && originOf(address) != originOf(e.BaseURL) {
		e.secrets, e.locked, e.Allow = targetSecrets{}, false, nil
		if e.Writes == "all" {
			e.Writes = ""
		}
	}
	e.BaseURL, e.secrets.Headers = address, withHeaders(e.secrets.Headers, basic)
	return nil
}

func set[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// setLines replaces a list, if one is given, with its lines that are not blank.
func setLines(field *[]string, given []string) {
	if given == nil {
		return
	}
	*field = nil
	for _, line := range given {
		if line = strings.TrimSpace(line); line != "" {
			*field = append(*field, line)
		}
	}
}

func (e *editor) setSettings(u TargetUpdate) error {
	set(&e.Writes, u.Writes)
	set(&e.CACert, u.CACert)
	set(&e.Rate, u.Rate)
	setLines(&e.Exclude, u.Exclude)
	setLines(&e.Allow, u.Allow)
	if u.Params != nil {
		params := maps.Clone(u.Params)
		for name, hidden := range e.secrets.Params {
			if params[name] == secret.Mask { // as it was shown
				params[name] = hidden
			}
		}
		e.Params, e.secrets.Params = splitParams(params)
	}
	if policies := []string{"none", "own", "all"}; e.Writes != "" && !slices.Contains(policies, e.Writes) {
		return refusef(ErrInvalid, "writes cannot be %q; %s", e.Writes, suggest.Hint(e.Writes, policies))
	}
	if e.cat == nil {
		return nil
	}
	_, err := e.cat.Filter(slices.Concat(u.Exclude, u.Allow)...)
	return err
}

// setLogin changes the way that the main user gets in.
func (e *editor) setLogin(u TargetUpdate) (err error) {
	given := Credentials{Users: u.Users}
	if set(&given.Token, u.Token); u.OAuth2 != nil {
		given.OAuth2 = u.OAuth2.OrNil()
	}
	given.Token = strings.TrimSpace(given.Token)
	if u.Auth != nil && strings.TrimSpace(*u.Auth) != "" {
		if given.Users, err = auth.Parse("auth file", []byte(*u.Auth)); err != nil {
			return err
		}
	}
	if given.OAuth2 != nil && e.cat != nil {
		// It is fixed now, so that no later definition can send the secret elsewhere.
		given.OAuth2.TokenURL = cmp.Or(given.OAuth2.TokenURL, e.w.hints("", e.cat).TokenURL)
	}
	c, replaces := &e.secrets.Credentials, given.identify()
	if replaces || u.Token != nil {
		c.Token = given.Token
	}
	if replaces || u.Auth != nil {
		c.Users = given.Users
	}
	if replaces || u.OAuth2 != nil {
		c.OAuth2 = given.OAuth2
	}
	if u.ClientCert != nil {
		if c.Certificate = nil; strings.TrimSpace(*u.ClientCert) != "" {
			c.Certificate = &auth.Certificate{Cert: *u.ClientCert}
			_, err = c.Certificate.Load()
		}
	}
	return err
}

func (e *editor) setHeaders(u TargetUpdate) error {
	c := &e.secrets.Credentials
	setLines(&c.Headers, u.Headers)
	setLines(&c.OtherUser, u.OtherUser)
	if !u.UseFound {
		return nil
	}
	if len(e.found) == 0 {
		return refusef(ErrInvalid, "no credentials from the file are at hand, as they are never stored: upload it again, or type them in")
	}
	c.adopt(e.found)
	return nil
}
