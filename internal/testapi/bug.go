package testapi

import (
	"net/http"
	"slices"
)

// Bug is a fault that can be switched on. No two share both operation and
// category, and none hides another.
type Bug struct {
	Name string
	// Operation and Category say where a tester should report it.
	Operation, Category string
	// Related is another operation under which a report is as good, if any.
	Related string
	// Description says what goes wrong, and when.
	Description string

	// A bug works in one of four ways.
	//
	// waives is the pointer, in the definition, of a rule that is not enforced.
	waives string
	// crashes picks the valid requests that get a 500.
	crashes func(*call) bool
	// after spoils the answer.
	after func(*call, *reply)
	// skips is what the handler neglects.
	skips duty
	// strikes is the operation that it works in, if that is not Operation.
	strikes string
}

// duty is something that a correct handler does.
type duty int

const (
	demandToken duty = iota + 1
	verifyToken
	checkOwner
	checkParent
	findWhatIsNew
	storeUpdate
	storeSummary
	forgetDeleted
	protectReadOnly
	escapeMarkup
)

// Bugs returns all the bugs there are.
func Bugs() []Bug {
	return slices.Concat(
		in("status_codes", statusBugs()), in("schema", schemaBugs()),
		in("required_fields", requiredBugs()), in("boundary", boundaryBugs()),
		in("authentication", authenticationBugs()), in("authorization", authorizationBugs()),
		in("workflow", workflowBugs()), in("security", securityBugs()),
	)
}

// ReportedBy reports whether a finding under an operation and category is of b.
func (b Bug) ReportedBy(operation, category string) bool {
	return category == b.Category && (operation == b.Operation || operation == b.Related && operation != "")
}

func in(category string, bugs []Bug) []Bug {
	for i := range bugs {
		bugs[i].Category = category
	}
	return bugs
}

// inSuccess spoils the object in a successful answer.
func inSuccess(spoil func(object)) func(*call, *reply) {
	return func(_ *call, r *reply) {
		if r.ok() {
			spoil(r.fields())
		}
	}
}

// inRefusal spoils the answer to invalid input.
func inRefusal(spoil func(*call, *reply)) func(*call, *reply) {
	return func(c *call, r *reply) {
		if r.status == http.StatusUnprocessableEntity {
			spoil(c, r)
		}
	}
}
