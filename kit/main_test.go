package kit_test

import (
	"context"
	"fmt"
	"html"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"assay/internal/sample"
)

// recorder stands in for a test where there is none, as in an example, or where
// the point is that it fails.
type recorder struct {
	testing.TB
	output   strings.Builder
	failed   bool
	cleanups []func()
}

func (r *recorder) Helper()                         {}
func (r *recorder) Name() string                    { return "Test/a b" }
func (r *recorder) Context() context.Context        { return context.Background() }
func (r *recorder) Failed() bool                    { return r.failed }
func (r *recorder) Cleanup(f func())                { r.cleanups = append(r.cleanups, f) }
func (r *recorder) Log(args ...any)                 { fmt.Fprintln(&r.output, args...) }
func (r *recorder) Logf(format string, args ...any) { r.Log(fmt.Sprintf(format, args...)) }
func (r *recorder) Error(args ...any)               { r.failed = true; r.Log(args...) }
func (r *recorder) Fatal(args ...any)               { r.Error(args...); runtime.Goexit() }

func (r *recorder) Errorf(format string, args ...any) { r.Error(fmt.Sprintf(format, args...)) }

func record(test func(t testing.TB)) *recorder {
	r, done := new(recorder), make(chan struct{})
	go func() {
		defer close(done)
		test(r)
	}()
	<-done
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
	return r
}

// asTest runs an example as go test would run a test, and prints the log if it fails.
func asTest(test func(t testing.TB)) {
	if r := record(test); r.failed {
		fmt.Print(r.output.String())
	}
}

// failure returns the log of a test that must fail with the given words.
func failure(t *testing.T, want string, test func(t testing.TB)) string {
	t.Helper()
	r := record(test)
	if !r.failed || !strings.Contains(r.output.String(), want) {
		t.Errorf("failed = %v with the log below, want a failure that says %q\n%s", r.failed, want, &r.output)
	}
	return r.output.String()
}

// rerun runs one test of this binary in a new process, with more in its environment.
func rerun(t *testing.T, name string, environ ...string) (output string, passed bool) {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+name+"$")
	cmd.Env = append(os.Environ(), environ...)
	out, err := cmd.CombinedOutput()
	return string(out), err == nil && strings.Contains(string(out), "--- PASS: "+name)
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

// shop is the sample payments API, with a page and a chat beside it.
func shop() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", sample.New(""))
	mux.HandleFunc("/checkout", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			fmt.Fprintf(w, "<title>Paid</title><table><tr><th>Amount<th>Currency<th>Receipt<tr><td>%s<td>%s<td>%s</table>",
				html.EscapeString(r.FormValue("amount")), html.EscapeString(r.FormValue("currency")), html.EscapeString(r.FormValue("receipt")))
			return
		}
		fmt.Fprint(w, `<!doctype html><form method="post"><label>Amount <input name="amount"></label>
			<label>Currency <select name="currency"><option>USD<option>EUR</select></label>
			<label><input type="checkbox" name="receipt"> Send a receipt</label> <button>Pay</button></form>`)
	})
	mux.HandleFunc("/chat", func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close(websocket.StatusNormalClosure, "")
		if _, _, err := conn.Read(r.Context()); err != nil {
			return
		}
		for _, token := range []string{"You paid ", "12 ", "EUR."} {
			_ = conn.Write(r.Context(), websocket.MessageText, fmt.Appendf(nil, `{"token": %q}`, token))
		}
	})
	return mux
}
