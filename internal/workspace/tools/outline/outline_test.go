package outline_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/builtin"
	"assay/internal/config"
	"assay/internal/sample"
	"assay/internal/testapi"
	"assay/internal/testapi/tenants"
	"assay/internal/testmodel"
	"assay/internal/workspace"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/workspacetest"
	"assay/plugin"
	"assay/result"
)

const warning = "The steps may not test the rule: "

// A bench is a project whose API is served on loopback.
type bench struct {
	t   *testing.T
	env tools.Env
	api http.Handler
	// model is the one that gave the latest outline.
	model *testmodel.Server
	// intercept, if set, may answer in the place of the API, with a status other than 0.
	intercept func(*http.Request) int
}

func newBench(t *testing.T, api http.Handler, definition []byte, base string, target workspace.TargetUpdate) *bench {
	b := &bench{t: t, api: api, env: tools.Env{Workspace: workspacetest.New(t, config.Config{})}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if b.intercept != nil {
			if status := b.intercept(r); status != 0 {
				w.Header().Set("Content-Type", "application/json")
				w.WriteHeader(status)
				_, _ = w.Write([]byte(`{"code":"refused","message":"refused"}`))
				return
			}
		}
		api.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	imported, err := b.env.Workspace.Import(t.Context(), workspace.Upload{Data: definition})
	b.must(err)
	b.env.ProjectID, target.BaseURL = imported.Project.ID, new(server.URL+base)
	_, err = b.env.Workspace.SetTarget(t.Context(), b.env.ProjectID, target)
	b.must(err)
	return b
}

func workbench(t *testing.T) *bench {
	return newBench(t, testapi.New(testapi.Options{}), testapi.Definition(), testapi.BasePath,
		workspace.TargetUpdate{Token: new(testapi.MainToken), OtherUser: []string{"Authorization: Bearer " + testapi.OtherToken}})
}

func tenantsBench(t *testing.T) *bench {
	return newBench(t, tenants.New(tenants.Options{}), tenants.Definition(), tenants.BasePath, workspace.TargetUpdate{Token: &tenants.Users()[0].Token})
}

func demoBench(t *testing.T) *bench {
	return newBench(t, sample.New(workspacetest.Token), sample.Definition(workspacetest.Token), "", workspace.TargetUpdate{Token: new(workspacetest.Token)})
}

func (b *bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// draft has a scripted model outline a rule. Steps are parted by "; ", and each is an operation and its
// field=value pairs, after a "!" if it is to be refused. After " | " comes the outline for a second asking.
func (b *bench) draft(rule, outlines string) (tools.Result, error) {
	first, second, _ := strings.Cut(outlines, " | ")
	b.model = testmodel.Start(b.t, func(_ context.Context, r testmodel.Request) string {
		if second != "" && strings.Contains(r.Last, "Answer again") {
			return answerOf(second)
		}
		return answerOf(first)
	})
	b.env.Model = func(ctx context.Context) (plugin.Model, error) { return builtin.OpenModel(ctx, b.model.LLM()) }
	tool, _ := tools.Find(tools.DraftScenario)
	return tool.Call(b.t.Context(), b.env, tools.Arguments{"rule": rule})
}

func answerOf(steps string) string {
	var outline []any
	for step := range strings.SplitSeq(strings.ReplaceAll(steps, "TASK", "/projects/{projectId}/tasks/{taskId}"), "; ") {
		step, refused := strings.CutPrefix(step, "!")
		words, values := strings.Fields(step), []any{}
		for _, pair := range words[2:] {
			field, value, _ := strings.Cut(pair, "=")
			values = append(values, map[string]any{"field": field, "value": value})
		}
		outline = append(outline, map[string]any{"operation": words[0] + " " + words[1], "values": values, "expect": map[bool]string{true: "refusal", false: "success"}[refused]})
	}
	answer, _ := json.Marshal(map[string]any{"steps": outline})
	return string(answer)
}

// run drafts, accepts and runs a scenario, and checks whether it passes and that it harms and leaves nothing.
func (b *bench) run(rule, steps string, passes bool) (preview string) {
	b.t.Helper()
	draft, err := b.draft(rule, steps)
	b.must(err)
	b.must(b.env.Workspace.AcceptScenario(b.t.Context(), b.env.ProjectID, draft.Scenario))
	run, err := b.env.Workspace.RunScenario(b.t.Context(), b.env.ProjectID, draft.Scenario, nil)
	b.must(err)
	var reasons []string
	for _, check := range run.Checks {
		if check.Verdict != result.Passed {
			reasons = append(reasons, check.Name+": "+check.Reason)
		}
	}
	// A run that a guard holds back shows nothing, either way.
	if (run.Outcome == result.OutcomePassed) != passes || strings.Contains(strings.Join(reasons, " "), "held back") {
		b.t.Errorf("the run is %s: %q\n%s", run.Outcome, reasons, draft.Text)
	}
	if len(reasons) > 0 && !strings.HasPrefix(reasons[0], "control") && !strings.Contains(reasons[0], "expected one of") {
		b.t.Errorf("the run stopped short of its test: %q", reasons)
	}
	if api, ok := b.api.(interface {
		Harms() []string
		LeftoverNames() []string
	}); ok && len(api.Harms())+len(api.LeftoverNames()) > 0 {
		b.t.Errorf("harmed %q, and left %q", api.Harms(), api.LeftoverNames())
	}
	return draft.Text
}

func TestDraftsOfRulesThatHoldPassAndLeaveNothing(t *testing.T) {
	for name, c := range map[string]struct {
		on                 func(*testing.T) *bench
		rule, steps, shows string
	}{
		"an upload": {
			workbench, "a deleted attachment cannot be downloaded",
			"POST /projects/{projectId}/attachments file=file_path purpose=both; DELETE /projects/{projectId}/attachments/{attachmentId}; " +
				"!GET /projects/{projectId}/attachments/{attachmentId}/content", "410",
		},
		"a form":                        {workbench, "a subscriber needs a valid email", "!POST /subscribers email=nobody", "control1"},
		"a state that is not mentioned": {workbench, "a task cannot be completed twice", "POST TASK/complete; !POST TASK/complete", "/start"},
		"a control in the right state":  {workbench, "an open task cannot be reopened", "!POST TASK/reopen", "/complete"},
		"a bad value in the right state": {
			workbench, "a refund of an order is at most 100 percent", "POST /orders delivery=pickup; !POST /orders/{orderId}/refund percent=150", "/pay ",
		},
		"a listed reference and a header": {
			workbench, "an order cannot be paid twice",
			"POST /orders paymentMethodId=method1 planCode=plan1 delivery=pickup; POST /orders/{orderId}/pay; !POST /orders/{orderId}/pay", "json[0].code",
		},
		"a nested field": {workbench, "the quantity in an order is at most 99", "!POST /orders delivery=pickup lines[].quantity=100", "quantity: 100"},
		"a branch":       {workbench, "a payment method needs a real iban", "!POST /payment-methods iban=12", `"bank"}, and call the outcome control1`},
		"dates in order": {
			workbench, "a deleted booking cannot be read", "POST /bookings endsAt=2020-01-01 timezone=UTC; DELETE /bookings/{bookingId}; !GET /bookings/{bookingId}",
			`startsAt: "` + time.Now().UTC().AddDate(0, 0, 1).AddDate(1, 0, 0).Format("2006-"),
		},
		"a demanded field":                    {workbench, "an order for shipping needs an address", "!POST /orders delivery=ship", "address: "},
		"a value that the rule does not name": {workbench, "a refund cannot exceed its order", "POST /orders delivery=pickup; !POST /orders/{orderId}/refund percent=150", "percent: 150"},
		"a state that the rule names":         {workbench, "an unpaid order cannot be refunded", "POST /orders delivery=pickup; !POST /orders/{orderId}/refund percent=0.5", "percent: 0.5"},
		"dates as the rule":                   {workbench, "a booking must end after it starts", "!POST /bookings startsAt=2031-01-02 endsAt=2031-01-01 timezone=UTC", "2031-01-01T00:00:00Z"},
		"a name that exists": {
			workbench, "project slugs are unique", "POST /projects slug=roadmap name=Plan; !POST /projects slug=roadmap name=x", `slug: "${unique}`,
		},
		"a missing field":             {workbench, "a task needs a title", "!POST /projects/{projectId}/tasks", "control1"},
		"children":                    {workbench, "a project with tasks cannot be deleted", "POST /projects/{projectId}/tasks; !DELETE /projects/{projectId}", "control1"},
		"a name in the path":          {workbench, "a deleted variable cannot be read", "PUT /variables/{key}; DELETE /variables/{key}; !GET /variables/{key}", ""},
		"an id of the model's":        {workbench, "a note can be created", "POST /notes id=1", `id: "${unique}`},
		"a create that takes a while": {workbench, "an export can be made", "POST /exports format=xml", ""},
		"a selector":                  {workbench, "a mute can be created", "POST /mutes matchers[].name=env matchers[].value=production", ""},
		"no credentials":              {workbench, "a project cannot be read without a token", "!GET /projects/{projectId}", "As anonymous"},
		"another user":                {workbench, "another user cannot delete a project", "POST /projects; !DELETE /projects/{projectId}", "As other"},
		"a chain of references": {
			tenantsBench, "a payment cannot have a negative amount", "!POST /payments invoiceId=1 amount=-5 method=cash", "POST /customers",
		},
		"a reference to nothing": {tenantsBench, "a ticket needs a project that exists", "!POST /tickets projectId=1", "DELETE /projects"},
		"values of two objects":  {demoBench, "a refund cannot exceed its payment", "POST /payments amount=10; !POST /payments/{paymentId}/refunds amount=11", "control1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			preview := c.on(t).run(c.rule, c.steps, true)
			if !strings.Contains(preview, c.shows) || strings.Contains(preview, warning) {
				t.Errorf("want %q and no warning in\n%s", c.shows, preview)
			}
		})
	}
}

func TestARefusalForAnotherReasonIsNoPass(t *testing.T) {
	for _, status := range []int{401, 403, 404, 405} {
		b, seen := demoBench(t), false
		b.intercept = func(r *http.Request) int {
			if seen || !strings.HasSuffix(r.URL.Path, "/refunds") || r.Method != http.MethodPost {
				return 0
			}
			seen = true // the control works, so only the status can tell
			return status
		}
		b.run("a refund cannot exceed its payment", "POST /payments amount=10; !POST /payments/{paymentId}/refunds amount=11", false)
	}
}

// The refund is refused for its amount, so a control with another amount would show nothing of the currency.
func TestAControlKeepsItsValuesIfTheRuleIsAboutAnEarlierStep(t *testing.T) {
	demoBench(t).run("a payment in GBP cannot be refunded", "POST /payments currency=GBP; !POST /payments/{paymentId}/refunds amount=5000", false)
}

// In each of these, the API has no such rule, and would refuse the outline's request for something else.
func TestARuleThatDoesNotHoldIsNoPass(t *testing.T) {
	for name, c := range map[string][2]string{
		"a field that the API demands": {"a booking has at most 5 seats", "!POST /bookings seats=6"},
		"another invalid field":        {"a task's estimate is at most 10", "!POST /projects/{projectId}/tasks estimate=11 priority=urgent"},
		"a made-up reference":          {"the quantity in an order is at most 5", "!POST /orders paymentMethodId=method1 planCode=plan1 delivery=pickup lines[].quantity=6"},
		"a name that is taken":         {"a project cannot use the kanban template", "!POST /projects slug=roadmap template=kanban"},
		"a repeat that lacks a value":  {"booking titles are unique", "POST /bookings title=Retro timezone=UTC; !POST /bookings title=Retro"},
		"a repeat of another name":     {"project names are unique", "POST /projects name=Plan slug=plan; !POST /projects name=Plan slug=plan"},
		"a null that means nothing":    {"an order takes at most 5 of one quantity from its payment method", "!POST /orders paymentMethodId=null delivery=pickup lines[].quantity=6"},
		"a later step that has more":   {"a booking has at most 5 seats", "!POST /bookings seats=6; POST /bookings seats=5 timezone=UTC"},
		"the wrong state":              {"an order's refund is at most 50 percent", "POST /orders delivery=pickup; !POST /orders/{orderId}/refund percent=60"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			workbench(t).run(c[0], c[1], false)
		})
	}
}

func TestWhatADraftCannotDoSafelyIsNotSaved(t *testing.T) {
	b := workbench(t)
	for _, c := range [][3]string{
		{"the settings can be replaced", "PUT /settings", "did not make"},
		{"all notes can be deleted", "DELETE /notes", "did not make"},
		{"an export can be deleted", "DELETE /exports/{exportId}", "does not answer with the object"},
		{"a project with tasks cannot be deleted", "!DELETE /projects/{projectId}", "nothing sets the refused request apart"},
	} {
		if draft, err := b.draft(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: %v\n%s", c[1], err, draft.Text)
		}
	}
	const noCreate = `{"openapi":"3.0.3","info":{"title":"t","version":"1"},"paths":{"/payments/{id}":{"delete":{` +
		`"parameters":[{"name":"id","in":"path","required":true,"schema":{"type":"integer"}}],"responses":{"204":{"description":"done"}}}}}}`
	b = newBench(t, sample.New(""), []byte(noCreate), "", workspace.TargetUpdate{})
	if draft, err := b.draft("a payment can be deleted", "DELETE /payments/{id}"); err == nil || !strings.Contains(err.Error(), "changes only what it makes") {
		t.Errorf("%v\n%s", err, draft.Text)
	}
}

func TestADraftStartsFromATaughtRequest(t *testing.T) {
	t.Parallel()
	b := workbench(t)
	const rule, steps = "a reminder needs a text", "!POST /reminders"
	b.run(rule, steps, false)
	lesson := result.Lesson{Operation: "POST /reminders", Body: `{"text":"call back","channel":"push"}`}
	_, err := b.env.Workspace.Teach(t.Context(), b.env.ProjectID, workspace.Teaching{Lesson: lesson}, nil)
	b.must(err)
	b.run(rule, steps, true)
}

func TestADraftSendsWhatARunFoundToBeNeeded(t *testing.T) {
	t.Parallel()
	b := workbench(t)
	const rule, steps = "a booking has at most 30 seats", "!POST /bookings seats=31"
	b.run(rule, steps, false)
	_, err := b.env.Workspace.Run(t.Context(), workspace.RunRequest{ProjectID: b.env.ProjectID, Only: []string{"POST /bookings"}, Categories: []string{"schema"}}, nil)
	b.must(err)
	b.run(rule, steps, true)
}

func TestAFaultGoesBackToTheModelOnce(t *testing.T) {
	for _, c := range []struct {
		on                         func(*testing.T) *bench
		rule, faulty, sound, fault string
	}{
		{
			tenantsBench, "an order cannot exceed the stock of its product", "POST /orders/{orderId}/cancel; !POST /orders/{orderId}/cancel",
			"POST /products stock=1; !POST /orders quantity=2", "speaks of stock",
		},
		{
			tenantsBench, "a cancelled order can be deleted", "DELETE /orders/{orderId}",
			"POST /orders/{orderId}/cancel; DELETE /orders/{orderId}", "speaks of POST /orders/{orderId}/cancel",
		},
		{demoBench, "a payment cannot have a negative amount", "POST /payments amount=5", "!POST /payments amount=-5", "no step expects a refusal"},
		{
			tenantsBench, "a deleted note cannot be read", "POST /notes; !GET /notes/{noteId}",
			"DELETE /notes/{noteId}; !GET /notes/{noteId}", "only reads",
		},
		{
			demoBench, "a payment in an unknown currency is refused", "POST /payments currency=XYZ; !POST /payments currency=ABC",
			"!POST /payments currency=XYZ", "work with an invalid currency",
		},
		{
			workbench, "an order cannot use a coupon and a gift card together",
			"POST /orders delivery=pickup coupon=a giftCard=b; !POST /orders delivery=pickup coupon=a giftCard=b",
			"!POST /orders delivery=pickup coupon=a giftCard=b", "the very values that break the rule",
		},
	} {
		t.Run(c.fault, func(t *testing.T) {
			t.Parallel()
			b := c.on(t)
			preview := b.run(c.rule, c.faulty+" | "+c.sound, true)
			if asked := b.model.Requests(); len(asked) != 2 || !strings.Contains(asked[1].Last, c.fault) || strings.Contains(preview, warning) {
				t.Fatalf("after %d askings, the last of them %q:\n%s", len(asked), asked[len(asked)-1].Last, preview)
			}
			// The warning stays if the second outline is the same, or of no use.
			for _, second := range []string{c.faulty, "GET /nothing"} {
				draft, err := b.draft(c.rule, c.faulty+" | "+second)
				b.must(err)
				stored, err := b.env.Workspace.Scenario(t.Context(), b.env.ProjectID, draft.Scenario)
				b.must(err)
				if _, said, _ := strings.Cut(draft.Text, warning); !strings.Contains(said, c.fault) || !strings.Contains(stored.YAML, warning) {
					t.Errorf("after %s:\n%s\n%s", second, draft.Text, stored.YAML)
				}
			}
		})
	}
}

func TestAWorseSecondOutlineIsNotKept(t *testing.T) {
	draft, err := tenantsBench(t).draft("an order cannot exceed the stock of its product", "!POST /orders quantity=100 | POST /orders")
	if err != nil || !strings.Contains(draft.Text, "quantity: 100") || strings.Contains(draft.Text, "no step expects a refusal") {
		t.Errorf("%v\n%s", err, draft.Text)
	}
}

// An invoice has no name, and so no tag. The watch lists the first one right after its create.
func TestOnlyAnExistingObjectsValueHoldsACreateBack(t *testing.T) {
	b := tenantsBench(t)
	const rule = "two invoices may have one amount"
	b.run(rule, "POST /invoices amount=100; POST /invoices amount=100", true)

	draft, err := b.draft(rule, "POST /invoices amount=100; POST /invoices amount=80")
	b.must(err)
	b.must(b.env.Workspace.AcceptScenario(t.Context(), b.env.ProjectID, draft.Scenario))
	run, err := b.env.Workspace.RunScenario(t.Context(), b.env.ProjectID, draft.Scenario, nil)
	b.must(err)
	if !slices.ContainsFunc(run.Checks, func(c result.Check) bool { return strings.Contains(c.Reason, "an existing object has this value") }) {
		t.Errorf("an existing invoice is for 80, and the checks are %+v", run.Checks)
	}
}
