package report_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"assay/internal/report"
)

func TestParseOutputs(t *testing.T) {
	outputs, err := report.ParseOutputs([]string{"JSON=a=b.json", "har=-", "json=./a=b.json"})
	if err != nil || len(outputs) != 2 || outputs[0] != (report.Output{Kind: "json", Path: "a=b.json"}) || !outputs.NeedsTraffic() || !outputs.UsesStdout() {
		t.Errorf("got %v, %v", outputs, err)
	}
	for want, specs := range map[string][]string{
		"write KIND=FILE":      {"report.json"},
		`did you mean "junit"`: {"junti=r.xml"},
		"its own file":         {"json=r", "html=./r"},
	} {
		_, err := report.ParseOutputs(specs)
		wantError(t, err, want)
	}
}

func TestCheckRefusesBeforeTheRun(t *testing.T) {
	dir := t.TempDir()
	definition := filepath.Join(dir, "openapi.json")
	if err := os.WriteFile(definition, []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{dir: "it is a folder", definition: "would replace it", filepath.Join(definition, "r"): "choose another file"} {
		wantError(t, report.Outputs{{Kind: "json", Path: path}}.Check(definition), "cannot write the json report", want)
	}
}

func TestAFailedWriteLosesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	outputs := report.Outputs{{Kind: "json", Path: filepath.Join(dir, "r.json")}, {Kind: "html", Path: filepath.Join(dir, "r.html")}}
	if err := outputs.Check(); err != nil {
		t.Fatal(err)
	}
	if err := outputs[:1].Write(smallRun(), io.Discard); err != nil {
		t.Fatal(err)
	}

	unwritable := largeRun()
	unwritable.Started = time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC) // JSON has no form for this year
	wantError(t, outputs.Write(unwritable, io.Discard), "cannot write the json report")

	if kept, err := report.ReadJSON(outputs[0].Path); err != nil || kept.Title != "Payments" {
		t.Errorf("the earlier report is lost: %v", err)
	}
	if files, _ := os.ReadDir(dir); len(files) != 2 {
		t.Errorf("want the two reports and no draft, got %v", files)
	}
}
