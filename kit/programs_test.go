//go:build integration

package kit_test

import (
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"assay/internal/testprog"
	"assay/kit"
	"assay/plugin"
)

func TestCheckout(t *testing.T) {
	k := kit.New(t, kit.WithHandler(shop()))
	t.Logf("driver %T", kit.Use(k, plugin.Web))
	page := k.Browser()
	page.Resize(375, 667)
	page.Open("/checkout")
	equal(t, page.Eval("() => innerWidth"), any(375.0))
	page.Fill(kit.Label("Amount"), "1")
	page.Type(kit.Name("amount"), "2")
	page.Select(kit.XPath("//select"), "EUR")
	page.Check(kit.Label("Send a receipt"))
	equal(t, page.Checked(kit.Name("receipt")), true)
	page.Press(kit.Label("Amount"), "Enter")

	equal(t, page.Title(), "Paid")
	equal(t, strings.Join(page.Texts(kit.CSS("td")), " "), "12 EUR on")
}

func TestCheckoutOnEachDriver(t *testing.T) {
	switches(t, "TestCheckout", "ASSAY_PLUGIN_WEB_DRIVER", "cdp", "webdriver")
}

func TestAFailureLeavesAScreenshot(t *testing.T) {
	log := failure(t, `click text "Refund": timed out after 1ms: no element matches`, func(t testing.TB) {
		page := kit.New(t, kit.WithHandler(shop()), kit.WithWait(time.Millisecond)).Browser()
		page.Open("/checkout")
		page.Click(kit.Text("Refund"))
	})
	path := regexp.MustCompile(`screenshot: (.*Test-a-b.*\.png)`).FindStringSubmatch(log)
	if path == nil {
		t.Fatalf("the log names no screenshot:\n%s", log)
	}
	defer os.Remove(path[1])
	file, err := os.Open(path[1])
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if image, err := png.DecodeConfig(file); err != nil || image.Width != 1280 {
		t.Errorf("the screenshot is %d wide, with error %v", image.Width, err)
	}
}

func TestNothingIsGoneFromAPageThatWasNeverOpened(t *testing.T) {
	failure(t, "this page is blank", func(t testing.TB) { kit.New(t).Browser().WaitGone(kit.Text("Admin")) })
}

func setenv(t *testing.T, settings plugin.Settings) {
	for _, pair := range testprog.Environ(settings) {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
}

func TestShell(t *testing.T) {
	setenv(t, testprog.SSHD(t))
	shell := kit.New(t).Shell()
	equal(t, shell.Run("echo", "$HOME; ls"), kit.Output{Stdout: "$HOME; ls\n"})
	equal(t, shell.Script("tr a b >&2; exit 4", "aa"), kit.Output{Stderr: "bb", Status: 4})
}

// Appium's fake driver plays a native app from an XML file.
func TestMobileApp(t *testing.T) {
	settings := testprog.Appium(t)
	delete(settings["mobile"], "capabilities")
	setenv(t, settings)
	path, err := filepath.Abs("testdata/app.xml")
	if err != nil {
		t.Fatal(err)
	}
	app := kit.New(t).Mobile(map[string]any{"platformName": "Fake", "automationName": "Fake", "app": path})

	app.Fill(kit.ID("amount"), "12")
	app.WaitText(kit.ID("amount"), "12")
	app.Tap(kit.Text("Pay"))
	app.WaitFor(kit.Locator{By: "class name", Value: "MockButton"})
	app.WaitGone(kit.ID("spinner"))
	equal(t, len(app.Screenshot()) > 0, true)
}

// The example has no output of its own to check, because it needs a browser.
func Example_browser() {
	ExampleKit_Browser()
	// Output: [map[Amount:12 Currency:EUR Receipt:]]
}
