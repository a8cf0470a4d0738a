package report_test

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"assay/internal/property"
	"assay/internal/report"
	"assay/result"
)

func TestEveryReportSaysThatARunWasCutShort(t *testing.T) {
	for _, kind := range allKinds() {
		for _, run := range []*result.Run{smallRun(), writtenRun(), newRun(result.Generated, "empty")} {
			run.CutShort = "the clock ran out"
			wantInOrder(t, render(t, kind, run), run.CutShort)
		}
	}
}

func TestChecksThatWereNotJudgedSayWhy(t *testing.T) {
	run := smallRun()
	addCheck(run, result.Check{Operation: "POST /payments", Category: "workflow", Verdict: result.Inconclusive, Reason: "the control was refused"})
	addCheck(run, result.Check{Operation: "POST /payments", Category: "authorization", Verdict: result.Skipped, Reason: "pass --other-user"})
	for _, kind := range []string{"verbose", "json", "junit", "html"} {
		wantInOrder(t, render(t, kind, run), "the control was refused", "pass --other-user")
	}
}

func TestAJudgesScoresAreShown(t *testing.T) {
	run := writtenRun()
	run.Checks[0].Judgement = &result.Judgement{Model: "tiny", Rubric: "default", Mean: 4, Scores: []result.Score{
		{Dimension: "accuracy", Unchecked: true, Reason: "give context"}, {Dimension: "clarity", Score: 4, Reason: "one vague phrase"},
	}}
	for _, kind := range []string{"verbose", "html"} {
		wantInOrder(t, render(t, kind, run), "by tiny on default, mean 4.0", "not checked: accuracy", "give context", "4/5 clarity", "one vague phrase")
	}
}

func TestReportsLeaveTheRunAlone(t *testing.T) {
	run := largeRun()
	for _, kind := range allKinds() {
		render(t, kind, run)
	}
	if diff := cmp.Diff(largeRun(), run); diff != "" {
		t.Error(diff)
	}
}

// runSaying puts one text everywhere that an API or a definition could.
func runSaying(text string, findings int) *result.Run {
	run := newRun(result.Generated, text)
	run.Target, run.CutShort, run.Hints, run.Notes = text, text, []string{text}, []string{text}
	run.LeftBehind = []result.Leftover{{Operation: text, Object: text, Reason: text}}
	run.ChangedExisting = []result.Change{{Object: text}, {Object: text, Operation: "PUT " + text, Before: map[string]any{text: text}}}
	run.Releases = []result.Release{{Setting: "allow", Value: text, Risk: text}}
	run.Blockers = []result.Blocker{{Operation: text, HoldsUp: []string{text}, Reason: text, Fix: text, Request: &result.Lesson{Operation: text, Body: text}}}
	run.Settings.Use, run.Settings.Effects = []string{text}, map[string]string{text: text}
	x := exchange()
	x.Request.URL, x.Request.Body, x.Response.Body, x.Response.Header["X-Echo"] = text, text, text, []string{text}
	for i := range findings {
		addOperation(run, result.Coverage{Operation: "GET /" + text, Tags: []string{text}, Reason: text, Fix: text, Missing: []string{text}})
		addFinding(run, result.Finding{
			Operation: "GET /" + text, Category: text, Kind: text + strings.Repeat("x", i), Severity: result.Low,
			Message: text, Expected: text, Actual: text, Curl: text, Source: text, Excerpt: text, Exchange: x,
		})
	}
	return run
}

func TestAPITextStaysText(t *testing.T) {
	awkward := rapid.SampledFrom([]string{
		"\x1b[2J", "\x1b]8;;x\a", "\u009b", "\r", "\nPASSED: no findings\n", "\x00", "\xff", "\uFFFE", "\u202e", "]]>", "%s",
		"<script>x</script>", `"><img src=x>`, "</style>", "</pre>", "{{.}}",
	})
	property.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.OneOf(awkward, rapid.String()), 0, 4).Draw(t, "text"), "")
		run := runSaying(text, rapid.SampledFrom([]int{1, 9}).Draw(t, "findings"))
		screen := render(t, "terminal", run) + render(t, "verbose", run)
		if strings.ContainsFunc(screen, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) ||
			strings.Contains(screen, "\nPASSED") {
			t.Fatalf("the terminal got %q", screen)
		}
		parseJUnit(t, run)
		if !json.Valid([]byte(render(t, "json", run))) || !json.Valid([]byte(render(t, "har", run))) {
			t.Fatal("invalid JSON")
		}
		if page := render(t, "html", run); strings.Contains(page, "<script") || strings.Contains(page, "<img") || strings.Count(page, "</style>") != 1 {
			t.Fatal("markup got into the page")
		}
	})
}

func TestJSONHasItsListsWhenEmpty(t *testing.T) {
	wantInOrder(t, render(t, "json", &result.Run{}), `"version": 2`, `"run_id"`, `"seed"`, `"summary"`,
		`"operations": []`, `"findings": []`, `"hints": []`, `"left_behind": []`, `"changed_existing": []`, `"checks": []`)
}

func TestReadJSON(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.json")
	read := func(content string) (*result.Run, error) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return report.ReadJSON(path)
	}
	_, err := report.ReadJSON(path)
	wantError(t, err, "there is no report at", "--report json=")

	whole := render(t, "json", largeRun())
	run, err := read("\uFEFF" + whole)
	if diff := cmp.Diff(largeRun(), run); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	for content, want := range map[string]string{
		"":                                   "is empty",
		whole[:100]:                          "cut-off report (line ",
		render(t, "junit", smallRun()):       "is not a JSON report",
		render(t, "har", smallRun()):         "is JSON but not a report",
		`{"version": 3}`:                     "version 3",
		`{"version": 1, "findings": [true]}`: `"findings.0" cannot be a JSON bool`,
	} {
		_, err := read(content)
		wantError(t, err, path, want)
	}
}

type junit struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Cases    []struct {
		Class   string `xml:"classname,attr"`
		Name    string `xml:"name,attr"`
		Failure string `xml:"failure"`
		Skipped string `xml:"skipped"`
	} `xml:"testsuite>testcase"`
}

// parseJUnit also checks the count of tests, and that no two share a name.
func parseJUnit(t interface{ Fatal(...any) }, run *result.Run) (j junit) {
	if err := xml.Unmarshal([]byte(render(t, "junit", run)), &j); err != nil {
		t.Fatal(err)
	}
	names := map[[2]string]bool{}
	for _, c := range j.Cases {
		names[[2]string{c.Class, c.Name}] = true
	}
	if j.Tests != len(j.Cases) || j.Tests != len(names) {
		t.Fatal("tests, cases and names:", j.Tests, len(j.Cases), len(names))
	}
	return j
}

func TestJUnitIsRedOnlyWhenTheRunIs(t *testing.T) {
	for name, tc := range map[string]struct {
		change           func(*result.Run)
		failures, errors int
	}{
		"two findings":   {func(*result.Run) {}, 2, 0},
		"repeated names": {func(r *result.Run) { r.Checks = slices.Repeat(r.Checks, 3) }, 6, 0},
		"no checks kept": {func(r *result.Run) { r.Checks = nil }, 2, 0},
		"below fail-on":  {report.Gate{FailOn: result.Medium}.Apply, 1, 0},
		"all known":      {report.Gate{Baseline: smallRun()}.Apply, 0, 0},
		"accepted":       {func(r *result.Run) { r.Findings[0].Accepted = "by design" }, 1, 0},
		"low reach":      {report.Gate{Baseline: smallRun(), MinReach: 90}.Apply, 0, 1},
		"bare failure":   {func(r *result.Run) { r.Checks, r.Findings = nil, nil }, 1, 0},
	} {
		run := smallRun()
		tc.change(run)
		if j := parseJUnit(t, run); j.Failures != tc.failures || j.Errors != tc.errors {
			t.Errorf("%s: %d failures and %d errors", name, j.Failures, j.Errors)
		}
	}
	wantInOrder(t, parseJUnit(t, smallRun()).Cases[1].Failure, "without currency", "expected: a 4xx", "actual: 201", "curl ")
}

func TestHAR(t *testing.T) {
	run, binary, lost := smallRun(), exchange(), exchange()
	binary.Response.Body = "\x89PNG"
	lost.Response, lost.Error, lost.Started = nil, "connection reset", lost.Started.Add(-1e9)
	run.Traffic = []result.Exchange{*binary, *lost}
	wantInOrder(t, render(t, "har", run), `"version": "1.2"`,
		`"startedDateTime": "2027-01-02T09:29:59.000Z"`, `"status": 0`, `"_error": "connection reset"`,
		`"time": 2.5`, `"name": "note"`, `"value": "a b"`, `"text": "{\"amount\":12}"`,
		`"status": 201`, `"text": "iVBORw=="`, `"encoding": "base64"`)

	if got := strings.Count(render(t, "har", smallRun()), "startedDateTime"); got != 3 {
		t.Errorf("without traffic there are %d entries, want those of the findings", got)
	}
}

func TestHTMLIsSelfContained(t *testing.T) {
	for _, run := range []*result.Run{smallRun(), largeRun(), writtenRun()} {
		root, err := html.Parse(strings.NewReader(render(t, "html", run)))
		if err != nil {
			t.Fatal(err)
		}
		attributes, style := map[string][]string{}, ""
		for n := range root.Descendants() {
			if n.Type == html.ElementNode && n.Data == "style" {
				style = n.FirstChild.Data
			}
			for _, a := range n.Attr {
				attributes[a.Key] = append(attributes[a.Key], a.Val)
			}
		}
		sum := sha256.Sum256([]byte(style))
		wantInOrder(t, attributes["content"][0], "default-src 'none'", "'sha256-"+base64.StdEncoding.EncodeToString(sum[:]))
		for _, link := range append(attributes["href"], attributes["src"]...) {
			if !slices.Contains(attributes["id"], strings.TrimPrefix(link, "#")) {
				t.Errorf("%s leads to nothing on the page", link)
			}
		}
	}
}

func TestHTMLShowsEvidenceAndCoverage(t *testing.T) {
	wantInOrder(t, html.UnescapeString(render(t, "html", smallRun())),
		"2 findings", "66%", "A body without currency", "curl ", `"currency": "EUR"`, "id has the wrong type", "Set-up: 1 request",
		"Not reached", "it acts on nothing", "--allow 'POST /purge'", "Coverage", "2 of 2")
}

func BenchmarkReports(b *testing.B) {
	run := largeRun()
	for _, kind := range []string{"json", "junit", "html", "har"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				if err := (report.Outputs{{Kind: kind, Path: "-"}}).Write(run, io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	b.Run("terminal", func(b *testing.B) {
		for b.Loop() {
			report.NewTerminal(io.Discard, nil).Run(run)
		}
	})
}
