package webdriver

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestCapabilitiesAddToOurs(t *testing.T) {
	c := config{Headless: true}
	own := `{"acceptInsecureCerts": true, "goog:chromeOptions": {"args": ["--lang=de"], "prefs": {"homepage": "about:blank"}}}`
	if err := json.Unmarshal([]byte(own), &c.Capabilities); err != nil {
		t.Fatal(err)
	}
	chrome, _ := vendorOf("chrome")
	sent, _ := json.Marshal(c.capabilitiesFor(chrome))
	for _, want := range []string{`"acceptInsecureCerts":true`, `"--headless"`, `"--lang=de"`, `"download_restrictions"`, `"homepage"`} {
		if !strings.Contains(string(sent), want) {
			t.Errorf("no %s in %s", want, sent)
		}
	}
}
