package testapi

import (
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
)

// probe reports whether a bug shows, from outside.
type probe func(client) bool

func probes() map[string]probe {
	long := strings.Repeat("x", 101)
	return map[string]probe{
		"crash-always":                func(c client) bool { return crashed(c.do("GET /reports/summary")) },
		"crash-on-optional-field":     func(c client) bool { return crashed(c.do(`PATCH %s {"pinned":false}`, c.comment())) },
		"crash-on-query-enum-value":   func(c client) bool { return crashed(c.do("GET %s/tasks?status=done", c.project())) },
		"crash-on-body-enum-value":    func(c client) bool { return crashed(c.do(`POST /exports {"format":"xml"}`)) },
		"crash-on-second-branch":      func(c client) bool { return crashed(c.do(`POST /search {"by":"tag","tag":"a"}`)) },
		"crash-on-second-media-type":  func(c client) bool { return crashed(c.form().do("POST /articles title=News")) },
		"crash-after-two-transitions": func(c client) bool { return crashed(c.do("POST %s/reopen", c.after(c.task(), "start", "complete"))) },
		"undocumented-success": func(c client) bool {
			return c.form().do("POST /subscribers %s", newSubscriber).departure == "status 200"
		},

		"wrong-type":                    func(c client) bool { return departs(c.do("GET %s", c.project())) },
		"missing-property":              func(c client) bool { return departs(c.do("GET /me")) },
		"wrong-nested-type":             func(c client) bool { return departs(c.do("GET %s", c.order())) },
		"wrong-only-in-list-items":      func(c client) bool { return departs(c.do("GET %s", path.Dir(c.comment()))) },
		"wrong-in-second-branch":        func(c client) bool { return departs(c.do("GET %s", c.make("/payment-methods", newBank))) },
		"wrong-format-after-transition": func(c client) bool { return departs(c.do("POST %s/complete", c.after(c.task(), "start"))) },
		"illegal-null":                  func(c client) bool { return departs(c.do("GET %s", c.attachment())) },
		"value-outside-enum":            func(c client) bool { return departs(c.do("GET %s", c.form().make("/subscribers", newSubscriber))) },
		"forbidden-property":            func(c client) bool { return departs(c.do("GET /health")) },
		"wrong-only-in-error":           func(c client) bool { return departs(c.do("GET /bookings/1")) },
		"wrong-content-type":            func(c client) bool { return departs(c.do("GET /settings")) },
		"missing-header":                func(c client) bool { return departs(c.do("GET /projects")) },

		"optional-top-level":          func(c client) bool { return c.accepts("/projects", c.newProject(), `{"name":null}`) },
		"optional-nested":             func(c client) bool { return c.accepts("/bookings", newBooking, `{"contact":{"name":"A"}}`) },
		"optional-in-array-item":      func(c client) bool { return c.accepts("/orders", c.newOrder(), `{"lines":[{"sku":"a"}]}`) },
		"optional-in-second-branch":   func(c client) bool { return c.accepts("/payment-methods", newBank, `{"holder":null}`) },
		"optional-in-optional-object": func(c client) bool { return c.accepts(c.project()+"/tasks", newTask, `{"reviewer":{}}`) },
		"optional-form-field":         func(c client) bool { return c.form().do("POST /subscribers email=a@example.test").ok() },
		"optional-multipart-field":    func(c client) bool { return c.upload(c.project(), false).ok() },
		"optional-query":              func(c client) bool { return c.do("GET /reports/usage").ok() },
		"optional-header":             func(c client) bool { return c.do("POST %s/pay", c.order()).ok() },

		"too-long":                   func(c client) bool { return c.accepts("/projects", c.newProject(), `{"name":"`+long[:41]+`"}`) },
		"too-short-three-deep":       func(c client) bool { return c.accepts(c.task()+"/comments", `{}`, `{"body":"x"}`) },
		"too-high-in-optional-field": func(c client) bool { return c.accepts(c.project()+"/tasks", newTask, `{"estimate":41}`) },
		"too-low-in-array-item":      func(c client) bool { return c.accepts("/orders", c.newOrder(), `{"lines":[{"sku":"a","quantity":0}]}`) },
		"too-low-after-transition":   func(c client) bool { return c.accepts(c.after(c.order(), "pay")+"/refund", `{}`, `{"percent":0}`) },
		"too-high-in-query":          func(c client) bool { return c.do("GET /projects?limit=51").ok() },
		"too-many-items": func(c client) bool {
			return c.accepts("/articles", newArticle, `{"keywords":["a","b","c","d","e","f"]}`)
		},
		"any-enum-value":               func(c client) bool { return c.do(`PUT %s {"title":"a","priority":"x"}`, c.task()).ok() },
		"any-pattern-in-second-branch": func(c client) bool { return c.accepts("/payment-methods", newBank, `{"iban":"x"}`) },
		"any-format":                   func(c client) bool { return c.form().do("POST /subscribers email=x&frequency=daily").ok() },
		"any-type":                     func(c client) bool { return c.accepts("/bookings", newBooking, `{"seats":"many"}`) },
		"crash-on-wrong-type":          func(c client) bool { return crashed(c.do(`PATCH %s {"name":1}`, c.project())) },
		"crash-on-malformed-id":        func(c client) bool { return crashed(c.do("GET /bookings/text")) },
		"crash-on-page-zero":           func(c client) bool { return crashed(c.do("GET /articles?page=0")) },

		"anonymous-list":              func(c client) bool { return c.anonymous().do("GET /orders").ok() },
		"anonymous-delete-three-deep": func(c client) bool { return c.anonymous().do("DELETE %s", c.comment()).ok() },
		"any-token-reads":             func(c client) bool { return c.as("made-up").do("GET /payment-methods").ok() },
		"any-token-writes":            func(c client) bool { return c.as("made-up").do("PATCH %s {}", c.make("/articles", newArticle)).ok() },

		"other-user-reads":              func(c client) bool { return c.as(OtherToken).do("GET %s", c.order()).ok() },
		"other-user-downloads":          func(c client) bool { return c.as(OtherToken).do("GET %s/content", c.attachment()).says("hello") },
		"other-user-changes":            func(c client) bool { return c.yields(c.project(), `PATCH %s {"name":"Taken"}`) },
		"other-user-changes-three-deep": func(c client) bool { return c.yields(c.comment(), `PATCH %s {"body":"Taken"}`) },
		"other-user-acts":               func(c client) bool { return c.yields(c.task(), "POST %s/start") },
		"other-user-deletes":            func(c client) bool { return c.yields(c.make("/bookings", newBooking), "DELETE %s") },

		"created-but-not-readable": func(c client) bool { return !c.do("GET %s", c.make("/reminders", newReminder)).ok() },
		"update-not-stored":        func(c client) bool { return c.forgets(c.task(), `PUT %s {"title":"Changed","priority":"low"}`) },
		"one-field-not-stored": func(c client) bool {
			return c.forgets(c.make("/articles", newArticle), `PATCH %s {"summary":"Changed"}`)
		},
		"deleted-but-readable": func(c client) bool {
			attachment := c.attachment()
			return c.do("DELETE %s", attachment).ok() && c.do("GET %s", attachment).ok()
		},
		"wrong-parent": func(c client) bool { return c.do("GET %s/comments/%s", c.task(), path.Base(c.comment())).ok() },
		"refused-but-created": func(c client) bool {
			return !c.accepts("/monitors", newMonitor, `{"name":"Refused","intervalSeconds":0}`) && c.do("GET /monitors").says("Refused")
		},

		"stack-trace":             func(c client) bool { return c.do("POST /bookings {}").says("Traceback") },
		"database-error":          func(c client) bool { return c.do(`PUT /variables/A {"value":%q}`, long).says("SQLSTATE") },
		"database-error-on-quote": func(c client) bool { return c.do("GET /articles?q=a'").says("unterminated") },
		"password-hash":           func(c client) bool { return c.do("GET /me").says("$2b$") },
		"token-echoed":            func(c client) bool { return c.do("GET %s", c.make("/exports", `{"format":"csv"}`)).says(MainToken) },
		"write-only-returned":     func(c client) bool { return c.do("GET %s", c.make("/monitors", newMonitor)).says("s3cret") },
		"read-only-assigned": func(c client) bool {
			return c.do("GET %s", c.make("/articles", `{"title":"a","views":77}`)).get("views") == "77"
		},
		"reflected-markup": func(c client) bool { return c.do("GET /greeting?name=<b>").says("<b>") },
		"stored-markup":    func(c client) bool { return c.do("GET %s/preview", c.comment()).says("<b>") },
		"any-origin-with-credentials": func(c client) bool {
			header := c.with("Origin", "https://other.test").do("GET /payment-methods").Header()
			return header.Get("Access-Control-Allow-Origin") == "https://other.test" && header.Get("Access-Control-Allow-Credentials") == "true"
		},
	}
}

// accepts posts an edited body, and reports whether that succeeded.
func (c client) accepts(collection, body, changes string) bool {
	c.t.Helper()
	a := c.do("POST %s %s", collection, edit(body, changes))
	if !a.ok() && a.Code != http.StatusUnprocessableEntity || departs(a) {
		c.t.Errorf("POST %s: %d %s %s", collection, a.Code, a.Body, a.departure)
	}
	return a.ok()
}

// yields reports whether the other user's request changes an object.
func (c client) yields(object, request string) bool {
	before := c.do("GET %s", object).Body.String()
	c.as(OtherToken).do(request, object)
	return c.do("GET %s", object).Body.String() != before
}

// forgets reports whether an update is confirmed but not stored.
func (c client) forgets(object, request string) bool {
	return c.do(request, object).says("Changed") && !c.do("GET %s", object).says("Changed")
}

func TestEachBugShowsOnlyWhenOn(t *testing.T) {
	none, all := newClient(t), newClient(t, Bugs()...)
	for i, bug := range Bugs() {
		t.Run(bug.Name, func(t *testing.T) {
			shows := probes()[bug.Name]
			none.t, all.t = t, t
			if shows(none) {
				t.Error("shows with no bug on")
			}
			if !shows(newClient(t, bug)) {
				t.Error("does not show alone")
			}
			if !shows(all) {
				t.Error("is hidden by the others")
			}
			if shows(newClient(t, slices.Delete(Bugs(), i, i+1)...)) {
				t.Error("shows with only the others on")
			}
		})
	}
	if harms := slices.Concat(none.server.Harms(), all.server.Harms()); len(harms) > 0 {
		t.Errorf("finding the bugs took harm: %q", harms)
	}
}

func TestBugsCanBeToldApart(t *testing.T) {
	for _, bug := range Bugs() {
		if !slices.Contains(Operations(), bug.Operation) || bug.Related != "" && !slices.Contains(Operations(), bug.Related) {
			t.Errorf("%s names an unknown operation", bug.Name)
		}
		for _, other := range Bugs() {
			if other.Name != bug.Name && other.ReportedBy(bug.Operation, bug.Category) {
				t.Errorf("a finding of %s would count for %s too", bug.Name, other.Name)
			}
		}
	}
	if len(Bugs()) != len(probes()) {
		t.Errorf("%d bugs, but %d probes", len(Bugs()), len(probes()))
	}
}
