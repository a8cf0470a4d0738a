//go:build integration

package web_test

import (
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"assay/internal/builtin"
	"assay/internal/config"
	"assay/internal/sample"
	"assay/internal/workspace/workspacetest"
	"assay/kit/client"
	"assay/kit/plugintest"
	"assay/plugin"
)

// tester uses a site in Chromium.
type tester struct {
	*site
	*client.Browser
}

func TestInChromium(t *testing.T) {
	plugins := plugintest.Registry(t, nil, builtin.Plugins()...)
	for name, test := range map[string]func(tester){
		"from an upload to the trend": fromUploadToTrend,
		"chat":                        chatBesideTheResults,
		"stopping a run":              stoppingARun,
		"forms and filters":           formsAndFilters,
		"adding users":                addingUsers,
		"teaching a request":          teachingARequest,
		"mending the port":            mendingThePort,
		"running a collection":        runningACollection,
		"comparing across pages":      comparingAcrossPages,
		"editing a scenario":          editingAScenario,
		"saving the model":            savingTheModel,
		"a phone on its side":         aPhoneOnItsSide,
		"every page is accessible":    everyPageIsAccessible,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newTester(t, plugins))
		})
	}
}

func newTester(t *testing.T, plugins *plugin.Registry) tester {
	s := newSite(t, config.Config{})
	browser, err := client.OpenBrowser(t.Context(), plugins)
	must(t, err)
	t.Cleanup(func() { must(t, browser.Close()) })
	browser.Wait = 30 * time.Second
	browser.Base, err = url.Parse(s.url)
	must(t, err)
	return tester{s, browser}
}

func (u tester) open(path string) {
	u.t.Helper()
	must(u.t, u.Open(u.t.Context(), path))
}

// press clicks the button or link with a text, within what a selector finds.
func (u tester) press(within, text string) {
	u.t.Helper()
	must(u.t, u.Click(u.t.Context(), client.Text(text).In(client.CSS(within))))
}

func (u tester) enter(label, text string) {
	u.t.Helper()
	must(u.t, u.Fill(u.t.Context(), client.Label(label), text))
}

func (u tester) sees(within string, texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		must(u.t, u.WaitText(u.t.Context(), client.CSS(within), text))
	}
}

func (u tester) eval(function string, args ...any) any {
	u.t.Helper()
	value, err := u.Eval(u.t.Context(), function, args...)
	must(u.t, err)
	return value
}

// drop drags some files, given by their names, onto the page.
func (u tester) drop(files map[string]string) {
	u.eval(`(files) => {
		const dataTransfer = new DataTransfer();
		for (const [name, content] of Object.entries(files)) dataTransfer.items.add(new File([content], name));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	}`, files)
}

func fromUploadToTrend(u tester) {
	api := workspacetest.NewAPI(u.t)
	u.open("/")
	u.drop(map[string]string{"openapi.json": string(sample.Definition(workspacetest.Token))})
	u.sees(".drop", "openapi.json")
	u.press("main", "Read the definition")
	u.sees("main", "OpenAPI 3.1", "Create a payment")
	u.press("main", "Set the target")
	u.enter("Base URL", api.URL)
	u.press("main", "Save target")
	u.sees("main", "Confirm the target", api.URL)
	u.press("main", "Confirm and run")
	u.sees("main", "Nothing could be concluded", "rejected with 401/403, so the token may be missing, expired or wrong")

	u.press("main", "Check the target")
	u.enter("Token or API key", workspacetest.Token)
	u.press("main", "Test connection")
	u.sees(".footer", "Connected")
	u.press("header", "Run tests")
	u.sees("#toasts", "changes that a run would not use")
	u.press("main", "Save target")
	u.sees("#toasts", "Target saved")
	u.press("header", "Run tests")
	u.sees("main", "2 findings in 2 operations", "without the required currency", "wrong type in paymentId")

	u.press("main", "Create defects")
	u.sees("#toasts", "Created 2 defects")
	u.sees("main", "#1", "#2")
	u.press("#tabs", "Trends")
	u.sees("main", "Operations that fail most", "2 runs")
	if tip := u.eval(`() => document.querySelector(".chart a:last-of-type").ariaLabel`); !strings.HasPrefix(fmt.Sprint(tip), "Findings: 2.") {
		u.t.Errorf("the last column says %q", tip)
	}
}

func chatBesideTheResults(u tester) {
	_, at := u.project(workspacetest.NewAPI(u.t), true)
	u.open(at)
	u.sees("aside", "built-in router")
	u.press("aside", "Run all tests")
	u.sees(".transcript", "2 findings", "Answered by the built-in router")
	u.sees("main", "2 findings in 2 operations")

	u.enter("Message", "explain the second one "+markup)
	must(u.t, u.Press(u.t.Context(), client.Label("Message"), "Enter"))
	u.sees(".transcript", "explain_failure", markup)
	u.sees("main", "Copy as curl")
	u.open(at + "/trends")
	u.sees(".transcript", "run_tests", markup)
	u.enter("Message", "should I test refunds?")
	must(u.t, u.Press(u.t.Context(), client.Label("Message"), "Enter"))
	u.sees(".transcript", "Shall I run all tests on refunds?")
	u.press("aside", "Yes")
	u.sees(".transcript", "Covered: only")
	u.sees("main", "2 of 2")
	must(u.t, u.Click(u.t.Context(), client.CSS("[data-clear] button")))
	u.sees(".transcript", "Say what to test")
}

func stoppingARun(u tester) {
	api := workspacetest.NewAPI(u.t)
	_, at := u.project(api, true)
	api.Stalling.Store(true)
	u.open(at)
	u.press("aside", "Run all tests")
	u.sees("main", "Testing…", "Reaching")
	u.sees(".transcript", "of 6 reached")
	workspacetest.Eventually(u.t, "the run waits", func() bool { return api.Stalled.Load() > 0 })

	u.open(at) // leaving the chat's turn does not end its run
	u.press("main", "Stop the run")
	u.sees("#toasts", "Stopping")
	u.sees("main", "Cleaning up")
	api.Stalling.Store(false)
	u.sees("main", "cut short")
}

func formsAndFilters(u tester) {
	pages := u.furnish(60, "words")
	u.open(pages["target"])
	u.enter("Token or API key", "typed-with-care")
	u.enter("Known values", "no equals sign")
	u.press("main", "Save target")
	u.sees(".footer", "name=value")
	if kept := u.eval(`() => document.querySelector("#token").value`); kept != "typed-with-care" {
		u.t.Errorf("after a refusal the token field holds %q", kept)
	}

	u.open(pages["run"])
	must(u.t, u.Type(u.t.Context(), client.Label("Search findings"), "things55"))
	must(u.t, u.WaitGone(u.t.Context(), client.CSS(".finding:nth-child(2)")))
	if got := u.eval(`() => location.search + " " + document.activeElement.id`); got != "?q=things55 q" {
		u.t.Errorf("the address and the focus are %q", got)
	}
	must(u.t, u.Click(u.t.Context(), client.CSS(".finding a")))
	u.press("main", "Dismiss")
	u.enter("Reason", "by design")
	must(u.t, u.Press(u.t.Context(), client.Label("Reason"), "Enter"))
	u.sees("main", "Dismissed: by design")

	must(u.t, u.Click(u.t.Context(), client.CSS("[data-theme-switch]")))
	u.open(pages["unreached"])
	u.enter("A real value", "42")
	u.press(".values", "Save")
	u.sees(".values", "Saved for the next run")
	if theme := u.eval(`() => getComputedStyle(document.documentElement).colorScheme`); theme != "dark" {
		u.t.Errorf("the theme is %q after the switch", theme)
	}
}

func addingUsers(u tester) {
	ctx := u.t.Context()
	_, at := u.project(workspacetest.NewAPI(u.t), true)
	u.open(at + "/target")
	for i, name := range []string{"bob", "carol"} {
		must(u.t, u.Click(ctx, client.CSS(fmt.Sprintf(".users details:has(#user%d_name) > summary", i+1))))
		for field, text := range map[string]string{"name": name, "role": "viewer", "tenant": name + "s", "token": name + "-token"} {
			must(u.t, u.Fill(ctx, client.CSS(fmt.Sprintf("#user%d_%s", i+1, field)), text))
		}
	}
	u.press(".footer", "Save target")
	must(u.t, u.WaitText(ctx, client.CSS("#users"), "viewer in carols"))
	if blank := u.eval(`() => [...document.querySelectorAll(".users .blank")].filter(row => row.offsetHeight).length`); fmt.Sprint(blank) != "1" {
		u.t.Errorf("%v blank rows show, want 1", blank)
	}
}

func teachingARequest(u tester) {
	at := "/ui/projects/" + workspacetest.NewPottery(u.t).Project(u.t, u.ws)
	u.open(u.post(at+"/runs", "category=schema").finished().path)
	u.press(`[aria-label="Blockers"]`, "Teach")
	u.press("main", "Try the request")
	u.sees("main", "was not kept: answered 422")
	u.enter("Body", workspacetest.Kiln)
	u.press("main", "Try the request")
	u.sees("main pre", "cone 6, slow")
	u.press("main", "Forget")
	u.sees("main", "None yet")
}

func mendingThePort(u tester) {
	api := workspacetest.NewAPI(u.t)
	_, at := u.projectAt("http://127.0.0.1:9")
	u.get(at+"/target").press("Save target", "token="+workspacetest.Token)
	u.open(at + "/target")
	if u.eval(`() => document.querySelector(".on-move").checkVisibility()`) != false {
		u.t.Error("the question shows before the address has changed")
	}
	u.enter("Base URL", api.URL)
	u.press(".footer", "Test connection")
	u.press(".footer", "Use them there")
	u.press(".footer", "Test connection")
	u.sees(".footer", "Connected")
	u.press(".footer", "Save target")
	u.press("main", "Confirm and run")
	u.sees("main", "2 findings in 2 operations")
}

func runningACollection(u tester) {
	api := workspacetest.NewAPI(u.t)
	files := map[string]string{"local.json": paymentEnvironment(api.URL), "pay.json": paymentTests}
	u.open("/")
	u.drop(files)
	u.sees(".drop", "local.json, pay.json")
	u.press("main", "Read the definition")
	u.sees("main", "holds credentials", "run the collection's own tests")

	_, at := u.project(api, true)
	u.open(at + "/scenarios")
	u.drop(files)
	u.press("main", "Add the collection")
	u.press("main", "Accept for "+strings.TrimPrefix(api.URL, "http://"))
	u.press("main", "Run collection")
	u.sees("main", "to be above")
}

func comparingAcrossPages(u tester) {
	id, at := u.project(workspacetest.NewAPI(u.t), true)
	for range 52 {
		u.record(id, workspacetest.GeneratedRun(1, "words"))
	}
	tick := func(row string) { must(u.t, u.Check(u.t.Context(), client.CSS("#runs tr:"+row+" input"))) }
	u.open(at + "/runs")
	tick("first-child")
	must(u.t, u.Click(u.t.Context(), client.CSS(`[aria-label="Next"]`)))
	must(u.t, u.WaitFor(u.t.Context(), client.CSS(`[aria-label="Previous"]`)))
	tick("last-child")
	u.press("main", "Compare two runs")
	u.sees("main", "What changed")
}

func editingAScenario(u tester) {
	_, at := u.project(workspacetest.NewAPI(u.t), true)
	u.open(u.post(at+"/scenarios", "text={name: listing, steps: [{http: {get: /paymnts}}]}").path)
	u.enter("Source", "name: listing\nsteps:\n  - http: {get: /payments}")
	u.press("main", "Accept these steps")
	u.sees("#toasts", "not saved")
	u.press("main", "Save changes")
	u.sees(".numbered", "GET /payments")
	u.press("main", "Accept these steps")
	u.press("main", "Run scenario")
	u.sees("main", "1 of 1 scenario passed")
}

func savingTheModel(u tester) {
	u.open("/ui/model")
	u.press(".segments", "None")
	u.press(".footer", "Test connection")
	u.sees(".footer", "Connected: the built-in router answers")
	u.press(".footer", "Save")
	u.sees("#toasts", "Model settings saved")
}

func aPhoneOnItsSide(u tester) {
	_, at := u.project(workspacetest.NewAPI(u.t), true)
	u.open(at + "/chat")
	must(u.t, u.Resize(u.t.Context(), 667, 320))
	u.press("main", "List the endpoints")
	u.sees(".transcript", "list_apis")
	faults := u.eval(`() => {
		const height = document.querySelector(".transcript").offsetHeight, foot = document.querySelector(".composer").getBoundingClientRect().bottom;
		return height < innerHeight / 2 || foot > innerHeight ? [height, foot, innerHeight].join(", ") : "";
	}`)
	if faults != "" {
		u.t.Errorf("the conversation's height, the foot of the message box and the screen's height are %s", faults)
	}
}

// everyPageIsAccessible has axe-core look at each page wide and light, then narrow and dark for the rules that this can change.
func everyPageIsAccessible(u tester) {
	axe, err := os.ReadFile(os.Getenv("TEST_AXE_CORE"))
	if err != nil {
		u.t.Fatalf("TEST_AXE_CORE must name axe.min.js, as .ci/programs/web.sh has it: %v", err)
	}
	pages := u.furnish(13, markup)
	id, _ := u.project(workspacetest.NewAPI(u.t), true)
	pages["access"] = u.record(id, workspacetest.AccessRun(markup, 13)) + "?view=access"
	pottery := "/ui/projects/" + workspacetest.NewPottery(u.t).Project(u.t, u.ws)
	blocked := u.post(pottery+"/runs", "category=schema").finished()
	pages["blockers"], pages["teach"] = blocked.path, blocked.find(`href="([^"]*/teach\?[^"]*)"`)
	pages["taught"] = u.post(pottery+"/requests", "operation=POST /kilns", "body="+workspacetest.Kiln).path
	pages["collection"] = u.dropTogether(pottery+"/collection", paymentTests).path
	pages["missing"] = "/ui/nowhere"
	pages["sign-in"] = newSite(u.t, config.Config{Server: config.Server{Token: "a-long-access-token-for-the-test"}}).url
	for name, path := range pages {
		u.open(path)
		u.eval("() => {" + string(axe) + "\n}")
		for theme, width := range map[string]int{"light": 1440, "dark": 390} {
			must(u.t, u.Resize(u.t.Context(), width, 900))
			faults := u.eval(`async (theme) => {
				document.documentElement.dataset.theme = theme;
				const runOnly = theme === "dark" ? ["color-contrast", "scrollable-region-focusable", "link-name", "button-name"] : undefined;
				const {violations} = await axe.run({runOnly, resultTypes: ["violations"], preload: false});
				const faults = violations.filter(v => ["serious", "critical"].includes(v.impact)).map(v => v.id + ": " + v.nodes[0].html);
				if (document.documentElement.scrollWidth > innerWidth) faults.push("it is wider than the screen");
				return faults.join("\n");
			}`, theme)
			if faults != "" {
				u.t.Errorf("%s, %s at %d pixels: %s", name, theme, width, faults)
			}
		}
	}
}
