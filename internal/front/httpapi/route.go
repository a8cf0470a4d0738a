package httpapi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"assay/internal/workspace"
)

// statusGone is what the log shows for a caller who did not wait for the answer.
const statusGone = 499

// body is an answer that is only a JSON body.
type body[T any] struct{ Body T }

// answer wraps the results of a workspace call.
func answer[T any](value T, err error) (*body[T], error) { return &body[T]{value}, err }

// noContent is an answer with status 204.
type noContent = struct{}

// operation describes a route, given as "METHOD /path".
func operation(pattern, id, summary string) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	return huma.Operation{Method: method, Path: path, OperationID: id, Summary: summary}
}

// route adds an operation, and gives the workspace's errors their statuses.
func route[In, Out any](s *Server, op huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	huma.Register(s.api, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.problem(ctx, err)
		}
		return out, nil
	})
}

func (s *Server) problem(ctx context.Context, err error) error {
	if _, ok := errors.AsType[huma.StatusError](err); ok {
		return err
	}
	switch {
	case errors.Is(err, workspace.ErrNotFound):
		return huma.Error404NotFound(err.Error())
	case errors.Is(err, workspace.ErrConflict):
		return huma.Error409Conflict(err.Error())
	case errors.Is(err, workspace.ErrInvalid), errors.Is(err, workspace.ErrUnreachable):
		return huma.Error422UnprocessableEntity(err.Error())
	case ctx.Err() != nil:
		return huma.NewError(statusGone, "the request was cancelled")
	}
	s.log.Error("a request failed", "error", err)
	return huma.Error500InternalServerError("something went wrong on the server; its log says what")
}

// wordProblems puts the causes of a refused input in the error's detail, and
// keeps it from repeating what was sent, which may be a secret.
func wordProblems(_ huma.Context, _ string, v any) (any, error) {
	if problem, ok := v.(*huma.ErrorModel); ok && len(problem.Errors) > 0 {
		var causes []string
		for _, detail := range problem.Errors {
			detail.Value = nil
			causes = append(causes, strings.TrimPrefix(detail.Location+": "+detail.Message, ": "))
		}
		problem.Detail = strings.Join(causes, "; ")
		if problem.Status == http.StatusUnsupportedMediaType {
			problem.Detail += "; send Content-Type: application/json, as curl --json does"
		}
	}
	return v, nil
}

// refuse answers in the API's error format, outside a route.
func refuse(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(huma.NewError(status, detail)) // the caller may be gone
}

// download is an answer that a browser saves, and never shows as a page of this site.
type download struct {
	Type        string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

// fileType is the media type and the extension of a kind of download.
type fileType struct{ media, extension string }

func downloadOf(name string, kind fileType, write func(io.Writer) error) (*download, error) {
	var content bytes.Buffer
	err := write(&content)
	return &download{kind.media, mime.FormatMediaType("attachment", map[string]string{"filename": name + kind.extension}), content.Bytes()}, err
}

// offering documents the media types of an operation's answer.
func offering(op huma.Operation, types ...string) huma.Operation {
	content := map[string]*huma.MediaType{}
	for _, media := range types {
		content[media] = &huma.MediaType{Schema: &huma.Schema{}} // or huma would promise a base64 string
	}
	op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: content}}
	return op
}
