package plugintest

import (
	"testing"
	"time"

	"assay/kit/client"
	"assay/plugin"
)

// Mobile checks the registry's mobile plugin. The capabilities must start a
// browser that reaches this machine's loopback.
func Mobile(t *testing.T, plugins *plugin.Registry, capabilities map[string]any) {
	ctx, base := t.Context(), serveSite(t)
	m, err := client.OpenMobile(ctx, plugins, capabilities)
	ok(t, err)
	defer func() { ok(t, m.Close()) }()
	ok(t, m.Open(ctx, base.JoinPath("app.html").String()))

	t.Run("finds and reads", func(t *testing.T) {
		for _, l := range []client.Locator{client.Name("greet"), client.CSS("button"), client.XPath("//button"), client.Text(`Say "it's me"`)} {
			yields(m.Text(ctx, l))(t, `Say "it's me"`)
		}
		yields(m.Text(ctx, client.CSS("button, p").At(2)))(t, "Nobody")
	})
	t.Run("says why it cannot act", func(t *testing.T) {
		m.Wait = time.Millisecond
		defer func() { m.Wait = 0 }()
		fails(t, m.Tap(ctx, client.ID("absent")), "no visible element")
		fails(t, m.Tap(ctx, client.CSS("button, p")), "2 elements match")
		fails(t, m.WaitText(ctx, client.ID("out"), "Hello"), `it shows "Nobody"`)
	})
	t.Run("fills, taps and waits", func(t *testing.T) {
		ok(t, m.Fill(ctx, client.Label("Your name"), "Zoë"))
		ok(t, m.Tap(ctx, client.Name("greet")))
		ok(t, m.WaitGone(ctx, client.Name("greet")))
		ok(t, m.WaitFor(ctx, client.Text("Hello, Zoë")))
	})
	t.Run("takes a screenshot", func(t *testing.T) {
		if size := screenshotSize(t, m); size[0] < 100 || size[1] < 100 {
			t.Errorf("the screenshot is %v pixels", size)
		}
	})
}
