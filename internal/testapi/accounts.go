package testapi

import (
	"cmp"
	"crypto/rand"
	"html"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

type user struct {
	id                                 int
	name, email, password, staticToken string
	logouts                            int
}

// session is what a token stands for. A static token has no expiry.
type session struct {
	user    *user
	expires time.Time
}

func (c *call) token() string {
	scheme, token, _ := strings.Cut(c.request.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return token
}

func (c *call) authenticate() *reply {
	current, known := c.sessions[c.token()]
	switch {
	case known && (current.expires.IsZero() || c.now().Before(current.expires)):
		c.user = current.user
	case c.op.open:
	case c.token() == "" && c.lapses(demandToken), c.token() != "" && !known && c.lapses(verifyToken):
		c.user = c.users[0]
	case known:
		return refuse(http.StatusUnauthorized, "the token has expired").with("WWW-Authenticate", `Bearer error="invalid_token"`)
	case c.op.name == "GET /dashboard":
		return (&reply{status: http.StatusFound}).with("Location", "/sign-in")
	default:
		return refuse(http.StatusUnauthorized, "a valid bearer token is needed").with("WWW-Authenticate", "Bearer")
	}
	return nil
}

func logIn(c *call) *reply {
	for _, u := range c.users {
		if c.body["username"] == u.name && c.body["password"] == u.password {
			token := "wb_" + rand.Text()
			c.sessions[token] = session{u, c.now().Add(c.tokenLifetime)}
			return respond(http.StatusOK, object{"accessToken": token, "expiresIn": c.tokenLifetime.Seconds()})
		}
	}
	return refuse(http.StatusUnauthorized, "wrong username or password")
}

func logOut(c *call) *reply {
	delete(c.sessions, c.token())
	c.user.logouts++
	return done()
}

func changePassword(c *call) *reply {
	c.user.password = text(c.body["newPassword"])
	maps.DeleteFunc(c.sessions, func(_ string, s session) bool { return s.user == c.user })
	return done()
}

func readMe(c *call) *reply {
	return respond(http.StatusOK, object{"id": c.user.id, "username": c.user.name, "email": c.user.email, "hasPassword": true})
}

func updateMe(c *call) *reply {
	c.user.email = cmp.Or(text(c.body["email"]), c.user.email)
	return readMe(c)
}

func readSettings(c *call) *reply { return respond(http.StatusOK, c.settings) }

func replaceSettings(c *call) *reply {
	c.settings = c.body
	return readSettings(c)
}

func purge(c *call) *reply {
	c.records = nil
	return done()
}

func health(*call) *reply { return respond(http.StatusOK, object{"status": "ok"}) }

func greet(c *call) *reply { return page("<h1>Hello, " + c.escape(text(c.params["name"])) + "</h1>") }

func dashboard(c *call) *reply { return page("<h1>" + c.escape(c.user.name) + "</h1>") }

func (c *call) escape(content string) string {
	if c.lapses(escapeMarkup) {
		return content
	}
	return html.EscapeString(content)
}

func summary(c *call) *reply {
	owned := slices.DeleteFunc(slices.Clone(c.records), func(r *record) bool { return r.owner != c.user })
	return respond(http.StatusOK, object{"objects": len(owned)})
}

// usagePerSecond is the rate limit of the usage report.
const usagePerSecond = 3

func usage(c *call) *reply {
	c.usageCalls = slices.DeleteFunc(c.usageCalls, func(at time.Time) bool { return c.now().Sub(at) >= time.Second })
	if len(c.usageCalls) >= usagePerSecond {
		return refuse(http.StatusTooManyRequests, "slow down").with("Retry-After", "1")
	}
	c.usageCalls = append(c.usageCalls, c.now())
	return summary(c)
}

func forecast(*call) *reply {
	return refuse(http.StatusNotImplemented, "this installation makes no forecasts")
}
