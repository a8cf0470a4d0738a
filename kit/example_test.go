package kit_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"assay/kit"
	"assay/plugin"
)

// In each example, the function given to asTest is the body of a test.
func Example() {
	asTest(func(t testing.TB) {
		api := kit.New(t, kit.WithHandler(shop())).REST()

		var payment struct{ PaymentID, Currency string }
		api.Post("/payments", kit.JSON(map[string]any{"amount": 12, "currency": "EUR"})).Expect(201).Decode(&payment)
		t.Cleanup(func() { api.Delete("/payments/{id}", kit.Param("id", payment.PaymentID)).Expect(204) })

		fmt.Println(payment.Currency)
	})
	// Output: EUR
}

func ExampleKit_WebSocket() {
	asTest(func(t testing.TB) {
		chat := kit.New(t, kit.WithHandler(shop())).WebSocket("/chat")
		chat.Send("What did I just pay?")
		fmt.Println(chat.CollectText(kit.Until{Idle: 2 * time.Second}, "token"))
	})
	// Output: You paid 12 EUR.
}

// A kind of your own. ASSAY_PLUGIN_QUEUE_SIZE would override the setting.
func ExampleUse() {
	const Queue plugin.Kind[chan string] = "queue"
	type config struct {
		Size int `key:"size"`
	}
	memory := plugin.Define(Queue, "memory", config{Size: 1}, func(_ context.Context, c config) (chan string, error) {
		return make(chan string, c.Size), nil
	})

	asTest(func(t testing.TB) {
		k := kit.New(t, kit.WithPlugins(memory), kit.WithSetting("queue", "size", "8"))
		fmt.Println(cap(kit.Use(k, Queue)))
	})
	// Output: 8
}

// The host is in the settings, such as ASSAY_PLUGIN_CLI_HOST=deploy@host.example.test.
func ExampleKit_Shell() {
	asTest(func(t testing.TB) {
		out := kit.New(t).Shell().Run("grep", "-c", "payment failed", "/var/log/shop.log")
		fmt.Println(out.Stdout, out.Status)
	})
}

func ExampleKit_Mobile() {
	asTest(func(t testing.TB) {
		app := kit.New(t).Mobile(map[string]any{"platformName": "Android", "automationName": "UiAutomator2", "app": "/builds/shop.apk"})
		app.Fill(kit.Label("Amount"), "12")
		app.Tap(kit.Text("Pay"))
		app.WaitText(kit.ID("status"), "Paid")
	})
}

func ExampleKit_Browser() {
	asTest(func(t testing.TB) {
		page := kit.New(t, kit.WithHandler(shop())).Browser()
		page.Open("/checkout")
		page.Fill(kit.Label("Amount"), "12")
		page.Select(kit.Label("Currency"), "EUR")
		page.Click(kit.Text("Pay"))
		fmt.Println(page.Table(kit.CSS("table")).Records())
	})
}
