package web

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"assay/internal/catalog"
	"assay/internal/config"
	"assay/internal/workspace"
)

// targetView is the target form. It holds no secret: the workspace gives none out.
type targetView struct {
	workspace.TargetForm
	at    place
	hints workspace.TargetHints
	// format is that of the definition.
	format string
}

func (s *site) targetForm(ctx context.Context, v *visit) (answer, error) {
	target, targetErr := s.ws.TargetForm(ctx, v.project.ID)
	hints, hintsErr := s.ws.TargetHints(ctx, v.project.ID)
	return answer{title: targetTab, tab: targetTab, body: targetPage(targetView{target, v.at(), hints, v.project.Format})}, errors.Join(targetErr, hintsErr)
}

func (t targetView) has(secret string) bool { return slices.Contains(t.Saved, secret) }

// address is the saved one, or else the definition's, unless that is only a path.
func (t targetView) address() string {
	if t.BaseURL == "" && strings.Contains(t.hints.BaseURL, "://") {
		return t.hints.BaseURL
	}
	return t.BaseURL
}

func (t targetView) addressHelp() string {
	switch {
	case t.BaseURL != "":
		return "Saved credentials follow it to another host or port only if you say so."
	case t.address() != "":
		return "Taken from the definition, where it is often production. Check it."
	case t.format == catalog.GRPC:
		return "grpc://HOST:PORT for plain text, or grpcs://HOST:PORT for TLS."
	case t.format == catalog.GraphQL:
		return "The whole GraphQL endpoint, such as http://localhost:4000/graphql."
	case t.hints.BaseURL != "":
		return "With no path of its own, it gains the definition's: " + t.hints.BaseURL
	default:
		return "The definition's paths are appended to it."
	}
}

func (t targetView) savedText(secret string) string {
	if secret == "headers" {
		return "Saved: " + strings.Join(t.HeaderNames, ", ") + ". Type to replace them."
	}
	return "Saved. Type to replace it."
}

// method is the way of logging in that the form opens on.
func (t targetView) method() string {
	switch {
	case t.has("auth"):
		return "auth"
	case t.has("oauth2"), !t.has("token") && t.hints.TokenURL != "":
		return "oauth2"
	default:
		return "token"
	}
}

func (t targetView) tokenHelp() string {
	switch t.hints.AuthScheme {
	case "apiKey":
		return "The definition asks for an API key, which is sent as " + t.hints.AuthName + "."
	case "basic":
		return "The definition asks for basic authentication: enter user:password, or a token."
	case "":
		return "The definition names no scheme, so it is sent as a bearer token. Leave it empty for an open API."
	default:
		return "The definition asks for a bearer token."
	}
}

func (t targetView) paramLines() string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(t.Params)) {
		lines = append(lines, name+"="+t.Params[name])
	}
	return strings.Join(lines, "\n")
}

func (s *site) saveTarget(ctx context.Context, v *visit) (answer, error) {
	u, err := s.targetUpdate(ctx, v)
	if err != nil {
		return answer{}, err
	}
	saved, err := s.ws.SetTarget(ctx, v.project.ID, u)
	if err == nil && !saved.Confirmed && v.project.Version > 0 {
		return answer{to: v.at().to("plan"), toast: "Target saved."}, nil
	}
	return orAsk(answer{to: v.at().to("target"), toast: "Target saved."}, err)
}

func (s *site) testTarget(ctx context.Context, v *visit) (answer, error) {
	u, err := s.targetUpdate(ctx, v)
	if err == nil {
		err = s.ws.TestTarget(ctx, v.project.ID, u)
	}
	if errors.Is(err, workspace.ErrUnproven) {
		return answer{title: "Connection test", body: notice("inconclusive", v.at(), "Not confirmed: "+err.Error()+". Nothing is saved yet.")}, nil
	}
	return orAsk(answer{title: "Connection test", body: notice("passed", "", "Connected: a read of the API worked with these settings. Nothing is saved yet.")}, err)
}

// targetUpdate reads the form, and refuses a way to log in that would not be the one in use.
func (s *site) targetUpdate(ctx context.Context, v *visit) (workspace.TargetUpdate, error) {
	u, err := v.targetUpdate()
	if err != nil {
		return u, err
	}
	if u.Login != nil && strings.Contains(u.Login.Path, "://") && !strings.HasPrefix(u.Login.Path, "/") {
		return u, invalidf("give the login path without its origin, as in /api/login. A login on another server needs a whole auth file")
	}
	saved, err := s.ws.TargetForm(ctx, v.project.ID)
	// The workspace refuses an older form, whose method says nothing about what is saved now.
	if err != nil || u.Edition != "" && u.Edition != saved.Edition {
		return u, err
	}
	if t := (targetView{TargetForm: saved}); t.has(t.method()) && t.method() != v.field("method") && v.blankLogin() {
		return u, invalidf("you chose another way to log in, and left it empty: fill it in, or choose None to remove the saved one")
	}
	return u, nil
}

// blankLogin reports whether the chosen way to log in needs credentials, and was given none.
func (v *visit) blankLogin() bool {
	fields, needed := map[string][]string{
		"token":  {"token"},
		"auth":   {"auth", "login_path", "login_user", "login_password"},
		"oauth2": {"client_id", "client_secret", "username", "password"},
	}[v.field("method")]
	return needed && !slices.ContainsFunc(fields, func(name string) bool { return v.field(name) != "" })
}

// targetUpdate reads the form. A secret that is left empty is kept, unless it is ticked for removal.
func (v *visit) targetUpdate() (u workspace.TargetUpdate, err error) {
	u = workspace.TargetUpdate{
		BaseURL: new(v.field("base_url")), Writes: new(v.field("writes")), CACert: new(typed(v.field("ca_cert"))),
		Pin: new(v.field("pin")), Insecure: new(v.field("insecure") != ""), Edition: v.field("edition"), OnMove: v.onMove(),
		Exclude: v.lines("exclude"), Allow: v.lines("allow"), Use: v.lines("use"), Params: map[string]string{}, Members: v.users(),
	}
	if *u.BaseURL == "" {
		return u, invalidf("give the API's base URL, such as http://localhost:8080")
	}
	if u.Effects, err = config.ParseEffects(v.lines("effects")); err != nil {
		return u, invalidf("%v", err)
	}
	if u.Access, err = config.ParseAccess(v.lines("access")); err != nil {
		return u, invalidf("%v", err)
	}
	rate, err := strconv.ParseFloat(cmp.Or(v.field("rate"), "0"), 64)
	if u.Rate = &rate; err != nil {
		return u, invalidf("the rate limit must be a number of requests a second, such as 20")
	}
	timeout, err := v.duration("timeout", "time-out")
	if u.Timeout = &timeout; err != nil {
		return u, err
	}
	for i, line := range v.lines("params") {
		name, value, ok := strings.Cut(line, "=")
		if name = strings.TrimSpace(name); !ok || name == "" {
			return u, invalidf("known value %d needs the form name=value, as in accountId=42", i+1)
		}
		u.Params[name] = strings.TrimSpace(value)
	}
	changed := func(name string) bool { return v.field(name) != "" || slices.Contains(v.Form["remove"], name) }
	if changed("headers") {
		u.Headers = v.lines("headers")
	}
	if changed("client_cert") {
		u.ClientCert = new(typed(v.field("client_cert")))
	}
	v.readLogin(&u)
	return u, nil
}

// readLogin reads the fields of the chosen method alone.
func (v *visit) readLogin(u *workspace.TargetUpdate) {
	switch method := v.field("method"); {
	case method == "none":
		u.Token, u.Auth, u.OAuth2 = new(""), new(""), &workspace.OAuth2{}
	case method == "found":
		u.UseFound = true
	case method == "token":
		if u.Sign = new(v.field("sign")); v.field("token") != "" {
			u.Token = new(v.field("token"))
		}
	case method == "auth" && v.field("auth") != "":
		u.Auth, u.Members = new(typed(v.FormValue("auth"))), nil
	case method == "auth":
		u.Login = &workspace.Login{
			Path: v.field("login_path"), ContentType: v.field("login_type"), TokenPointer: v.field("login_token"),
			Username: v.field("login_user"), UsernameField: v.field("login_user_field"),
			Password: v.FormValue("login_password"), PasswordField: v.field("login_password_field"),
		}
	case method == "oauth2":
		u.Grant = &workspace.OAuth2{
			TokenURL: v.field("token_url"), ClientID: v.field("client_id"), ClientSecret: v.field("client_secret"),
			Username: v.field("username"), Password: v.FormValue("password"), Scopes: strings.Fields(v.field("scopes")),
		}
	}
}

// onMove is the user's answer about the saved credentials. Until there is one, a move is refused.
func (v *visit) onMove() workspace.OnMove {
	switch v.field("on_move") {
	case "carry":
		return workspace.CarryOnMove
	case "drop":
		return workspace.DropOnMove
	default:
		return workspace.AskOnMove
	}
}

// orAsk puts the question of what a move does with the saved credentials, if that is what stopped the form.
func orAsk(a answer, err error) (answer, error) {
	if errors.Is(err, workspace.ErrMoving) {
		return answer{status: http.StatusConflict, title: "Saved credentials", body: moving(err.Error())}, nil
	}
	return a, err
}

// saveValues takes the values that a run lacked, as pairs of the fields name and value.
func (s *site) saveValues(ctx context.Context, v *visit) (answer, error) {
	names, values, saved := v.Form["name"], v.Form["value"], 0
	for i := range min(len(names), len(values)) {
		if value := strings.TrimSpace(values[i]); value != "" {
			if err := s.ws.SetParam(ctx, v.project.ID, names[i], value); err != nil {
				return answer{}, err
			}
			saved++
		}
	}
	if saved == 0 {
		return answer{}, invalidf("enter a value that exists in the API")
	}
	return answer{title: "Saved", body: savedForNextRun("Saved for the next run.")}, nil
}

func (s *site) allow(ctx context.Context, v *visit) (answer, error) {
	err := s.ws.Allow(ctx, v.project.ID, v.field("operation"))
	return answer{title: "Released", body: savedForNextRun("Released. You will confirm it before the next run.")}, err
}
