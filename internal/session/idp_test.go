package session_test

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
)

// Both passwords hold what JSON, forms and shells must escape.
const alicePassword, bobPassword = `al"ice &+pa55\word`, `b0b's=pass%word`

// loginServer offers every kind of login. GET /v1/me answers with the caller's name.
type loginServer struct {
	*http.ServeMux
	// life is how long a token lasts, if not for ever. With single, a login ends the one before.
	life   time.Duration
	single bool

	mu        sync.Mutex
	passwords map[string]string
	tokens    map[string]grant
	logins    int
}

type grant struct {
	user, csrf string
	issued     time.Time
}

func newLoginServer() *loginServer {
	s := &loginServer{ServeMux: http.NewServeMux(), passwords: map[string]string{"alice": alicePassword, "bob": bobPassword}, tokens: map[string]grant{}}
	for pattern, handler := range map[string]http.HandlerFunc{
		"POST /api/users": s.signUp, "POST /api/login": s.jsonLogin, "POST /oauth/token": s.oauth,
		"POST /login": s.formLogin, "/account/login": s.csrfLogin, "/v1/me": s.me,
		"/v1/admin/": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
	} {
		s.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			s.mu.Lock()
			defer s.mu.Unlock()
			handler(w, r)
		})
	}
	return s
}

func (s *loginServer) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.logins
}

func (s *loginServer) expireAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.tokens)
}

func (s *loginServer) issue(user, password, csrf string) (token string, ok bool) {
	if s.logins++; password == "" || s.passwords[user] != password {
		return "", false
	}
	if s.single {
		clear(s.tokens)
	}
	token = rand.Text()
	s.tokens[token] = grant{user, csrf, time.Now()}
	return token, true
}

func readAccount(r *http.Request) (account struct{ Username, Password string }) {
	_ = json.NewDecoder(r.Body).Decode(&account)
	return account
}

func (s *loginServer) signUp(_ http.ResponseWriter, r *http.Request) {
	account := readAccount(r)
	s.passwords[account.Username] = account.Password
}

func (s *loginServer) jsonLogin(w http.ResponseWriter, r *http.Request) {
	account := readAccount(r)
	token, ok := s.issue(account.Username, account.Password, "")
	if !ok {
		http.Error(w, "no account has the password "+account.Password, http.StatusUnauthorized)
		return
	}
	w.Header().Set("X-Auth-Token", token)
	_, _ = fmt.Fprintf(w, `{"data": {"token": %q}}`, token)
}

func (s *loginServer) oauth(w http.ResponseWriter, r *http.Request) {
	user, password := r.FormValue("username"), r.FormValue("password")
	if r.FormValue("grant_type") == "client_credentials" && r.FormValue("scope") == "read write" && r.FormValue("audience") != "" {
		user, password, _ = r.BasicAuth()
		password, _ = url.QueryUnescape(password)
	}
	w.Header().Set("Content-Type", "application/json")
	token, ok := s.issue(user, password, "")
	if !ok {
		w.WriteHeader(http.StatusUnauthorized)
	}
	_, _ = fmt.Fprintf(w, `{"access_token": %q, "token_type": "bearer", "expires_in": %d}`, token, s.life/time.Second)
}

func (s *loginServer) formLogin(w http.ResponseWriter, r *http.Request) {
	s.startSession(w, r, "")
}

func (s *loginServer) startSession(w http.ResponseWriter, r *http.Request, csrf string) {
	token, ok := s.issue(r.FormValue("username"), r.FormValue("password"), csrf)
	if !ok {
		http.Redirect(w, r, r.URL.Path+"?error", http.StatusFound)
		return
	}
	http.SetCookie(w, &http.Cookie{Name: "session", Value: token, Path: "/", Secure: true})
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

// csrfLogin gives one token for the form, and another once logged in.
func (s *loginServer) csrfLogin(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodGet:
		http.SetCookie(w, &http.Cookie{Name: "visitor", Value: "1"})
		_, _ = fmt.Fprintf(w, `<form><input value=%q type=hidden name="_csrf"></form>`, cmp.Or(s.tokens[cookie(r, "session")].csrf, "before+login"))
	case r.FormValue("_csrf") != "before+login" || cookie(r, "visitor") == "":
		w.WriteHeader(http.StatusForbidden)
	default:
		s.startSession(w, r, rand.Text())
	}
}

func cookie(r *http.Request, name string) string {
	c, _ := r.Cookie(name)
	return cmp.Or(c, &http.Cookie{}).Value
}

func (s *loginServer) me(w http.ResponseWriter, r *http.Request) {
	g := s.tokens[cmp.Or(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), r.URL.Query().Get("access_token"), cookie(r, "session"))]
	if g.csrf != r.Header.Get("X-CSRF-Token") || s.life > 0 && time.Since(g.issued) > s.life {
		g.user = ""
	}
	for user, password := range s.passwords {
		if name, given, _ := r.BasicAuth(); r.Header.Get("X-API-Key") == password || name == user && given == password {
			g.user = user
		}
	}
	if r.TLS != nil && len(r.TLS.PeerCertificates) > 0 {
		g.user = r.TLS.PeerCertificates[0].Subject.CommonName
	}
	if g.user == "" {
		w.WriteHeader(http.StatusUnauthorized)
	}
	_, _ = w.Write([]byte(g.user))
}
