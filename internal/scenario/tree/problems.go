package tree

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"assay/internal/yamlfile"
)

// Problems collects the mistakes in a suite, so that one attempt shows them all.
type Problems struct {
	List []*yamlfile.Error
	// more is set once the list is full.
	more bool
}

const maxProblems = 20

// Add notes a mistake, unless it is already noted.
func (p *Problems) Add(at yamlfile.Position, format string, args ...any) {
	problem := yamlfile.Error{Position: at, Message: fmt.Sprintf(format, args...)}
	switch {
	case slices.ContainsFunc(p.List, func(e *yamlfile.Error) bool { return *e == problem }):
	case len(p.List) == maxProblems:
		p.more = true
	default:
		p.List = append(p.List, &problem)
	}
}

// AddError notes an error at its own place, or else at the given one.
func (p *Problems) AddError(at yamlfile.Position, err error) {
	if placed, ok := errors.AsType[*yamlfile.Error](err); ok {
		p.Add(placed.Position, "%s", placed.Message)
		return
	}
	p.Add(at, "%v", err)
}

// Full reports whether further mistakes would go unlisted.
func (p *Problems) Full() bool { return p.more }

// Err joins the mistakes in the order of their lines. It is nil if there are none.
func (p *Problems) Err() error {
	slices.SortStableFunc(p.List, func(a, b *yamlfile.Error) int {
		return cmp.Or(cmp.Compare(a.Position.File, b.Position.File), cmp.Compare(a.Position.Line, b.Position.Line))
	})
	var errs []error
	for _, problem := range p.List {
		if problem.Position.File == "" {
			errs = append(errs, errors.New(problem.Message))
		} else {
			errs = append(errs, problem)
		}
	}
	if p.more {
		errs = append(errs, errors.New("there are more mistakes: fix these first"))
	}
	return errors.Join(errs...)
}
