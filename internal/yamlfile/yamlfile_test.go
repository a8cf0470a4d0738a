package yamlfile_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"assay/internal/property"
	"assay/internal/yamlfile"
)

type limits struct {
	Wait  time.Duration `yaml:"wait"`
	Tries int           `yaml:"tries"`
}

type job struct {
	Name   string            `yaml:"name"`
	Tags   []string          `yaml:"tags"`
	Quiet  bool              `yaml:"quiet"`
	Labels map[string]string `yaml:"labels"`
	Limits limits            `yaml:",inline"`
	Then   *limits           `yaml:"then"`
	Data   any               `yaml:"data"`
}

func decode(text string) (j job, err error) {
	f, err := yamlfile.Parse("job.yaml", []byte(text))
	if err != nil {
		return j, err
	}
	err = f.Decode(f.Root, &j)
	return j, err
}

func TestDecode(t *testing.T) {
	got, err := decode("\uFEFF---\r\nname: 007\r\ntags: one\r\nquiet: yes\r\nthen: &l {wait: 2s, tries: 3}\r\n<<: *l\r\ntries: 4\r\ndata: {a: [1, x]}\r\n---\r\n")
	want := job{
		Name: "007", Tags: []string{"one"}, Quiet: true, Limits: limits{2 * time.Second, 4}, Then: &limits{2 * time.Second, 3},
		Data: map[string]any{"a": []any{1, "x"}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	if _, err := decode("# nothing yet\n"); err != nil {
		t.Error(err)
	}
}

func TestErrorsNamePlaceCauseAndFix(t *testing.T) {
	var bomb strings.Builder
	bomb.WriteString("data:\n- &a0 [x, x]\n")
	for i := range 40 {
		fmt.Fprintf(&bomb, "- &a%d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for text, want := range map[string]string{
		"then:\n  wiat: 1s":       "job.yaml:2:3: unknown key \"wiat\"; did you mean \"wait\"?\n   2 |   wiat: 1s\n     |   ^",
		"wait: 60":                "job.yaml:1:7: expected a duration with its unit",
		"tries: 1.5":              `expected a whole number, found "1.5"`,
		"name: [a]":               "expected a single value, found a list",
		"then: soon":              `expected "key: value" entries, found a single value`,
		"name: a\nname: b":        `job.yaml:2:1: "name" is already set on line 1`,
		"name: a\n---\nname: b":   "job.yaml:3:1: a second document",
		"then:\n\twait: 1s":       "indent with spaces",
		"labels: {a: ${B}}":       "put quotes around a value with ${...}",
		"name: \"open\n\ntags: a": "starts on line 1",
		"name: caf\xe9 x":         "save it as UTF-8",
		"```yaml\nname: a\n```":   "remove the ``` lines",
		"name:\u00a0a\ntags: b":   "no-break space",
		"labels:\n\u00a0 a: b":    "job.yaml:2:1: this line is indented with no-break spaces",
		"then: later":             "the keys are tries, wait",
		"name: a: b":              `put quotes around a value with ": "`,
		"name: *pw":               "job.yaml:1:7: no anchor has this name; put quotes",
		"name: !pw":               "put quotes around a value that starts with !",
		"name: &pw":               "put quotes around a value that starts with ! or &",
		"data: &a [*a]":           "contains itself",
		bomb.String():             "limit",
	} {
		if _, err := decode(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestDecodeReadsWhatYAMLWrites(t *testing.T) {
	text := rapid.StringMatching(`[ -~é]{0,12}`)
	property.Check(t, func(t *rapid.T) {
		want := job{
			Name: text.Draw(t, "name"), Tags: rapid.SliceOf(text).Draw(t, "tags"), Quiet: rapid.Bool().Draw(t, "quiet"),
			Labels: rapid.MapOf(rapid.StringMatching(`\w{1,5}`), text).Draw(t, "labels"), Limits: limits{Tries: rapid.Int().Draw(t, "tries")},
		}
		written, err := yaml.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		got, err := decode(string(written))
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("%v\n%s", err, diff)
		}
	})
}

func TestAnyErrorNamesTheFile(t *testing.T) {
	piece := rapid.SampledFrom([]string{"name", "then", "data", "<<", ": ", "\n", "  ", "\t", "- ", "[", "]", "{", "}", "&a ", "*a", `"`, "?", "!!int ", "---", "\r"})
	property.Check(t, func(t *rapid.T) {
		if _, err := decode(strings.Join(rapid.SliceOf(piece).Draw(t, "text"), "")); err != nil && !strings.HasPrefix(err.Error(), "job.yaml") {
			t.Fatal(err)
		}
	})
}

func TestSurrogatePairsAreEscapesOnlyInDoubleQuotes(t *testing.T) {
	const pair = `\ud83d\uDE00`
	got, err := decode(`tags: ["a` + pair + pair + `", '` + pair + `', ` + pair + `, "\\ud83d\\ude00", "\\` + pair + `"]`)
	if diff := cmp.Diff([]string{"a😀😀", pair, pair, `\ud83d\ude00`, `\😀`}, got.Tags); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}
