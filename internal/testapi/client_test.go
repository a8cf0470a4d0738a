package testapi

import (
	"encoding/json"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// client calls a server whose clock moves a second with each request.
type client struct {
	t      *testing.T
	server *Server
	clock  *time.Time
	tick   time.Duration
	header map[string]string
	// strict fails the test on any answer that departs from the definition.
	strict bool
}

func newClient(t *testing.T, bugs ...Bug) client {
	clock := new(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))
	server := New(Options{Bugs: bugs, Now: func() time.Time { return *clock }})
	return client{t: t, server: server, clock: clock, tick: time.Second, strict: len(bugs) == 0}.as(MainToken)
}

func (c client) with(name, value string) client {
	c.header = maps.Collect(maps.All(c.header))
	c.header[name] = value
	return c
}

func (c client) as(token string) client { return c.with("Authorization", "Bearer "+token) }

func (c client) anonymous() client { return c.with("Authorization", "") }

func (c client) form() client { return c.with("Content-Type", mediaForm) }

type answer struct {
	*httptest.ResponseRecorder
	value any
	// departure says how the answer departs from the definition, if it does.
	departure string
}

func (a answer) ok() bool { return a.Code/100 == 2 }

func (a answer) get(name string) string { return fmt.Sprint(asObject(a.value)[name]) }

func (a answer) says(phrase string) bool { return strings.Contains(a.Body.String(), phrase) }

// do sends a line such as "POST /notes {…}".
func (c client) do(format string, args ...any) answer {
	c.t.Helper()
	parts := append(strings.SplitN(fmt.Sprintf(format, args...), " ", 3), "")
	request := httptest.NewRequest(parts[0], BasePath+parts[1], strings.NewReader(parts[2]))
	request.Header.Set("Content-Type", mediaJSON)
	for name, value := range c.header {
		request.Header.Set(name, value)
	}
	*c.clock = c.clock.Add(c.tick)
	a := answer{ResponseRecorder: httptest.NewRecorder()}
	c.server.ServeHTTP(a.ResponseRecorder, request)
	a.value, _ = jsonschema.UnmarshalJSON(strings.NewReader(a.Body.String()))
	if strings.Contains(request.Pattern, BasePath) {
		a.departure = departure(strings.Replace(request.Pattern, BasePath, "", 1), a)
	}
	if c.strict && a.departure != "" {
		c.t.Errorf("%s %s: %s", parts[0], parts[1], a.departure)
	}
	return a
}

// make creates an object and returns its path.
func (c client) make(collection, body string) string {
	c.t.Helper()
	a := c.do("POST %s %s", collection, body)
	if !a.ok() {
		c.t.Fatalf("POST %s: %d %s", collection, a.Code, a.Body)
	}
	return strings.TrimPrefix(a.Header().Get("Location"), BasePath)
}

// answers is the definition as it applies to answers.
var answers = sync.OnceValue(func() *contract {
	c := &contract{tree: clone(parsedDefinition()).(object), compiler: jsonschema.NewCompiler()}
	strike(c.tree, schemas+"Monitor/required/secret")
	c.compiler.AssertFormat()
	must(c.compiler.AddResource("urn:definition", c.tree))
	return c
})

func departure(name string, a answer) string {
	responses, status := answers().operation(name).pointer+"/responses/", strconv.Itoa(a.Code)
	for _, key := range []string{status, status[:1] + "XX", "default"} {
		pointer := answers().resolve(responses + key)
		if answers().at(pointer) == nil {
			continue
		}
		for header := range answers().at(pointer + "/headers") {
			if a.Header().Get(header) == "" {
				return "no header " + header
			}
		}
		mediaType, _, _ := mime.ParseMediaType(a.Header().Get("Content-Type"))
		content := pointer + "/content/" + strings.ReplaceAll(mediaType, "/", "~1")
		if (answers().at(content) == nil) != (answers().at(pointer+"/content") == nil) {
			return "content type " + mediaType
		}
		if mediaType == mediaJSON {
			if err := answers().rule(content + "/schema").compiled().Validate(a.value); err != nil {
				return err.Error()
			}
		}
		return ""
	}
	return "status " + status
}

// Valid bodies.
const (
	newTask    = `{"title":"Draft"}`
	newCard    = `{"type":"card","number":"4242424242424242","expiryMonth":4}`
	newBank    = `{"type":"bank","iban":"DE000000000000000000","holder":"A"}`
	newBooking = `{"title":"Talk","startsAt":"2031-01-01T10:00:00Z","endsAt":"2031-01-01T11:00:00Z","timezone":"UTC","seats":2,` +
		`"contact":{"name":"A","email":"a@example.test"}}`
	newReminder   = `{"text":"Water","channel":"push"}`
	newSubscriber = `email=Reader%40example.test&frequency=daily`
	newArticle    = `{"title":"News"}`
	newMonitor    = `{"name":"Ping","url":"https://example.test","secret":"s3cret-value","intervalSeconds":60}`
)

// edit returns a JSON object with some members replaced, or removed by null.
func edit(body, changes string) string {
	var members object
	must(json.Unmarshal([]byte(body), &members))
	must(json.Unmarshal([]byte(changes), &members))
	maps.DeleteFunc(members, func(_ string, member any) bool { return member == nil })
	edited, _ := json.Marshal(members)
	return string(edited)
}

func (c client) newProject() string {
	return fmt.Sprintf(`{"name":"Plan","slug":"p%d"}`, c.clock.Unix())
}

func (c client) newOrder() string {
	return fmt.Sprintf(`{"paymentMethodId":%q,"planCode":"starter-24","delivery":"pickup","lines":[{"sku":"a","quantity":1}]}`,
		c.do("POST /payment-methods %s", newCard).get("id"))
}

func (c client) project() string { return c.make("/projects", c.newProject()) }

func (c client) task() string { return c.make(c.project()+"/tasks", newTask) }

func (c client) comment() string { return c.make(c.task()+"/comments", `{"body":"<b>Hi</b>"}`) }

func (c client) order() string { return c.make("/orders", c.newOrder()) }

// after performs actions on an object, and returns its path.
func (c client) after(path string, actions ...string) string {
	c.t.Helper()
	for _, action := range actions {
		if a := c.with("Idempotency-Key", "k").do("POST %s/%s", path, action); !a.ok() {
			c.t.Fatalf("%s: %d %s", action, a.Code, a.Body)
		}
	}
	return path
}

func (c client) upload(project string, withPurpose bool) answer {
	body := "--b\r\nContent-Disposition: form-data; name=file; filename=a.txt\r\n\r\nhello\r\n"
	if withPurpose {
		body += "--b\r\nContent-Disposition: form-data; name=purpose\r\n\r\ndesign\r\n"
	}
	return c.with("Content-Type", "multipart/form-data; boundary=b").do("POST %s/attachments %s--b--\r\n", project, body)
}

func (c client) attachment() string {
	project := c.project()
	return project + "/attachments/" + c.upload(project, true).get("id")
}

// first returns the id of the first object in a collection.
func (c client) first(collection string) string {
	a := c.do("GET %s", collection)
	items := append(asList(a.value), asList(asObject(a.value)["data"])...)
	return fmt.Sprint(asObject(items[0])["id"])
}

func crashed(a answer) bool { return a.Code == http.StatusInternalServerError }

func departs(a answer) bool { return a.departure != "" }
