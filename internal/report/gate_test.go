package report_test

import (
	"slices"
	"strings"
	"testing"

	"assay/internal/config"
	"assay/internal/report"
	"assay/result"
)

func TestGate(t *testing.T) {
	older := smallRun()
	older.Findings = older.Findings[:1]
	flicker := func(kind string) func(*result.Run) {
		return func(r *result.Run) {
			r.Findings = r.Findings[:1]
			r.Findings[0].Kind, r.Findings[0].Intermittent = kind, true
		}
	}
	for name, tc := range map[string]struct {
		gate   report.Gate
		change func(*result.Run)
		want   string
	}{
		"no settings":   {want: "FAILED: 2 findings (1 medium, 1 low)"},
		"all known":     {gate: report.Gate{Baseline: smallRun()}, want: "PASSED: no finding fails the run; 2 known from the baseline"},
		"one new":       {gate: report.Gate{Baseline: older}, want: "FAILED: 1 finding (1 low); 1 known from the baseline"},
		"at fail-on":    {gate: report.Gate{FailOn: "Medium"}, want: "FAILED: 1 finding (1 medium); 1 below --fail-on"},
		"below fail-on": {gate: report.Gate{FailOn: result.High}, want: "PASSED: no finding fails the run; 2 below --fail-on"},
		"accepted": {
			gate: report.Gate{Accepted: []config.Accepted{{ID: older.Findings[0].ID, Reason: "a"}, {Category: "schema", Reason: "b"}}},
			want: "PASSED: no finding fails the run; 2 accepted",
		},
		"accepted elsewhere": {
			gate: report.Gate{Accepted: []config.Accepted{{Operation: "POST /payments", Category: "schema", Reason: "a"}, {Reason: "b"}}},
			want: "FAILED: 2 findings",
		},
		"enough reach":       {gate: report.Gate{MinReach: 66}, want: "FAILED"},
		"too little reach":   {gate: report.Gate{MinReach: 67}, want: "INCONCLUSIVE: only 2 of 3 operations (66%) could be reached, and --min-reach is 67%; 2 findings"},
		"intermittent":       {change: flicker("wrong_type"), want: "PASSED: no finding fails the run; 1 intermittent"},
		"intermittent crash": {change: flicker("server_error"), want: "FAILED: 1 finding"},
		"inconclusive stays": {
			gate: report.Gate{Baseline: smallRun()}, want: "INCONCLUSIVE: the target is down",
			change: func(r *result.Run) { r.Outcome, r.Reason = result.OutcomeInconclusive, "the target is down" },
		},
		"known crash killed the target": {
			gate: report.Gate{Baseline: smallRun()}, want: "INCONCLUSIVE: the target died",
			change: func(r *result.Run) { r.Reason = "the target died" },
		},
		"failure without a finding": {
			gate: report.Gate{Baseline: smallRun()}, want: "FAILED",
			change: func(r *result.Run) { addCheck(r, result.Check{Verdict: result.Failed}) },
		},
	} {
		run := smallRun()
		if tc.change != nil {
			tc.change(run)
		}
		tc.gate.Apply(run)
		if got := report.Headline(run); !strings.HasPrefix(got, tc.want) {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestGateSaysWhatIsOutOfDate(t *testing.T) {
	fixed := smallRun()
	gone := fixed.Findings[0]
	fixed.Findings = fixed.Findings[1:]
	for i := range fixed.Checks {
		if fixed.Checks[i].Finding == gone.ID {
			fixed.Checks[i].Verdict = result.Passed
		}
	}
	report.Gate{Baseline: smallRun(), Accepted: []config.Accepted{{ID: "0123456789", Reason: "old"}}}.Apply(fixed)
	wantInOrder(t, strings.Join(fixed.Notes, "\n"), "1 finding of the baseline did not appear", gone.ID, "not found by this run: 0123456789")

	narrow := smallRun()
	narrow.Settings.Categories, narrow.Notes = []string{"schema"}, nil
	if (report.Gate{Accepted: []config.Accepted{{Category: "boundary", Reason: "old"}}}).Apply(narrow); narrow.Notes != nil {
		t.Errorf("a run that did not look says %q", narrow.Notes)
	}

	other := smallRun()
	report.Gate{Baseline: largeRun()}.Apply(other)
	wantInOrder(t, strings.Join(other.Hints, "\n"), "Warehouse API", "no operation in common")
}

func TestGateSettings(t *testing.T) {
	wantError(t, report.Gate{FailOn: "hgih"}.Validate(), "--fail-on", `did you mean "high"`)
	wantError(t, report.Gate{MinReach: 101}.Validate(), "--min-reach")
	if got := (report.Gate{Baseline: smallRun()}).Working(); !slices.Equal(got, []string{"POST /payments", "GET /payments/{id}"}) {
		t.Errorf("working: %q", got)
	}
}
