package router_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/agent/router"
	"assay/internal/agent/words"
	"assay/internal/catalog"
	"assay/internal/property"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
)

// Loose readings are tested by the labelled requests of package eval.

func project(lines ...string) router.Project {
	c := &catalog.Catalog{}
	for _, line := range lines {
		parts := append(strings.SplitN(line, " ", 3), "")
		c.Operations = append(c.Operations, &catalog.Operation{Method: parts[0], Path: parts[1], Tags: parts[2 : len(parts)-1]})
	}
	return router.Project{
		Names: words.Names{
			Index: filter.New(c), Categories: []string{"schema", "security", "workflow", "pagination_rules"},
			Scenarios: []string{"smoke test of orders", "checkout v1", "all"},
		},
		Discussed: func() router.Run { return router.Run{Findings: 3} },
	}
}

func shop() router.Project {
	return project("GET /orders", "POST /orders", "DELETE /orders/{id}", "GET /customers", "GET /products", "GET /routes", "GET /workflows", "GET /projects", "GET /a 2. Create and run a report")
}

// read spells what a message leads to. An offer ends in a question mark. A step with no call, or one that would be refused, is a dash.
func read(p router.Project, message string) string {
	var spelt []string
	for _, step := range router.Route(message, p, router.Memory{}) {
		if step.Kind != router.Do {
			_, err := p.Index.Match(step.Arguments["endpoint_filter"] + "," + step.Arguments["exclude"])
			return strings.Join(append(spelt, map[bool]string{true: step.Spell() + "?", false: "-"}[step.Kind == router.Offer && err == nil]), "; ")
		}
		spelt = append(spelt, step.Spell())
	}
	return strings.Join(spelt, "; ")
}

func TestReadings(t *testing.T) {
	p := shop()
	for message, want := range map[string]string{
		"could you test the orders?":                    "run_tests(endpoint_filter=orders)",
		"schema tests for customers":                    "run_tests(category=schema, endpoint_filter=customers)",
		"run all tests except DELETE":                   "run_tests(exclude=DELETE)",
		"run all tests except POST but skip customers":  "run_tests(exclude=POST,customers)",
		"run the tests but don’t delete anything 🙏":     "run_tests(exclude=DELETE)?",
		"run read-only tests":                           "run_tests(read_only=yes)",
		"run the pagination rules tests":                "run_tests(category=pagination_rules)",
		"run tests for 2. create and run a report.":     "run_tests(endpoint_filter=2. Create and run a report)",
		"test POST /orders and file defects":            "run_tests(endpoint_filter=POST /orders); create_defects",
		"file defects for 1 and 2":                      "create_defects(finding=1,2)",
		"create a defect for this":                      "create_defects(finding=this)",
		`run scenario "checkout v1"`:                    "run_scenario(name=checkout v1)",
		"run the all scenario":                          "run_scenario(name=all)",
		"run all":                                       "run_scenario(name=all)?",
		`run scenario "smoke"`:                          "run_scenario(name=smoke test of orders)?",
		`run scenario "checkout v2"`:                    "-",
		"can you run just one endpoint?":                "-",
		"run negative tests for the search endpoint":    "-",
		"test orders and invoices":                      "-",
		"run all tests except invoices":                 "-",
		"run all tests except PATCH":                    "-",
		"run the tests, but only show me the plan":      "run_tests?",
		"run the tests?":                                "run_tests?",
		"run all tests -orders":                         "run_tests(exclude=orders)?",
		"test the ordres":                               "run_tests(endpoint_filter=orders)?",
		"don't touch customers, test everything else":   "run_tests(exclude=customers)?",
		"test the routes":                               "run_tests(endpoint_filter=routes)?",
		"run the project tests":                         "run_tests(endpoint_filter=projects)?",
		"run workflow tests":                            "run_tests(category=workflow)?",
		"test orders and test customers, read-only":     "run_tests(endpoint_filter=orders,customers, read_only=yes)?",
		"Run the tests. Read-only.":                     "run_tests(read_only=yes)?",
		"can you run security tests?":                   "run_tests(category=security)?",
		"can you create defects?":                       "create_defects?",
		"could you test an endpoint?":                   "run_tests?",
		"test the endpoint":                             "run_tests?",
		"run the test":                                  "run_tests?",
		"run the test suite":                            "run_tests",
		"file them":                                     "create_defects?",
		"open defects":                                  "list_defects",
		"open defects for the failures":                 "create_defects",
		"file defects for everything except the second": "create_defects(finding=1,3)?",
		"file 1 and 2 but not the last one":             "create_defects(finding=1,2)?",
		"file all except 7":                             "-",
		"file all except the orders ones":               "-",
		"test PUT /orders":                              "-",
		"test put /orders":                              "-",
		"test the update order endpoint":                "-",
		"test `POST /orders`":                           "run_tests(endpoint_filter=POST /orders)?",
		"test creating an order":                        "run_tests(endpoint_filter=POST /orders)?",
		"test the list orders endpoint":                 "run_tests(endpoint_filter=GET orders)?",
		"run the tests without deleting anything":       "run_tests(exclude=DELETE)?",
		"it is production, so test without writing":     "run_tests(read_only=yes)?",
		"run the tests on https://other.test":           "-",
		"is POST /orders ok?":                           "get_results(endpoint_filter=POST /orders)",
		"how can I reproduce #2":                        "explain_failure(finding=2)",
		"run the scenario named checkout v1":            "run_scenario(name=checkout v1)",
		"delete the scenario checkout v1":               "-",
		"alles testen, ohne DELETE":                     "run_tests(exclude=DELETE)?",
		"customers are broken, test the rest":           "run_tests(exclude=customers)?",
		"will running tests delete my data?":            "-",
		"thanks, that's all for today":                  "-",
		"no ejecutes las pruebas":                       "-",
	} {
		if got := read(p, message); got != want {
			t.Errorf("%s: got %s, want %s", message, got, want)
		}
	}
}

func TestTheManualsCommandsActAtOnce(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/chat.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(manual), "## Commands")
	table, _, _ = strings.Cut(table, "## Offers")
	p := project("GET /orders", "POST /orders", "DELETE /orders/{id}", "POST /orders/{id}/refunds", "GET /customers", "GET /users", "GET /payments")
	p.Scenarios = []string{"checkout"}
	run, list := tools.NewCall("run_tests", "endpoint_filter", "users"), tools.NewCall("list_apis", "endpoint_filter", "users")
	examples := regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(table, -1)
	if len(examples) < 25 {
		t.Fatalf("found only %q", examples)
	}
	for _, example := range examples {
		m := router.Memory{Last: run, LastRun: run, Scenario: "checkout"}
		switch example[1] {
		case "test those":
			m.Last = list
		case "run it":
			m.Last = tools.NewCall("accept_scenario", "name", "checkout")
		}
		for _, step := range router.Route(example[1], p, m) {
			if step.Kind != router.Do || !step.Sure {
				t.Errorf("%s: %+v", example[1], step)
			}
		}
	}
}

// command draws the words of a command, and the call that they must lead to.
func command(t *rapid.T) (said []string, want tools.Call) {
	want = tools.NewCall("run_tests")
	pick := func(choices ...string) {
		said = append(said, strings.Fields(rapid.SampledFrom(choices).Draw(t, "words"))...)
	}
	some := func(argument string, leads []string, from ...string) {
		if chosen := rapid.SliceOfNDistinct(rapid.SampledFrom(from), 0, 2, rapid.ID).Draw(t, argument); len(chosen) > 0 {
			pick(leads...)
			pick(strings.Join(chosen, " and "), strings.Join(chosen, ", "))
			if argument == "category" { // they come in the project's order
				chosen = slices.DeleteFunc(slices.Clone(from), func(name string) bool { return !slices.Contains(chosen, name) })
			}
			want = want.With(argument, strings.Join(chosen, ","))
		}
	}
	pick("", "please", "could you", "ok, now")
	pick("run", "execute the", "Run all the")
	some("category", []string{""}, "negative", "schema", "security")
	pick("tests", "checks")
	some("endpoint_filter", []string{"for", "on the", "only against"}, "orders", "customers", "/products")
	some("exclude", []string{"except", ", but not", "and skip"}, "DELETE", "POST")
	if rapid.Bool().Draw(t, "read-only") {
		pick(", read-only", "in read only mode")
		want = want.With("read_only", "yes")
	}
	return said, want
}

func TestACommandActsAtOnceAndOneMoreWordStopsIt(t *testing.T) {
	p := shop()
	stranger := rapid.OneOf(
		rapid.StringMatching(`[qxz][a-z]{3,8}|[-*"(?]|\p{Greek}{3}`),
		rapid.SampledFrom([]string{"not", "never", "tomorrow", "if", "should", "how", "later", "staging", "in parallel", "plan", "I", "7"}))
	property.Check(t, func(t *rapid.T) {
		said, want := command(t)
		if got := read(p, strings.Join(said, " ")); got != want.Spell() {
			t.Fatalf("%q: got %s, want %s", said, got, want.Spell())
		}
		said = slices.Insert(said, rapid.IntRange(0, len(said)-1).Draw(t, "at"), stranger.Draw(t, "stranger"))
		for _, step := range router.Route(strings.Join(said, " "), p, router.Memory{}) {
			if step.Kind == router.Do && step.Acts() {
				t.Fatalf("%q made the call %s", said, step.Spell())
			}
		}
	})
}

func TestOnlyAPlainYesTakesAnOffer(t *testing.T) {
	p, m := shop(), router.Memory{Offer: tools.NewCall("run_tests", "exclude", "orders")}
	for message, takes := range map[string]bool{
		"yes": true, "Yes, please!": true, "ok": true, "go ahead": true, "run it": true,
		"no": false, "yes?": false, "ok thanks": false, "yes but only customers": false, "yes, tomorrow": false, "not sure": false,
	} {
		step := router.Route(message, p, m)[0]
		if acted := step.Kind == router.Do && step.Acts(); acted != takes || acted && step.Spell() != m.Offer.Spell() {
			t.Errorf("%s: %+v", message, step)
		}
	}
}

func BenchmarkRouteOn1000Operations(b *testing.B) {
	var lines []string
	for i := range 1000 {
		lines = append(lines, fmt.Sprintf("GET /widget%d/{id}/part%d", i/4, i))
	}
	p := project(lines...)
	for b.Loop() {
		router.Route("could you run negtive tests for the widgte7 endpoints and file defects", p, router.Memory{})
	}
}

// A pending offer makes words such as "run it" a yes, so a frame must withhold those too.
func TestAWithheldCommandTakesNoOffer(t *testing.T) {
	p, m := shop(), router.Memory{Offer: tools.NewCall("run_tests")}
	for _, frame := range []string{"don't %s", "never %s", "%s tomorrow", "%s? no.", "%s, but not yet", "should I %s?", "what if I %s?", "I will %s", "%s?", `the docs say "%s"`} {
		for _, command := range []string{"run it", "do it", "run it again", "rerun", "run all tests", "test the orders"} {
			for _, step := range router.Route(fmt.Sprintf(frame, command), p, m) {
				if step.Kind == router.Do && step.Acts() {
					t.Errorf("%q made the call %s", fmt.Sprintf(frame, command), step.Spell())
				}
			}
		}
	}
}
