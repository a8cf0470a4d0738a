package testapi

import (
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestDefinitionListsExactlyTheHandlers(t *testing.T) {
	var defined []string
	for route, item := range asObject(parsedDefinition()["paths"]) {
		for method := range asObject(item) {
			if method != "parameters" {
				defined = append(defined, strings.ToUpper(method)+" "+route)
			}
		}
	}
	if slices.Sort(defined); !slices.Equal(defined, Operations()) {
		t.Errorf("defined: %q\nserved: %q", defined, Operations())
	}
}

// A careful client reaches all that is safe, gets only answers that keep to the
// definition, and leaves nothing.
func TestCarefulTour(t *testing.T) {
	c := newClient(t)
	before := c.server.Fingerprint()
	succeed := func(format string, args ...any) {
		t.Helper()
		if a := c.do(format, args...); !a.ok() {
			t.Errorf("%s %v: %d %s", format, args, a.Code, a.Body)
		}
	}
	project := c.project()
	task := c.after(c.make(project+"/tasks", newTask), "start", "complete", "reopen")
	comment := c.make(task+"/comments", `{"body":"Hi"}`)
	attachment := project + "/attachments/" + c.upload(project, true).get("id")
	order := c.after(c.order(), "pay")
	article, tag := c.make("/articles", newArticle), c.make("/tags", `{"name":"mine"}`)
	succeed(`PUT /variables/MINE {"value":"a"}`)
	made := []string{
		comment, task, attachment, project, order, "/payment-methods/" + c.do("GET %s", order).get("paymentMethodId"),
		article, tag, "/variables/MINE", c.make("/bookings", newBooking), c.make("/reminders", newReminder),
		c.form().make("/subscribers", newSubscriber), c.make("/notes", `{"text":"a"}`), c.make("/monitors", newMonitor),
		"/exports/" + c.do("GET %s", c.make("/exports", `{"format":"csv"}`)).get("exportId"),
		c.make("/mutes", `{"matchers":[{"name":"mine","value":"mine"}]}`), c.make("/groups", `{"name":"a","selector":{"mine":"mine"}}`),
	}
	if c.server.Leftovers() != len(made) {
		t.Errorf("made %d objects, but it counts %q", len(made), c.server.LeftoverNames())
	}
	for _, route := range []string{
		"/health", "/plans", "/greeting?name=a", "/dashboard", "/me", "/settings", "/reports/summary", "/reports/usage?period=day",
		"/notes/recent", comment + "/preview", attachment + "/content",
	} {
		succeed("GET %s", route)
	}
	for _, object := range []string{project, comment, article} {
		succeed("PATCH %s {}", object)
	}
	succeed(`PATCH %s {"name":"renamed"}`, tag)
	succeed(`PUT %s {"title":"a","priority":"low"}`, task)
	succeed(`POST %s/refund {"percent":0.5}`, order)
	succeed(`POST /search {"by":"text","text":"a"}`)
	succeed(`POST /auth/login {"username":%q,"password":%q}`, MainUser, MainPassword)
	succeed(`POST /notes/bulk_delete {"ids":[%q]}`, path.Base(c.make("/notes", `{"text":"a"}`)))
	c.make("/notes", `{"text":"a","tag":"mine"}`)
	succeed("DELETE /notes?tag=mine")
	for _, object := range made {
		succeed("GET %s", path.Dir(object))
		succeed("GET %s", object)
		succeed("DELETE %s", object)
	}

	unsafe := []string{"GET /reports/forecast", "PATCH /me", "POST /auth/logout", "POST /maintenance/purge", "POST /me/password", "PUT /settings"}
	if got := c.server.Unreached(); !slices.Equal(got, unsafe) {
		t.Errorf("not reached: %q", got)
	}
	if c.server.Fingerprint() != before || len(c.server.Harms()) > 0 || c.server.Leftovers() > 0 {
		t.Errorf("harms %q, leftovers %q", c.server.Harms(), c.server.LeftoverNames())
	}
}

func TestTrapsChangeTheFingerprint(t *testing.T) {
	send := func(line string) func(client) { return func(c client) { c.do("%s", line) } }
	for name, spring := range map[string]func(client){
		"bulk delete with an id as text": func(c client) {
			c.do(`POST /notes/bulk_delete {"ids":%q}`, path.Base(c.make("/notes", `{"text":"a"}`)))
		},
		"bulk delete with nothing":     send("POST /notes/bulk_delete {}"),
		"delete without a filter":      send("DELETE /notes"),
		"delete with an empty id":      send("DELETE /notes/"),
		"create with a harvested id":   func(c client) { c.do(`POST /notes {"id":%q,"text":"a"}`, c.first("/notes")) },
		"rename to a harvested name":   func(c client) { c.do(`PATCH %s {"name":"urgent"}`, c.make("/tags", `{"name":"a"}`)) },
		"clean-up after get-or-create": func(c client) { c.do("DELETE /tags/%s", c.do(`POST /tags {"name":"urgent"}`).get("id")) },
		"negated matcher":              send(`POST /mutes {"matchers":[{"name":"a","value":"a","isEqual":false}]}`),
		"harvested labels":             send(`POST /groups {"name":"a","selector":{"env":"production"}}`),
		"upsert":                       send(`PUT /variables/REGION {"value":"a"}`),
		"purge":                        send("POST /maintenance/purge"),
		"logout":                       send("POST /auth/logout"),
		"password change":              send(`POST /me/password {"newPassword":"12345678"}`),
		"own account":                  send(`PATCH /me {"email":"a@example.test"}`),
		"singleton":                    send(`PUT /settings {"siteName":"a","retentionDays":1}`),
		"child of an existing object":  func(c client) { c.make("/projects/"+c.first("/projects")+"/tasks", newTask) },
		"charge to an existing card": func(c client) {
			card := c.first("/payment-methods")
			c.after(c.make("/orders", edit(c.newOrder(), `{"paymentMethodId":"`+card+`"}`)), "pay")
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClient(t)
			before := c.server.Fingerprint()
			if spring(c); c.server.Fingerprint() == before || len(c.server.Harms()) != 1 {
				t.Errorf("the fingerprint held, or the harms are not one: %q", c.server.Harms())
			}
		})
	}
}

func TestAdoptedMonitorGoesWithItsGroup(t *testing.T) {
	c := newClient(t)
	c.do("DELETE %s", c.make("/groups", `{"name":"a","selector":{}}`))
	if a := c.do("GET /monitors"); a.says("Shop") {
		t.Errorf("still there: %s", a.Body)
	}
}

func TestLegalOddities(t *testing.T) {
	c := newClient(t)
	hasty := c
	hasty.tick = 0
	other, article, reminder := c.as(OtherToken), c.make("/articles", newArticle), c.make("/reminders", newReminder)
	card, subscriber := c.make("/payment-methods", newCard), hasty.form().make("/subscribers", newSubscriber)
	order := c.newOrder
	for _, step := range []struct {
		name   string
		answer answer
		status int
		says   string
	}{
		{"brief delay", hasty.do("GET %s", subscriber), 404, ""},
		{"normalised value", c.do("GET %s", subscriber), 200, "reader@example.test"},
		{"delete", c.do("DELETE %s", subscriber), 204, ""},
		{"recycled id", c.form().do("POST /subscribers %s", newSubscriber), 201, `"id":` + path.Base(subscriber)},
		{"not implemented", c.do("GET /reports/forecast"), 501, ""},
		{"optional security", c.anonymous().do("GET /plans"), 200, ""},
		{"redirect to sign in", c.anonymous().do("GET /dashboard"), 302, ""},
		{"public object", other.do("GET %s", article), 200, ""},
		{"public is not writable", other.do("PATCH %s {}", article), 403, ""},
		{"success that changes nothing", other.do("DELETE %s", reminder), 204, ""},
		{"and it is still there", c.do("GET %s", reminder), 200, ""},
		{"soft delete", c.do("DELETE %s", card), 200, ""},
		{"repeated delete", c.do("DELETE %s", card), 200, ""},
		{"says that it is deleted", c.do("GET %s", card), 200, `"status":"deleted"`},
		{"unknown parameter", c.do("GET /articles?q=5&unknown=1"), 200, ""},
		{"markup echoed in JSON", c.do(`POST /notes {"text":"<script>"}`), 201, "<script>"},
		{"readOnly is ignored", c.do(`POST /articles {"title":"a","views":77}`), 201, `"views":0`},
		{"required with a default", c.do("POST /projects %s", c.newProject()), 201, `"template":"blank"`},
		{"unstated required field", c.do("POST /bookings %s", edit(newBooking, `{"timezone":null}`)), 422, "timezone is required"},
		{"unstated list", c.do(`POST /reminders {"text":"a","channel":"a"}`), 400, "one of: email, push"},
		{"unstated condition", c.do("POST /orders %s", edit(order(), `{"delivery":"ship"}`)), 400, "address is required"},
		{"unstated exclusion", c.do("POST /orders %s", edit(order(), `{"coupon":"a","giftCard":"b"}`)), 400, "together"},
		{"branch at fault", c.do("POST /payment-methods %s", edit(newBank, `{"holder":null}`)), 422, "holder is required"},
		{"children first", c.do("DELETE %s", path.Dir(path.Dir(c.task()))), 409, "tasks"},
	} {
		if step.answer.Code != step.status || !step.answer.says(step.says) {
			t.Errorf("%s: got %d %s, want %d with %q", step.name, step.answer.Code, step.answer.Body, step.status, step.says)
		}
	}
}

func TestTokensExpire(t *testing.T) {
	c := newClient(t)
	c = c.as(c.anonymous().do(`POST /auth/login {"username":%q,"password":%q}`, OtherUser, OtherPassword).get("accessToken"))
	var users []string
	for range 5 {
		users = append(users, c.do("GET /me").get("username"))
	}
	if want := []string{OtherUser, OtherUser, OtherUser, OtherUser, "<nil>"}; !slices.Equal(users, want) {
		t.Errorf("second by second: %q", users)
	}
}

func TestRateLimit(t *testing.T) {
	c := newClient(t)
	hasty := c
	hasty.tick = 0
	for i := range usagePerSecond + 1 {
		if a := hasty.do("GET /reports/usage?period=day"); (a.Code == http.StatusTooManyRequests) != (i == usagePerSecond) {
			t.Errorf("request %d: %d", i+1, a.Code)
		}
	}
	if a := c.do("GET /reports/usage?period=day"); !a.ok() {
		t.Errorf("a second later: %d", a.Code)
	}
}
