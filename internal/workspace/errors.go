package workspace

import (
	"errors"
	"fmt"

	"assay/internal/store"
)

// The kinds of error that are the caller's to fix. Test with [errors.Is]; the
// error's own text is fit to show.
var (
	ErrNotFound    = errors.New("not found")
	ErrInvalid     = errors.New("bad input")
	ErrConflict    = errors.New("not possible in this state") // such as a run with no target
	ErrUnreachable = errors.New("out of reach")               // the target or its definition's server is down, or refuses the credentials
)

// userError is an error of one of those kinds, whose text leaves the kind out.
type userError struct{ kind, cause error }

func (e userError) Error() string   { return e.cause.Error() }
func (e userError) Unwrap() []error { return []error{e.kind, e.cause} }

func refusef(kind error, format string, args ...any) error {
	return userError{kind, fmt.Errorf(format, args...)}
}

// badInput marks an error, if there is one, as the caller's.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return userError{ErrInvalid, err}
}

// orMissing words the store's "not found", and passes any other error on.
func orMissing(err error, format string, args ...any) error {
	if errors.Is(err, store.ErrNotFound) {
		return refusef(ErrNotFound, format, args...)
	}
	return err
}
