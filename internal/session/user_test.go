package session_test

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/session"
	"assay/internal/session/auth"
)

func TestEachUserSendsTheirOwnCredentials(t *testing.T) {
	for name, test := range map[string]struct {
		flags                          auth.Flags
		main, other, anonymous, forged string
	}{
		"ordinary headers go with everyone": {
			auth.Flags{Headers: []string{"Authorization: Bearer alice-1", "X-Tenant: acme"}, OtherUser: []string{"Authorization: Bearer bob-2"}},
			"Authorization: Bearer alice-1 | X-Tenant: acme", "Authorization: Bearer bob-2 | X-Tenant: acme",
			"X-Tenant: acme", "Authorization: Bearer 0f4c9-7 | X-Tenant: acme",
		},
		"a header that the other user has too is a credential": {
			auth.Flags{Headers: []string{"X-User: alice", "X-Tenant: acme"}, OtherUser: []string{"X-User: bob"}},
			"X-User: alice | X-Tenant: acme", "X-User: bob | X-Tenant: acme", "X-Tenant: acme", "X-User: 0f4c9 | X-Tenant: acme",
		},
		"the only header is a credential": {
			auth.Flags{Headers: []string{"X-User: alice"}, OtherUser: []string{"Cookie: sid=b"}},
			"X-User: alice", "Cookie: sid=b", "", "X-User: 0f4c9",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, serve(t, echo), session.Config{Users: users(test.flags)})
			for as, expected := range map[session.As]string{
				session.Main: test.main, session.Other: test.other, session.Anonymous: test.anonymous, session.Forged: test.forged,
			} {
				want(t, as.String(), string(call(t, s, "GET /", as).Body), expected)
			}
		})
	}
}

func TestTokenGoesWhereTheSchemeSays(t *testing.T) {
	key := func(in catalog.Place, name, about string) *catalog.Scheme {
		return &catalog.Scheme{Kind: catalog.APIKey, In: in, Param: name, Description: about}
	}
	basic, bearer := &catalog.Scheme{Kind: catalog.Basic}, &catalog.Scheme{Kind: catalog.Bearer}
	base := serve(t, echo)
	for _, test := range []struct {
		token, expected string
		schemes         []*catalog.Scheme
	}{
		{"t0ken", "Authorization: Bearer t0ken", nil},
		{"Bearer t0ken", "Authorization: Bearer t0ken", []*catalog.Scheme{bearer}},
		{"Token t0ken", "Authorization: Token t0ken", nil},
		{"t0ken", "Authorization: Bearer t0ken", []*catalog.Scheme{basic, key(catalog.InQuery, "key", ""), bearer}},
		{"ann:pw", "Authorization: Basic YW5uOnB3", []*catalog.Scheme{bearer, basic}},
		{"Bearer t0ken", "X-Api-Key: t0ken", []*catalog.Scheme{key(catalog.InHeader, "X-User", ""), key(catalog.InHeader, "x-api-key", "")}},
		{"a&b", "?api_key=a%26b", []*catalog.Scheme{key(catalog.InQuery, "api_key", "")}},
		{"t0ken", "Cookie: sid=t0ken", []*catalog.Scheme{key(catalog.InCookie, "sid", "")}},
		{"t0ken", "Authorization: t0ken", []*catalog.Scheme{key(catalog.InHeader, "Authorization", "Your key.")}},
		{"t0ken", "Authorization: Token t0ken", []*catalog.Scheme{key(catalog.InHeader, "Authorization", `Put "Token" before it.`)}},
		{"t0ken", "Authorization: Bearer t0ken", []*catalog.Scheme{key(catalog.InHeader, "authorization", "A bearer credential")}},
	} {
		s := open(t, base, session.Config{Users: users(auth.Flags{Token: test.token}), Schemes: test.schemes})
		want(t, test.token, string(call(t, s, "GET /", session.Main).Body), test.expected)
	}

	inQuery := key(catalog.InQuery, "key", "")
	s := open(t, base, session.Config{Users: users(auth.Flags{Token: "t0ken"}), Schemes: []*catalog.Scheme{bearer, inQuery}})
	op := operation("GET /")
	op.Security = [][]*catalog.Scheme{{inQuery}}
	want(t, "an operation's own scheme", string(must(s.Call(t.Context(), session.Call{Op: op})).Body), "?key=t0ken")
}

func TestGeneratedValuesNeverSitInACredentialsPlace(t *testing.T) {
	s := open(t, serve(t, echo), session.Config{Users: []auth.User{{
		FixedHeaders: []auth.Header{{Name: "X-API-Key", Value: "real"}, {Name: "Cookie", Value: "sid=real"}},
		FixedQuery:   []auth.Header{{Name: "key", Value: "real"}},
	}}})
	header := catalog.Key{In: catalog.InHeader, Name: "x-api-key"}
	in := catalog.Input{Params: map[catalog.Key]any{
		header: "made-up", {In: catalog.InQuery, Name: "key"}: "made-up", {In: catalog.InQuery, Name: "q"}: "1", {In: catalog.InCookie, Name: "sid"}: "made-up",
	}}
	for as, expected := range map[session.As]string{session.Main: "X-Api-Key: real | Cookie: sid=real | ?q=1&key=real", session.Anonymous: "?q=1"} {
		want(t, as.String(), string(must(s.Call(t.Context(), session.Call{Op: operation("GET /"), Input: in, As: as})).Body), expected)
	}
	want(t, "supplies the key", s.Supplies(header), true)
	want(t, "supplies another", s.Supplies(catalog.Key{In: catalog.InQuery, Name: "q"}), false)

	written := must(s.Send(t.Context(), session.Request{URL: "?key=mine", Header: http.Header{"x-api-key": {"mine"}}}))
	want(t, "a written request's own", string(written.Body), "X-Api-Key: mine | Cookie: sid=real | ?key=mine")
}

func TestCookiesStayWithTheirUser(t *testing.T) {
	s := open(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			http.SetCookie(w, &http.Cookie{Name: "seen", Value: r.URL.Path[1:]})
		}
		_, _ = io.WriteString(w, r.Header.Get("Cookie"))
	}), session.Config{Users: []auth.User{{Name: "ann", Token: "a"}, {Token: "b"}}})
	for _, as := range []session.As{session.Main, session.Other, session.Anonymous} {
		call(t, s, "POST /"+as.String(), as)
	}
	for as, expected := range map[session.As]string{session.Main: "seen=main", "ann": "seen=main", session.Other: "seen=other", session.Anonymous: ""} {
		want(t, as.String(), string(call(t, s, "GET /", as).Body), expected)
	}
	fork := must(s.Fork(auth.User{Name: "cy", Token: "c"}))
	want(t, "a fork's jar", string(call(t, fork, "GET /", "ann").Body), "")
	want(t, "a fork's user", fork.Has("cy") && !s.Has("cy"), true)
	want(t, "requests", s.Requests(), 8)
	if _, err := s.Call(t.Context(), session.Call{Op: operation("GET /"), As: "anne"}); err == nil || !strings.Contains(err.Error(), `did you mean "ann"`) {
		t.Errorf("an unknown user: %v", err)
	}
}

func TestCredentialsStayOnTheTarget(t *testing.T) {
	elsewhere := serve(t, echo)
	target := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/api/away":
			http.Redirect(w, r, elsewhere, http.StatusFound)
		case "/api/moved":
			http.Redirect(w, r, "/api/here", http.StatusFound)
		default:
			echo(w, r)
		}
	})
	config := session.Config{Users: users(auth.Flags{Headers: []string{"X-API-Key: real", "X-Tenant: acme"}})}
	s, mine := open(t, target+"/api", config), "X-Api-Key: real | X-Tenant: acme"

	want(t, "another origin", string(must(s.Send(t.Context(), session.Request{URL: elsewhere})).Body), "")
	want(t, "a path that names a host", string(must(s.Send(t.Context(), session.Request{URL: "@" + elsewhere[len("http://"):]})).Body), mine)
	want(t, "a call's redirect", call(t, s, "GET /moved", session.Main).Status, http.StatusFound)
	want(t, "a redirect within", string(must(s.Send(t.Context(), session.Request{URL: "/moved", Follow: true})).Body), mine)
	want(t, "a redirect away", must(s.Send(t.Context(), session.Request{URL: "/away", Follow: true})).Status, http.StatusFound)

	op := operation("GET /here")
	op.Server = elsewhere + "/files"
	want(t, "an operation's own server", must(s.Call(t.Context(), session.Call{Op: op})).URL.String(), target+"/files/here")

	for path, expected := range map[string]string{"/api/moved": mine, "/api/away": ""} {
		resp, err := s.Client().Get(target + path)
		if err != nil {
			t.Fatal(err)
		}
		want(t, "fetching "+path, string(must(io.ReadAll(resp.Body))), expected)
		_ = resp.Body.Close()
	}

	handshake := func(address string) string {
		request, _, err := s.Handshake(t.Context(), session.Main, address)
		return must(request, err).URL.String() + " " + request.Header.Get("X-Api-Key")
	}
	want(t, "handshake", handshake("/chat"), "ws"+target[len("http"):]+"/api/chat real")
	want(t, "handshake elsewhere", handshake("ws"+elsewhere[len("http"):]+"/chat"), "ws"+elsewhere[len("http"):]+"/chat ")
	want(t, "prepared", must(s.Prepare(t.Context(), session.Request{URL: "/here"})).Header.Get("X-Api-Key"), "real")

	config.Confined = true
	_, err := open(t, target, config).Send(t.Context(), session.Request{URL: elsewhere})
	want(t, "confined", errors.Is(err, session.ErrScope), true)
}

func TestPasswordInTheTargetBecomesACredential(t *testing.T) {
	s := open(t, strings.Replace(serve(t, echo), "://", "://ann:pw@", 1), session.Config{})
	want(t, "main", string(call(t, s, "GET /", session.Main).Body), "Authorization: Basic YW5uOnB3")
	want(t, "anonymous", string(call(t, s, "GET /", session.Anonymous).Body), "")
	want(t, "base", strings.Contains(s.BaseURL().String(), "ann"), false)
}
