package web_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/config"
	"assay/internal/sample"
	"assay/internal/workspace"
	"assay/internal/workspace/workspacetest"
)

// gatehouse is the sample API with a login and a token endpoint, which take any name with the password "kept-hidden".
type gatehouse struct {
	url      string
	requests atomic.Int64
}

func newGatehouse(t *testing.T) *gatehouse {
	g, mux := new(gatehouse), http.NewServeMux()
	mux.Handle("/", sample.New(workspacetest.Token))
	issue := func(w http.ResponseWriter, password string) {
		if password != "kept-hidden" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"access_token": "`+workspacetest.Token+`"}`)
	}
	mux.HandleFunc("POST /login", func(w http.ResponseWriter, r *http.Request) {
		var login map[string]string
		_ = json.NewDecoder(r.Body).Decode(&login)
		issue(w, login["password"])
	})
	mux.HandleFunc("POST /token", func(w http.ResponseWriter, r *http.Request) {
		_, secret, _ := r.BasicAuth()
		issue(w, secret)
	})
	g.url = serve(t, func(w http.ResponseWriter, r *http.Request) {
		g.requests.Add(1)
		mux.ServeHTTP(w, r)
	})
	return g
}

// serve answers on loopback until the test ends, and returns the address.
func serve(t testing.TB, handle http.HandlerFunc) string {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

// projectAt adds a project for the sample API at an address, with no credentials.
func (s *site) projectAt(address string) (id, at string) {
	imported, err := s.ws.Import(s.t.Context(), workspace.Upload{Filename: "openapi.json", Data: sample.Definition(workspacetest.Token)})
	must(s.t, err)
	_, err = s.ws.SetTarget(s.t.Context(), imported.Project.ID, workspace.TargetUpdate{BaseURL: &address, Confirm: true})
	must(s.t, err)
	return imported.Project.ID, "/ui/projects/" + imported.Project.ID
}

func TestTheTokenURLAloneIsCorrected(t *testing.T) {
	t.Parallel()
	s, api, other := newSite(t, config.Config{}), newGatehouse(t), newGatehouse(t)
	_, at := s.projectAt(api.url)
	s.get(at+"/target").press("Save target", "method=oauth2", "token_url="+api.url+"/token").is(http.StatusUnprocessableEntity, "needs a client ID")
	form := s.get(at+"/target").press("Save target", "method=oauth2", "token_url="+api.url+"/tokne", "client_id=shop", "client_secret=kept-hidden")
	form.lacks("kept-hidden").press("Test connection").is(http.StatusUnprocessableEntity, "404")
	form = form.press("Save target", "token_url="+api.url+"/token").says("Target saved")
	form.press("Test connection").says("Connected")

	elsewhere := "token_url=" + other.url + "/token"
	form.press("Test connection", elsewhere).is(http.StatusConflict, "another host or port")
	form.press("Save target", elsewhere).is(http.StatusConflict, "another host or port")
	if n := other.requests.Load(); n != 0 {
		t.Errorf("the other server got %d requests unasked", n)
	}
	form.press("Test connection", elsewhere, "on_move=drop").is(http.StatusUnprocessableEntity, "401")
	form.press("Save target", elsewhere, "on_move=carry").press("Test connection").says("Connected")
}

func TestALoginIsCorrectedForEveryUserWhoHasIt(t *testing.T) {
	t.Parallel()
	s, api := newSite(t, config.Config{}), newGatehouse(t)
	id, at := s.projectAt(api.url)
	s.get(at+"/target").press("Save target", "method=auth", "login_token=/token").is(http.StatusUnprocessableEntity, "needs its path")
	form := s.get(at+"/target").press("Save target", "method=auth", "login_path=/login", "login_token=/token", "login_user=ann", "login_password=kept-hidden",
		"user1_name=bob", "user1_username=bob", "user1_password=kept-hidden")
	form.lacks("kept-hidden").press("Test connection").is(http.StatusUnprocessableEntity, "/token")
	form.press("Save target", "login_token=access_token").press("Test connection").says("Connected")

	connection, err := s.ws.Session(t.Context(), id, workspace.Access{})
	must(t, err)
	if bob := connection.Users[1].Login; bob.Token.Name != "/access_token" || bob.Password.Username != "bob" {
		t.Errorf("the second user logs in as %s, and reads %s", bob.Password.Username, bob.Token.Name)
	}
}

func TestACorrectionKeepsWhatOnlyAnAuthFileCanSay(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	id, at := s.projectAt(newGatehouse(t).url)
	s.get(at+"/target").press("Save target", "method=auth", `auth=auth: [{name: ann, fixedHeaders: [{name: X-Key, value: k}], loginEndpointAuth: {
		endpoint: /lgoin, verb: PUT, payloadUserPwd: {username: ann, password: kept-hidden}, token: {extractFrom: body, extractSelector: /t, sendName: X-Token}}}]`).
		press("Save target", "login_path=/login").says("Target saved")
	connection, err := s.ws.Session(t.Context(), id, workspace.Access{})
	must(t, err)
	if u := connection.Users[0]; u.Login.Path != "/login" || u.Login.Verb != "PUT" || u.Login.Token.SendName != "X-Token" || len(u.FixedHeaders) != 1 {
		t.Errorf("the user is %+v, with the login %+v", u, u.Login)
	}
}

func TestAnOlderTargetFormErasesNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	_, at := s.project(workspacetest.NewAPI(t), true)
	older := s.get(at + "/target")
	s.get(at+"/target").press("Save target", "exclude=deletePayment").says("Target saved")
	older.press("Save target", "rate=5").is(http.StatusConflict, "Nothing was saved", "reload")
	s.get(at+"/target").press("Save target", "rate=5").says("Target saved", "deletePayment")
}

func TestAMendedPortAsksAboutTheCredentials(t *testing.T) {
	t.Parallel()
	s, api := newSite(t, config.Config{}), workspacetest.NewAPI(t)
	_, at := s.projectAt("http://127.0.0.1:9")
	form := s.get(at+"/target").press("Save target", "token="+workspacetest.Token, "headers=X-Tenant: acme", "params=password=hidden-value")
	mended := "base_url=" + api.URL
	form.press("Save target", mended).is(http.StatusConflict, "use them there or remove them")
	form.press("Test connection", mended).is(http.StatusConflict, "use them there or remove them")
	if n := api.Requests.Load(); n != 0 {
		t.Fatalf("%d requests were sent", n)
	}

	form.press("Save target", mended, "on_move=carry").says("Confirm the target", api.URL)
	form = s.get(at+"/target").says("password=[masked]", "Remove the saved extra headers")
	form.press("Test connection").says("Connected")
	form.press("Save target", "base_url=http://127.0.0.1:9", "on_move=drop").says("Target saved")
	s.get(at+"/target").lacks("Saved.", "Saved:", "password=").press("Save target", mended).says("Target saved")
}

func TestAnEmptyWayToLogInDoesNotPassForTheSavedOne(t *testing.T) {
	t.Parallel()
	s, api := newSite(t, config.Config{}), newGatehouse(t)
	_, at := s.projectAt(api.url)
	s.get(at+"/target").press("Save target", "method=auth").says("Target saved")
	for saved, fields := range map[string][]string{
		"token":  {"method=token", "token=" + workspacetest.Token},
		"auth":   {"method=auth", "login_path=/login", "login_token=/access_token", "login_user=main", "login_password=kept-hidden"},
		"oauth2": {"method=oauth2", "token_url=" + api.url + "/token", "client_id=shop", "client_secret=kept-hidden"},
	} {
		form := s.get(at+"/target").press("Save target", fields...).says("Target saved")
		for _, other := range []string{"token", "auth", "oauth2"} {
			if other != saved {
				form.press("Test connection", "method="+other).is(http.StatusUnprocessableEntity, "left it empty")
				form.press("Save target", "method="+other).is(http.StatusUnprocessableEntity, "left it empty")
			}
		}
		form.press("Test connection").says("Connected")
	}
	s.get(at+"/target").press("Save target", "method=none").press("Test connection").is(http.StatusUnprocessableEntity, "none were given")
}

func TestARefusedTargetNamesTheFormsOwnFields(t *testing.T) {
	t.Parallel()
	s, api := newSite(t, config.Config{}), newGatehouse(t)
	_, at := s.projectAt(api.url)
	form := s.get(at + "/target")
	form.press("Save target", "method=auth", "login_path="+api.url+"/login", "login_user=main", "login_password=kept-hidden").
		is(http.StatusUnprocessableEntity, "login path without its origin")
	form.press("Save target", "access=DELETE: admin").is(http.StatusUnprocessableEntity, "no user has a role; give one that role under Users")
}

func TestARateMustBeANumber(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	_, at := s.project(workspacetest.NewAPI(t), true)
	for _, field := range []string{"rate=Inf", "rate=-inf", "rate=NaN", "rate=1e999", "rate=1e-300", "timeout=Inf", "timeout=-1", "timeout=99999999999999"} {
		s.get(at+"/target").press("Save target", field).is(http.StatusUnprocessableEntity, "must be a number")
	}
}

func TestTheTargetsTimeOutBeatsTheServers(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{Run: config.Run{Timeout: 2 * time.Second}})
	_, at := s.projectAt(serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	form := s.get(at+"/target").press("Save target", "timeout=0.05")
	form.press("Test connection").is(http.StatusUnprocessableEntity, "within 50ms", "more time with Time-out").follow("Time-out").says("Seconds to wait")
}

func TestAStaleFilterSaysWhereItIsSet(t *testing.T) {
	t.Parallel()
	for field, name := range map[string]string{"exclude=": "Excluded operations", "allow=": "Released operations", "use=": "Usable existing data"} {
		s := newSite(t, config.Config{})
		_, at := s.projectAt("http://127.0.0.1:9")
		s.get(at+"/target").press("Save target", field+"listPayments").says("Target saved")
		s.upload(at+"/definition", map[string]string{"file": string(workspacetest.Definition(3, "Things"))}).says("Read 3")
		form := s.get(at+"/plan").is(http.StatusUnprocessableEntity, "change it with the Target tab", name+`: no operation matches "listPayments"`).follow(name)
		form.press("Save target").is(http.StatusUnprocessableEntity, name+": no operation matches")
		form.press("Save target", field)
		s.get(at + "/plan").says("What a full run would send")
	}
}

func TestADefinitionBehindCredentials(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer kept-hidden" && r.Header.Get("X-Key") != "kept-hidden" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		_, _ = w.Write(sample.Definition("x"))
	})
	form, from := s.get("/ui/new"), []string{"source=url", "url=" + address + "/openapi.json"}
	form.press("Read the definition", from...).is(http.StatusUnprocessableEntity, "401", "Extra headers")
	form.press("Read the definition", append(from, "url_headers=X-Key: kept-hidden")...).says("Read 6")
	read := form.press("Read the definition", append(from, "url_token=kept-hidden")...).says("Read 6")
	read.press("Replace the definition", from...).is(http.StatusUnprocessableEntity, "401")

	// A project's saved token serves for its own origin, and for no other.
	read.follow("Target").press("Save target", "base_url="+address, "token=kept-hidden").says("Target saved")
	read.press("Replace the definition", from...).says("Read 6")
	other := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if got := r.Header.Get("Authorization"); got != "" {
			t.Errorf("another origin got %q", got)
		}
		_, _ = w.Write(sample.Definition("x"))
	})
	read.press("Replace the definition", "source=url", "url="+other+"/openapi.json").says("Read 6")
}
