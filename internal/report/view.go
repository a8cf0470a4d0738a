package report

import (
	"net/http"
	"time"

	"assay/result"
)

// The web page shows the same ranking, groups and wording as the HTML report.
type (
	// Page is a run as the HTML report arranges it.
	Page = page
	// Ranked is a finding in its place.
	Ranked = finding
	// Area is a group of operations.
	Area = area
	// Row is one operation of an area.
	Row = row
	// Obstacle is a reason that operations were not reached.
	Obstacle = obstacle
	// Segment is one part of a bar.
	Segment = segment
)

// Arrange ranks and groups what a run holds. The run may lack its checks.
func Arrange(run *result.Run) Page { return newPage(run) }

// VerdictBar shares a bar between the verdicts of some checks.
func VerdictBar(s result.Summary) []Segment { return verdictBar(s) }

// ReachBar shares a bar between the operations that were reached and the rest.
func ReachBar(s result.Summary) []Segment { return reachBar(s.Reached, s.Operations) }

// Reach is the percentage of operations reached.
func Reach(s result.Summary) int { return reach(s) }

// CheckTally counts verdicts in words.
func CheckTally(s result.Summary) string { return checkTally(s) }

// Brief rounds a duration to what a reader cares about.
func Brief(d time.Duration) string { return brief(d) }

// Words turns a name such as server_error into words.
func Words(name string) string { return words(name) }

// Status is a status code with its name.
func Status(code int) string { return status(code) }

// Message lays out headers and a body, with JSON indented.
func Message(header http.Header, body string) string { return httpMessage(header, body) }

// SplitOperation parts a method from the pieces of its path. A written test's name has no method.
func SplitOperation(name string) (method string, segments []string) {
	o := splitOperation(name)
	return o.Method, o.Segments()
}
