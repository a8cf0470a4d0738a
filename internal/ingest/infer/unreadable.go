package infer

import (
	"errors"
	"fmt"
	"strings"

	"assay/internal/catalog"
	"assay/internal/ingest/tree"
)

// unreadable counts the bodies of one sort that are labelled JSON and do not
// parse. Nothing can be inferred from them, and the user must hear why.
type unreadable struct {
	count         int
	source, cause string
}

// note looks at a body that has failed to parse.
func (u *unreadable) note(source, body string) {
	if u.count++; u.count > 1 {
		return
	}
	u.source, u.cause = source, "it cannot be parsed"
	_, err := tree.ParseJSON(strings.TrimPrefix(body, "\ufeff"))
	if fault, ok := errors.AsType[*tree.Error](err); ok {
		u.cause = fmt.Sprintf("on its line %d, %s", fault.Line, strings.TrimPrefix(fault.Problem, tree.NotJSON))
	}
}

// noteRequest notes the request's body, if it had to be kept byte for byte.
func (u *unreadable) noteRequest(e *Exchange, in catalog.Input) {
	body, verbatim := in.Body.(catalog.Verbatim)
	if _, unknown := variableOf(body); verbatim && !unknown && !e.Failed && catalog.MediaKindOf(in.MediaType) == catalog.JSON {
		u.note(e.Source, string(body))
	}
}

func (u *unreadable) warn(r *Recording, what string) {
	more := ""
	if u.count > 1 {
		more = fmt.Sprintf("; the same goes for %d more", u.count-1)
	}
	if u.count > 0 {
		r.Warn("%s: no field is inferred from this %s, which is not valid JSON (%s)%s", u.source, what, u.cause, more)
	}
}
