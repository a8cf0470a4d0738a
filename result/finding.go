package result

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
)

// Severity ranks findings.
type Severity string

// The severities, from the gravest down.
const (
	Critical Severity = "critical"
	High     Severity = "high"
	Medium   Severity = "medium"
	Low      Severity = "low"
)

// Rank is higher for a graver severity, and 0 for an unknown one.
func (s Severity) Rank() int {
	return slices.Index([]Severity{Low, Medium, High, Critical}, s) + 1
}

// Finding is one fault: the failed checks that share a cause.
type Finding struct {
	// ID is the same in every run that shows the fault. See [FindingID].
	ID        string   `json:"id"`
	Operation string   `json:"operation"`
	Category  string   `json:"category"`
	Severity  Severity `json:"severity"`
	// Kind names the sort of fault, such as "server_error" or "wrong_type".
	// Reports use it to group like findings of different operations.
	Kind     string `json:"kind"`
	Message  string `json:"message"`
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
	// Curl repeats the request, with secrets taken from the environment.
	Curl string `json:"curl"`
	// Code is the fault's code in the Web Fuzzing Commons catalogue, if any.
	Code int `json:"wfc_code,omitempty"`
	// Source is the place in the definition or scenario, as "file:line".
	Source string `json:"source,omitempty"`
	// Excerpt is the source line of a written test, with a caret under the place.
	Excerpt string `json:"excerpt,omitempty"`
	// Checks names the failed checks that the finding stands for.
	Checks []string `json:"checks,omitempty"`
	// Intermittent is set when the failure did not repeat with fresh data.
	Intermittent bool `json:"intermittent,omitempty"`
	// Known is set when the baseline already has the finding.
	Known bool `json:"known,omitempty"`
	// Accepted is the user's reason for living with the finding.
	Accepted string `json:"accepted,omitempty"`

	// Setup holds the exchanges that made what Exchange acts on, in order.
	Setup []Exchange `json:"setup,omitempty"`
	// Exchange is the smallest request that shows the fault, with its answer.
	Exchange *Exchange `json:"exchange,omitempty"`
	// Want describes the answer that Exchange gets once the fault is fixed.
	Want *Want `json:"want,omitempty"`
}

// Want is what a right answer looks like, so that a finding can become a written test.
type Want struct {
	// Status lists codes and classes, such as "404" and "2xx". Any one will do.
	Status []string `json:"status,omitempty"`
	// Conforms asks that the answer follow the definition.
	Conforms bool `json:"conforms,omitempty"`
	// JSON holds values by their paths in the body.
	JSON map[string]any `json:"json,omitempty"`
	// BodyLacks is text that the body must not hold.
	BodyLacks string `json:"body_lacks,omitempty"`
	// HeaderLacks holds values that headers must not have.
	HeaderLacks map[string]string `json:"header_lacks,omitempty"`
	// Rule is an expression of a rule file that must be true.
	Rule string `json:"rule,omitempty"`

	// Control is the request before it was spoiled. It must be accepted, or a refusal of the spoiled one proves nothing.
	Control *Request `json:"control,omitempty"`
	// Item is the path of an item, such as "data[]", without which a list shows nothing of the fault.
	Item string `json:"item,omitempty"`
	// Existing is set if the request names an object that no set-up makes. A 404 may then mean only that it is gone.
	Existing bool `json:"existing,omitempty"`
}

// FindingID derives an id from what a fault is, never from the data that showed it.
func FindingID(operation, category, cause string) string {
	sum := sha256.Sum256([]byte(operation + "\x00" + category + "\x00" + cause))
	return hex.EncodeToString(sum[:5])
}

// Rank sorts findings with the gravest first, in an order that is stable across runs.
func Rank(findings []Finding) {
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(b.Severity.Rank(), a.Severity.Rank()),
			cmp.Compare(a.Category, b.Category),
			cmp.Compare(a.Operation, b.Operation),
			cmp.Compare(a.ID, b.ID),
		)
	})
}
