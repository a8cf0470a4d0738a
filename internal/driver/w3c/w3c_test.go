package w3c_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"assay/internal/driver/w3c"
)

func connect(t *testing.T, handler http.HandlerFunc) *w3c.Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := w3c.NewClient(strings.Replace(server.URL, "//", "//user:grid-key@", 1) + "/wd/hub/?token=grid-key")
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestAnAbandonedStartIsEndedAtClose(t *testing.T) {
	ctx, abandon := context.WithCancel(t.Context())
	abandoned := make(chan struct{})
	var deleted atomic.Value
	client := connect(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodDelete {
			_, password, _ := r.BasicAuth()
			deleted.Store(r.URL.Path + " " + password)
		}
		abandon()
		<-abandoned
		fmt.Fprint(w, `{"value": {"sessionId": "s1"}}`)
	})
	_, err := client.NewSession(ctx, nil)
	close(abandoned)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if err := client.Close(); err != nil || deleted.Load() != "/wd/hub/session/s1 grid-key" {
		t.Errorf("deleted %v, with error %v", deleted.Load(), err)
	}
}

func TestErrorsAreShortAndKeepTheKey(t *testing.T) {
	for body, want := range map[string]string{
		`{"value": {"error": "session not created", "message": "no such browser\nBuild info: ..."}}`: "session not created: no such browser",
		"<html>": "but not as a WebDriver server does: check the url",
	} {
		client := connect(t, func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, http.StatusInternalServerError) })
		_, err := client.NewSession(t.Context(), nil)
		if got := fmt.Sprint(err); !strings.HasSuffix(got, want) || strings.Contains(got, "grid-key") {
			t.Errorf("got %q, want %q", got, want)
		}
		client.Close()
	}
}
