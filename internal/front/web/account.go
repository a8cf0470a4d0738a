package web

import (
	"cmp"
	"context"
	"strconv"

	"github.com/a-h/templ"

	"assay/internal/builtin"
	"assay/internal/front/httpapi"
	"assay/internal/workspace"
)

func (s *site) signInForm(_ context.Context, v *visit) (answer, error) {
	next := v.localPath("next", "/")
	if s.server.Admits(v.Request) {
		return answer{to: next}, nil
	}
	return answer{title: "Sign in", body: signInPage(next)}, nil
}

func (s *site) signIn(_ context.Context, v *visit) (answer, error) {
	signedIn, err := s.server.SignIn(v.w, v.Request, v.field("token"))
	if !signedIn && err == nil {
		err = invalidf("that is not this server's access token")
	}
	return answer{to: v.localPath("next", "/")}, err
}

func (s *site) signOut(_ context.Context, v *visit) (answer, error) {
	return answer{to: httpapi.SignInPath}, s.server.SignOut(v.w, v.Request)
}

func (s *site) modelForm(ctx context.Context, _ *visit) (answer, error) {
	saved, err := s.ws.ModelSettings(ctx)
	hasKey := saved.APIKey != ""
	saved.APIKey = ""
	return answer{title: "Model", body: modelPage(saved, hasKey, s.agent.Status(ctx))}, err
}

// modelStatus is fetched apart from the page, which must not wait for a model's server.
func (s *site) modelStatus(ctx context.Context, _ *visit) (answer, error) {
	m, err := s.agent.Model(ctx)
	var badge templ.Component
	if err != nil {
		badge = modelBadge("", "No model: built-in router", err.Error())
	} else if silence := builtin.PingModel(ctx, m); silence != nil {
		badge = modelBadge("failed", "Not answering: "+m.Name(), silence.Error())
	} else {
		badge = modelBadge("passed", m.Name(), "")
	}
	return answer{title: "Model", body: badge}, nil
}

func (v *visit) modelSettings() (m workspace.ModelSettings, err error) {
	if m.Provider = v.field("provider"); m.Provider == "" || m.Provider == "none" {
		return m, nil
	}
	m.Model, m.BaseURL, m.APIKey = v.field("model"), v.field("base_url"), v.field("api_key")
	if m.NumCtx, err = strconv.Atoi(cmp.Or(v.field("num_ctx"), "0")); err != nil || m.NumCtx < 0 {
		return m, invalidf("the context size must be a whole number of tokens, such as 8192")
	}
	return m, nil
}

func (s *site) saveModel(ctx context.Context, v *visit) (answer, error) {
	m, err := v.modelSettings()
	if err == nil {
		err = s.ws.SetModelSettings(ctx, m)
	}
	return answer{to: modelPath, toast: "Model settings saved."}, err
}

func (s *site) testModel(ctx context.Context, v *visit) (answer, error) {
	m, err := v.modelSettings()
	if err != nil {
		return answer{}, err
	}
	name, err := s.agent.Try(ctx, m)
	if err != nil {
		return answer{}, invalidf("%v", err)
	}
	return answer{title: "Connection test", body: notice("passed", "", "Connected: "+name+" answers.")}, nil
}
