package plugintest

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"html"
	"image/png"
	"net/http"
	"net/url"
	"testing"
	"time"

	"assay/kit/client"
	"assay/plugin"
)

//go:embed site
var site embed.FS

// serveSite serves the pages in site, and at /echo one that shows a form's values.
func serveSite(t *testing.T) *url.URL {
	base, err := url.Parse(serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/echo" {
			http.ServeFileFS(w, r, site, "site"+r.URL.Path)
			return
		}
		time.Sleep(100 * time.Millisecond) // a slow server, so that a driver that does not wait reads the old page
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprintf(w, "<h1>%s</h1>", html.EscapeString(r.URL.Query().Encode()))
	}).URL)
	ok(t, err)
	return base
}

// Web checks the registry's web plugin.
func Web(t *testing.T, plugins *plugin.Registry) {
	base := serveSite(t)
	open := func(t *testing.T) *client.Browser {
		b, err := client.OpenBrowser(t.Context(), plugins)
		ok(t, err)
		t.Cleanup(func() { ok(t, b.Close()) })
		b.Base = base
		return b
	}
	b := open(t) // shared, because a page can cost a whole browser
	on := func(path, name string, test func(context.Context, *testing.T, *client.Browser)) {
		t.Run(name, func(t *testing.T) {
			b.Wait = 30 * time.Second
			ok(t, b.Open(t.Context(), path))
			test(t.Context(), t, b)
		})
	}
	on("/form.html", "fills in and sends a form", webForm)
	on("/form.html", "presses real keys", webKeys)
	on("/moving.html", "waits until a click can land", webWaiting)
	on("/content.html", "finds and reads", webReading)
	on("/content.html", "says why it cannot act", webRefusals)
	on("/frames.html", "enters nested frames of another site", webFrames)
	on("/content.html", "runs scripts", webScripts)
	on("/content.html", "resizes and takes a screenshot", webViewport)
	on("/app.html", "keeps pages apart", func(ctx context.Context, t *testing.T, b *client.Browser) {
		const swap = `() => { const seen = document.cookie + localStorage.length; document.cookie = localStorage.a = "a=1"; return seen; }`
		yields(b.Eval(ctx, swap))(t, "0")
		yields(b.Eval(ctx, swap))(t, "a=11")
		other := open(t)
		ok(t, other.Open(ctx, "/app.html"))
		yields(other.Eval(ctx, swap))(t, "0")
	})
}

func webForm(ctx context.Context, t *testing.T, b *client.Browser) {
	const note = "two\n\tlines: é 😀 <b>\uE007"
	ok(t, b.Fill(ctx, client.Label("Email"), "a@example.test"))
	ok(t, b.Fill(ctx, client.Label("Anything else?"), note))
	ok(t, b.Fill(ctx, client.Label("Start"), "2030-01-31"))
	ok(t, b.Select(ctx, client.Label("Country"), "Norway"))
	for range 2 {
		ok(t, b.Check(ctx, client.Label("I agree")))
		ok(t, b.Uncheck(ctx, client.Name("news")))
	}
	ok(t, b.Check(ctx, client.Text("Paid")))
	yields(b.Value(ctx, client.Name("note")))(t, note)
	ok(t, b.Fill(ctx, client.Name("note"), ""))
	ok(t, b.Fill(ctx, client.ID("editor"), "final"))
	yields(b.Text(ctx, client.ID("editor")))(t, "final")

	ok(t, b.Click(ctx, client.Text("Sign up")))
	yields(b.Text(ctx, client.CSS("h1")))(t, "country=no&day=2030-01-31&email=a%40example.test&note=&plan=paid&terms=on")
}

func webKeys(ctx context.Context, t *testing.T, b *client.Browser) {
	field := client.ID("keys")
	ok(t, b.Type(ctx, field, "a 1x"))
	ok(t, b.Press(ctx, field, "Backspace"))
	ok(t, b.Press(ctx, field, "Home"))
	yields(b.Text(ctx, client.ID("pressed")))(t, "[a][ ][1][x][Backspace][Home]")
	ok(t, b.Type(ctx, field, "Ăé😀Q?"))
	yields(b.Value(ctx, field))(t, "Ăé😀Q?a 1")

	ok(t, b.Type(ctx, client.ID("email"), "er\n"))
	yields(b.Text(ctx, client.CSS("h1")))(t, "country=fr&day=&email=older&news=on&note=&plan=free")
}

func webWaiting(ctx context.Context, t *testing.T, b *client.Browser) {
	for _, button := range []string{"Begin", "Late", "Locked", "Covered", "Stretched", "Far", "Delete"} {
		ok(t, b.Click(ctx, client.Text(button)))
	}
	ok(t, b.WaitGone(ctx, client.Text("Loading")))
	yields(b.Text(ctx, client.ID("log")))(t, "log: late locked covered stretched far confirmed")
}

func webReading(ctx context.Context, t *testing.T, b *client.Browser) {
	for _, l := range []client.Locator{client.CSS("h1"), client.XPath("//h1"), client.ID("a.b"), client.Text("open orders")} {
		yields(b.Text(ctx, l))(t, "Open orders")
	}
	yields(b.Title(ctx))(t, "Content")
	yields(b.URL(ctx))(t, b.Base.String()+"/content.html")
	yields(b.Attribute(ctx, client.CSS("h1"), "data-kind"))(t, "title")
	yields(b.Texts(ctx, client.CSS("p")))(t, []string{`It's "quoted" & fine`})
	yields(b.Texts(ctx, client.CSS("nav, aside")))(t, []string{"Floating"})
	ok(t, b.WaitFor(ctx, client.Text(`It's "quoted"`)))
	yields(b.Table(ctx, client.CSS("table")))(t, client.Table{
		Header: []string{"Item", "Price", ""},
		Rows:   [][]string{{"Tea", "3", "Remove"}, {"Milk", "3", "Remove"}, {"Total", "6", "6"}},
	})
	yields(b.Text(ctx, client.CSS("tbody td:first-child").At(2)))(t, "Milk")
	ok(t, b.Click(ctx, client.Text("Remove").In(client.ID("milk"))))
	yields(b.Texts(ctx, client.CSS("tbody td:first-child")))(t, []string{"Tea"})
	ok(t, b.Click(ctx, client.Text("In shadow")))
	ok(t, b.WaitFor(ctx, client.Text("Pressed")))
}

func webRefusals(ctx context.Context, t *testing.T, b *client.Browser) {
	b.Wait = time.Millisecond
	fails(t, b.Click(ctx, client.Text("Remove")), "2 elements match")
	fails(t, b.Click(ctx, client.Text("Save")), "no element matches")
	fails(t, b.WaitFor(ctx, client.CSS("p[hidden]")), "not visible")
	fails(t, b.WaitGone(ctx, client.CSS("h1")), "still visible")
	fails(t, b.WaitText(ctx, client.CSS("h1"), "Closed"), `it shows "Open orders"`)
	fails(t, b.Fill(ctx, client.CSS("h1"), "x"), "not a text field")
	equal(t, "a missing element is a timeout", errors.Is(b.WaitFor(ctx, client.Text("Secret")), client.ErrTimeout), true)

	err := b.Click(ctx, client.CSS("p["))
	fails(t, err, "not a valid selector")
	equal(t, "a bad selector is a timeout", errors.Is(err, client.ErrTimeout), false)

	gone := serve(t, nil)
	gone.Close()
	if b.Open(ctx, gone.URL) == nil {
		t.Error("opening a server that is down gave no error")
	}
}

func webFrames(ctx context.Context, t *testing.T, b *client.Browser) {
	ok(t, b.EnterFrame(ctx, client.ID("outer")))
	yields(b.Text(ctx, client.CSS("h1")))(t, "Middle")
	ok(t, b.EnterFrame(ctx, client.Name("inner")))
	ok(t, b.Fill(ctx, client.Label("Your name"), "Ad"))
	ok(t, b.Type(ctx, client.Label("Your name"), "a"))
	ok(t, b.Click(ctx, client.Name("greet")))
	ok(t, b.WaitText(ctx, client.ID("out"), "Hello, Ada"))
	ok(t, b.LeaveFrames(ctx))
	yields(b.Text(ctx, client.CSS("h1")))(t, "Outside")
}

func webScripts(ctx context.Context, t *testing.T, b *client.Browser) {
	const text = "\"'`${x}</script>\u2028"
	yields(b.Eval(ctx, "async (n, s) => ({sum: n + 1, s}) // a comment", 2, text))(t, map[string]any{"sum": 3.0, "s": text})
	yields(b.Eval(ctx, "() => {}"))(t, nil)
	_, err := b.Eval(ctx, `() => { throw new Error("on purpose"); }`)
	fails(t, err, "on purpose")
}

func webViewport(ctx context.Context, t *testing.T, b *client.Browser) {
	for _, size := range [][2]int{{600, 700}, {1280, 720}} {
		ok(t, b.Resize(ctx, size[0], size[1]))
		yields(b.Eval(ctx, "() => [innerWidth, innerHeight]"))(t, []any{float64(size[0]), float64(size[1])})
		equal(t, "the screenshot's size", screenshotSize(t, b), size)
	}
}

func screenshotSize(t *testing.T, screen client.Screen) [2]int {
	t.Helper()
	data, err := screen.Screenshot(t.Context())
	ok(t, err)
	image, err := png.DecodeConfig(bytes.NewReader(data))
	ok(t, err)
	return [2]int{image.Width, image.Height}
}
