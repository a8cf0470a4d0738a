package workspace_test

import (
	"encoding/json"
	"strings"
	"testing"

	"assay/internal/config"
	"assay/internal/sample"
	"assay/internal/secret"
	"assay/internal/workspace"
	"assay/internal/workspace/workspacetest"
)

func TestSecretsAreKeptButNeverShown(t *testing.T) {
	b := newBench(t)
	shown := got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{
		Headers: []string{"X-Api-Key: hunter2-header"}, OtherUser: []string{"Authorization: Bearer hunter2-other"},
		Params: map[string]string{"region": "eu", "password": "hunter2-param"},
	}))(t)
	is(t, shown.Saved, []string{"headers", "other_user", "token"})
	is(t, shown.Params, map[string]string{"region": "eu", "password": secret.Mask})
	if text := string(got(json.Marshal(shown))(t)); strings.Contains(text, "hunter2") || strings.Contains(text, workspacetest.Token) {
		t.Errorf("the target shows a secret: %s", text)
	}

	// A form sends back what it was shown.
	got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{BaseURL: new(b.api.URL + "/v2"), Params: shown.Params}))(t)
	is(t, got(b.Mask(b.ctx, b.project, "hunter2-param hunter2-other "+workspacetest.Token))(t), "[masked] [masked] [masked]")
	is(t, got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{Token: new(""), Headers: []string{}}))(t).Saved, []string{"other_user"})
}

func TestAnotherOriginGetsNoSecretsAndNoPermissions(t *testing.T) {
	b := newBench(t)
	before := got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{
		Writes: new("all"), Allow: []string{"DELETE"}, Exclude: []string{"POST"}, Params: map[string]string{"paymentId": "7"}, Confirm: true,
	}))(t)
	is(t, before.Confirmed, true)
	is(t, len(got(b.Session(b.ctx, b.project, workspace.Access{URL: "https://other.example.test"}))(t).Users), 0)

	after := got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{BaseURL: new("https://other.example.test")}))(t)
	is(t, after, workspace.Target{BaseURL: "https://other.example.test", Writes: "own", Exclude: []string{"POST"}})

	// A form sends back what it was shown, and the mask is no password.
	shown := got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{Params: map[string]string{"password": "hunter2"}}))(t)
	is(t, len(got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{BaseURL: &b.api.URL, Params: shown.Params}))(t).Params), 0)
}

func TestAPasswordInTheAddressBecomesASecret(t *testing.T) {
	b := newBench(t)
	shown := got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{BaseURL: new("https://me:hunter2@api.example.test/v1")}))(t)
	is(t, []any{shown.BaseURL, shown.HeaderNames}, []any{"https://api.example.test/v1", []string{"Authorization"}})
}

func TestABadTargetChangesNothing(t *testing.T) {
	b := newBench(t)
	before := got(b.Target(b.ctx, b.project))(t)
	for words, update := range map[string]workspace.TargetUpdate{
		"http:// or https://":  {BaseURL: new("ftp://example.test")},
		"writes cannot be":     {Writes: new("some")},
		"no operation matches": {Exclude: []string{"/paymnts"}},
		`matches "/prodcts"`:   {Use: []string{"/prodcts"}},
		`matches "/serch"`:     {Effects: map[string]string{"/serch": "read"}},
		`cannot be "safe"`:     {Effects: map[string]string{"POST": "safe"}},
		"Name: value":          {Headers: []string{"no colon"}},
		"PEM":                  {CACert: new("not a certificate")},
		"sha256//":             {Pin: new("AB:CD")},
		"USER:PASSWORD":        {Sign: new("digest")},
		"a variable":           {Auth: new("auth: [{name: a, token: '${HOME}'}]")},
		"from 0.01 up":         {Rate: new(-1.0)},
	} {
		_, err := b.SetTarget(b.ctx, b.project, update)
		refuses(t, err, workspace.ErrInvalid, words)
	}
	is(t, got(b.Target(b.ctx, b.project))(t), before)
}

func TestATargetKeepsItsSigningAndTrust(t *testing.T) {
	b := newBench(t)
	saved := got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{Token: new("ann:her-password"), Sign: new("digest"), Insecure: new(true)}))(t)
	is(t, []any{saved.Sign, saved.Insecure}, []any{"digest", true})
	config := got(b.Session(b.ctx, b.project, workspace.Access{}))(t)
	is(t, []any{config.Users[0].Sign, config.Trust.Insecure}, []any{"digest", true})
	is(t, got(b.Mask(b.ctx, b.project, "her-password"))(t), secret.Mask)

	moved := got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{BaseURL: new("https://127.0.0.1:1")}))(t)
	is(t, []any{moved.Sign, moved.Insecure}, []any{"", false})
}

func TestASavedPinBeatsInsecure(t *testing.T) {
	b := newBench(t)
	pin, access := "sha256//"+strings.Repeat("A", 43)+"=", workspace.Access{}
	got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{Pin: &pin}))(t)
	access.Trust.Insecure = true
	is(t, got(b.Session(b.ctx, b.project, access))(t).Trust.Pin, pin)
}

func TestTheWrongKeyLosesNoSecret(t *testing.T) {
	b := newBench(t)
	stranger := workspacetest.New(t, config.Config{Home: b.home, SecretKey: "another key, long enough"})
	_, err := stranger.Session(b.ctx, b.project, workspace.Access{})
	refuses(t, err, workspace.ErrConflict, "ASSAY_SECRET_KEY")
	refuses(t, stranger.SetParam(b.ctx, b.project, "region", "eu"), workspace.ErrConflict, "ASSAY_SECRET_KEY")
	is(t, got(b.Session(b.ctx, b.project, workspace.Access{}))(t).Users[0].Token, workspacetest.Token)

	got(stranger.SetTarget(b.ctx, b.project, workspace.TargetUpdate{Token: new("entered-again")}))(t)
	is(t, got(stranger.Session(b.ctx, b.project, workspace.Access{}))(t).Users[0].Token, "entered-again")
}

func TestAnUploadChoosesNoTargetAndItsCredentialsAreOnlyOffered(t *testing.T) {
	b := newBench(t)
	imported := got(b.Import(b.ctx, workspace.Upload{Data: []byte("curl " + b.api.URL + "/payments -H 'Authorization: Bearer recorded-secret'")}))(t)
	id := imported.Project.ID
	is(t, []any{imported.Hints.BaseURL, imported.Hints.FoundCredentials}, []any{b.api.URL, []string{"header Authorization"}})
	is(t, got(b.Target(b.ctx, id))(t), workspace.Target{Writes: "own"})
	_, err := b.StartRun(b.ctx, workspace.RunRequest{ProjectID: id})
	refuses(t, err, workspace.ErrConflict, "no address")
	is(t, b.api.Requests.Load(), 0)

	got(b.SetTarget(b.ctx, id, workspace.TargetUpdate{BaseURL: &b.api.URL, UseFound: true}))(t)
	is(t, got(b.Mask(b.ctx, id, "recorded-secret"))(t), secret.Mask)
}

func TestANewVersionKeepsTheProject(t *testing.T) {
	b := newBench(t)
	is(t, len(got(b.Catalog(b.ctx, b.project))(t).Schemes), 1)
	is(t, got(b.Import(b.ctx, workspace.Upload{ProjectID: b.project, Data: sample.Definition("")}))(t).Project.Version, 2)
	is(t, len(got(b.Catalog(b.ctx, b.project))(t).Schemes), 0)
	_, err := b.Import(b.ctx, workspace.Upload{ProjectID: b.project, Filename: "notes.txt", Data: []byte("hello")})
	refuses(t, err, workspace.ErrInvalid, "notes.txt")
	is(t, len(got(b.Versions(b.ctx, b.project))(t)), 2)
	is(t, got(b.Target(b.ctx, b.project))(t).Saved, []string{"token"})

	byURL := got(b.Import(b.ctx, workspace.Upload{URL: b.api.URL + "/openapi.json"}))(t).Project
	is(t, []string{byURL.Name, byURL.BaseURL}, []string{"Sample Payments API at " + strings.TrimPrefix(b.api.URL, "http://"), b.api.URL})
}

func TestAModelKeyStaysWithItsAddress(t *testing.T) {
	b := newBench(t)
	keyAfter := func(s workspace.ModelSettings) string {
		succeeds(t, b.SetModelSettings(b.ctx, s))
		return got(b.ModelSettings(b.ctx))(t).APIKey
	}
	is(t, keyAfter(workspace.ModelSettings{Provider: "openai", APIKey: "key"}), "key")
	is(t, keyAfter(workspace.ModelSettings{Provider: "openai", Model: "another"}), "key")
	is(t, keyAfter(workspace.ModelSettings{Provider: "openai", BaseURL: "https://other.example.test"}), "")
}

func TestTheHintNamesTheSchemeThatATokenGoesBy(t *testing.T) {
	b := newBench(t)
	imported := got(b.Import(b.ctx, workspace.Upload{Filename: "api.yaml", Data: []byte(`
openapi: 3.1.0
info: {title: Ping, version: "1"}
paths: {/ping: {get: {responses: {"200": {description: OK}}}}}
components:
  securitySchemes:
    a: {type: http, scheme: basic}
    b: {type: apiKey, in: query, name: key}
    c: {type: apiKey, in: header, name: X-Key}
`)}))(t)
	is(t, []string{imported.Hints.AuthScheme, imported.Hints.AuthName}, []string{"apiKey", "X-Key"})
}
