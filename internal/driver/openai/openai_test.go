package openai

import (
	"testing"

	"assay/internal/driver/modelapi"
)

func TestTheHostedServiceIsKnownHoweverItIsSpelt(t *testing.T) {
	for address, want := range map[string]bool{
		hosted: true, hosted + "/": true, "https://api.openai.com": true, "https://api.openai.com.example.test/v1": false,
	} {
		if isHosted(modelapi.Settings{BaseURL: address}) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}
