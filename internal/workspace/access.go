package workspace

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"math"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/config"
	"assay/internal/secret"
	"assay/internal/session"
	"assay/internal/session/auth"
	"assay/plugin"
)

// Access is an address with all it takes to call it.
type Access struct {
	// URL may be empty, and may lack the definition's base path.
	URL string
	Credentials
	// CACert is PEM.
	CACert  string
	Trust   session.Trust
	Rate    float64
	Timeout time.Duration
	// exact is set when URL is a base URL already, and gains no base path.
	exact bool
}

// Credentials say who calls an API. They hold secrets in the clear.
type Credentials struct {
	Token string `json:"token,omitempty"`
	// TokenCommand runs in a shell, so it is never stored.
	TokenCommand string `json:"-"`
	// Sign is how the users who have a token sign with it.
	Sign string `json:"sign,omitempty"`
	// Headers and OtherUser hold "Name: value" lines.
	Headers   []string `json:"headers,omitempty"`
	OtherUser []string `json:"other_user,omitempty"`
	// Users are those of an auth file.
	Users       []auth.User       `json:"users,omitempty"`
	OAuth2      *OAuth2           `json:"oauth2,omitempty"`
	Certificate *auth.Certificate `json:"certificate,omitempty"`
}

// OAuth2 is a client credentials grant or, with a user name, a password grant.
type OAuth2 struct {
	TokenURL     string   `json:"token_url,omitempty" doc:"The default is the definition's."`
	ClientID     string   `json:"client_id,omitempty"`
	ClientSecret string   `json:"client_secret,omitempty"`
	Username     string   `json:"username,omitempty"`
	Password     string   `json:"password,omitempty"`
	Scopes       []string `json:"scopes,omitempty"`
}

// OrNil is nil for a grant that says nothing.
func (o OAuth2) OrNil() *OAuth2 {
	if cmp.Or(o.TokenURL, o.ClientID, o.ClientSecret, o.Username, o.Password) == "" {
		return nil
	}
	return &o
}

// ReadAccess reads the files that settings name. lookupEnv serves the auth file's variables.
func ReadAccess(s config.Run, lookupEnv func(string) (string, bool)) (a Access, err error) {
	a = Access{URL: s.URL, Rate: s.Rate, Timeout: s.Timeout, Trust: session.Trust{Pin: s.Pin, Insecure: s.Insecure}, Credentials: Credentials{
		Token: s.Token, TokenCommand: s.TokenCommand, Sign: s.Sign, Headers: s.Headers.Lines(), OtherUser: s.OtherUser.Lines(),
	}}
	if s.Auth != "" {
		if a.Users, err = auth.ReadFile(s.Auth, lookupEnv); err != nil {
			return a, err
		}
	}
	if s.ClientCert != "" || s.ClientKey != "" {
		if a.Certificate, err = auth.ReadCertificate(s.ClientCert, s.ClientKey); err != nil {
			return a, err
		}
	}
	if s.CACert != "" {
		pem, err := os.ReadFile(s.CACert)
		if err != nil {
			return a, fmt.Errorf("--ca-cert: %w", err)
		}
		a.CACert = string(pem)
	}
	return a, nil
}

// identify reports whether the credentials say who the main user is.
func (c Credentials) identify() bool {
	return c.Token != "" || c.TokenCommand != "" || c.OAuth2 != nil || len(c.Users) > 0 ||
		slices.ContainsFunc(c.Headers, func(line string) bool { return secret.Credential(headerName(line)) })
}

// hasToken reports whether any user has a token, which could be a key to sign with.
func (c Credentials) hasToken() bool {
	return c.Token != "" || c.TokenCommand != "" || slices.ContainsFunc(c.Users, auth.User.HasToken)
}

func headerName(line string) string {
	name, _, _ := strings.Cut(line, ":")
	return strings.TrimSpace(name)
}

// withHeaders lays header lines over others, by name.
func withHeaders(under, over []string) []string {
	return append(slices.DeleteFunc(slices.Clone(under), func(line string) bool {
		return slices.ContainsFunc(over, func(other string) bool { return strings.EqualFold(headerName(line), headerName(other)) })
	}), over...)
}

func (c Credentials) users() ([]auth.User, error) {
	users := slices.Clone(c.Users)
	if len(users) == 0 && (c.OAuth2 != nil || c.Certificate != nil) {
		users = []auth.User{{}}
	}
	if o := c.OAuth2; o != nil {
		users[0].OAuth2 = &auth.OAuth2{
			TokenURL: o.TokenURL, ClientID: o.ClientID, ClientSecret: o.ClientSecret,
			Username: o.Username, Password: o.Password, Scopes: o.Scopes,
		}
	}
	if c.Certificate != nil {
		users[0].Certificate = c.Certificate
	}
	return auth.Flags{Headers: c.Headers, OtherUser: c.OtherUser, Token: c.Token, TokenCommand: c.TokenCommand, Sign: c.Sign}.AddTo(users)
}

// splitUserinfo moves a URL's user and password to a header line, so that the
// address can be shown and stored.
func splitUserinfo(address string) (bare string, header []string) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.User == nil {
		return strings.TrimSpace(address), nil
	}
	password, _ := u.User.Password()
	line := "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte(u.User.Username()+":"+password))
	u.User = nil
	return u.String(), []string{line}
}

// unmasked returns the whole address, if the shown one is that with a secret in its path masked.
func unmasked(shown, whole string) string {
	if strings.Contains(shown, secret.Mask) && strings.TrimRight(shown, "/") == strings.TrimRight(secret.MaskPath(whole), "/") {
		return whole
	}
	return shown
}

// exactAddress spells a base URL so that it gains no base path when it is read again.
func exactAddress(address string, cat *catalog.Catalog) string {
	if u, err := url.Parse(address); err == nil && u.Host != "" && u.Path == "" && cat != nil {
		if resolved, err := cat.BaseURL(address); err == nil && resolved.Path != "" {
			return address + "/."
		}
	}
	return address
}

// connect returns the way to an API. With no catalog and no URL, it has no base URL.
func (w *Workspace) connect(ctx context.Context, a Access, cat *catalog.Catalog) (c session.Config, err error) {
	c = session.Config{Rate: a.Rate, Timeout: cmp.Or(a.Timeout, w.config.Run.Timeout), Trust: a.Trust, Catalog: cat, Redactor: new(secret.Redactor)}
	const slowest = 0.01
	if a.Rate != 0 && !(a.Rate >= slowest) || math.IsInf(a.Rate, 0) {
		return c, refusef(ErrInvalid, "the rate limit must be a number of requests a second from %g up, such as 20, or 0 for no limit", slowest)
	}
	if a.Timeout < 0 {
		return c, refusef(ErrInvalid, "the timeout cannot be negative")
	}
	address, basic := splitUserinfo(a.URL)
	if strings.Contains(address, secret.Mask) {
		return c, refusef(ErrConflict, "the secret in %s was not saved: give the whole address, as with --url", address)
	}
	a.Headers = withHeaders(basic, a.Headers)
	if address, err = w.liveAddress(address); err != nil {
		return c, err
	}
	if a.exact {
		address = exactAddress(address, cat)
	}
	if cat != nil || address != "" {
		cat = cmp.Or(cat, new(catalog.Catalog))
		if c.BaseURL, err = cat.BaseURL(address); err != nil {
			return c, badInput(err)
		}
		cat.Hide(c.Redactor)
		c.Redactor.Conceal(secret.InPath(c.BaseURL.Path)...)
	}
	if c.Users, err = a.users(); err != nil {
		return c, badInput(err)
	}
	w.config.Hide(c.Redactor, headerLines(c.Users)...)
	if c.TLS, err = session.TLSConfig([]byte(a.CACert), nil, nil); err != nil {
		return c, badInput(err)
	}
	if w.plugins != nil {
		c.Driver, err = plugin.Get(ctx, w.plugins, plugin.REST)
	}
	return c, err
}
