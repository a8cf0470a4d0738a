package scenario_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"assay/internal/scenario"
	"assay/result"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

// TestTranscripts runs the files of each archive in testdata, and compares
// what came of them with the archive's file "want".
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			extract(t, archive)
			want := &archive.Files[slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == "want" })]
			got := transcript(t, startAPI(t))
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(want.Data), got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func transcript(t *testing.T, a *api) string {
	suite, err := scenario.Load(scenario.Find("."), a.options(t))
	if err != nil {
		return fmt.Sprintf("%v\n%d requests\n", err, len(a.log()))
	}
	run, err := suite.Run(t.Context(), scenario.RunOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, c := range run.Checks {
		if c.Category != "schema" || c.Verdict != result.Passed {
			fmt.Fprintln(&text, strings.TrimSpace(fmt.Sprintf("%s %s / %s  %s", c.Verdict, c.Operation, c.Name, c.Reason)))
		}
	}
	slices.SortFunc(run.Findings, func(a, b result.Finding) int { return strings.Compare(a.Source, b.Source) })
	for _, f := range run.Findings {
		fmt.Fprintf(&text, "%s %s, checks: %d\n%s\n", f.Source, f.Kind, len(f.Checks), f.Excerpt)
	}
	for _, left := range run.LeftBehind {
		fmt.Fprintln(&text, "left behind:", left.Object)
	}
	fmt.Fprintf(&text, "%s, %d requests\n", run.Outcome, run.Summary.Requests)
	return regexp.MustCompile(`127\.0\.0\.1:\d+`).ReplaceAllString(text.String(), "…")
}
