package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"assay/internal/property"
	"assay/internal/secret"
)

func TestScrubMasks(t *testing.T) {
	// The secret is the part between « and ».
	for _, marked := range []string{
		"use «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln» please",
		"key: «-----BEGIN EC PRIVATE KEY-----\nAAAA\n-----END EC PRIVATE KEY-----» ok",
		"cut short: «-----BEGIN PRIVATE KEY-----\nAAAA»",
		`{"log": "«-----BEGIN PRIVATE KEY-----\nAAAA...»", "id": 7}`,
		"mine is «ghp_" + strings.Repeat("a1", 18) + "».",
		"«sk-" + strings.Repeat("aB", 20) + "»",
		"postgres://ann:«hunter»@db.example.test/app",
		"curl -H 'Authorization: Bearer «abc123def»' -s",
		"Authorization: Basic «YW5uOnB3eA==»",
		"curl -u ann:«hunter» https://example.test",
		"assay run --token «demo-token» api.yaml",
		"my password is «hunter22», thanks",
		"user ann pass «hunter22»",
		"pass: «kit.WithURL»",
		"set the api key to «k9f8a7s6d5».",
		"the token: «abc123»",
		"X-API-Key: «k9f8a7s6d5»",
		`{"user": {"dbPassword" : "«a \"b\" c»", "id": "7"}}`,
		`{"tokens": 3, "refresh_token": ["«abc»"]}`,
		`{"key": "«9f86d081884c7d659a2feaa0c55ad015»"}`,
		`{"raw": "{\"secret\":\"«abc»\"}"}`,
		"user=ann&client_secret=«a%20b»&next=1",
		"next=/cb?access_token=«abc»",
		"<login><password>«hunter»</password></login>",
		`<wsse:Password Type="text">«hunter»</wsse:Password>`,
		`{"oldPwd": "«a»", "bypass": "b", "token0": "c"}`,
		`{"password2": "«a»"}`,
		`{"password_confirm": "«a»"}`,
		"user_pass=«a»&boarding_pass=b",
		"client_assertion=«a»",
		`{"pin": "«4711»", "spin": "up", "zip_code": "1011"}`,
		"cardPin=«4711»&map_pin=red",
		`{"recovery_codes": ["«ab12-cd34»"]}`,
		"form-data; name=\"password\"\r\n\r\n«hunter»\r\n--",
	} {
		before, rest, _ := strings.Cut(marked, "«")
		hidden, after, _ := strings.Cut(rest, "»")
		masked, found := secret.Scrub(before + hidden + after)
		if masked != before+secret.Mask+after || !cmp.Equal(found, []string{hidden}) {
			t.Errorf("%s\ngave %s, found %q", marked, masked, found)
		}
		if again, found := secret.Scrub(masked); again != masked || found != nil {
			t.Errorf("%s\nmasked again is %s", masked, again)
		}
	}
}

func TestScrubLeavesOrdinaryText(t *testing.T) {
	for _, text := range []string{
		"run 3f2504e0-4f89-41d3-9a0c-0305e82c3301 at commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
		"the token may be missing, expired or wrong; pass --token TOKEN or --token \"$T\"",
		"there is no target: pass kit.WithURL, or pass openapi3.yaml. Pass it with --token, -H or --auth.",
		"password: must be at least 8 characters",
		`{"password": "is required", "token": "", "password_hint": "pet", "key": "PROJ-12", "next_page_token": "abc123"}`,
		`{"key": "3f2504e0-4f89-41d3-9a0c-0305e82c3301", "token_type": "bearer", "max_tokens": "100"}`,
		"Basic authentication and bearer tokens, at https://example.test:8080/a@b",
		"test POST /users/{username}/tokens and the token /v1/oauth2 endpoint",
		`curl -H "Authorization: Bearer $ASSAY_TOKEN" "https://example.test/?api_key=$ASSAY_TOKEN"`,
		"risk-assessment-for-the-quarter and task-1234567890123456789",
		"the token endpoint answered; basic OAuth2 works; token OAuth2",
	} {
		if masked, found := secret.Scrub(text); masked != text || found != nil {
			t.Errorf("%s\ngave %s", text, masked)
		}
	}
}

func TestLearnedSecretIsMaskedInEverySpelling(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		learned := "Q" + rapid.StringMatching(`[ -~é\n]{6,20}`).Draw(t, "secret") + "Z"
		var r secret.Redactor
		r.Learn(learned)
		quoted, _ := json.Marshal(learned)
		twice, _ := json.Marshal(string(quoted[1 : len(quoted)-1]))
		python := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "é", `\u00e9`).Replace(learned)
		for _, spelling := range []string{
			string(twice[1 : len(twice)-1]), python,
			learned, url.QueryEscape(learned), url.PathEscape(learned), string(quoted[1 : len(quoted)-1]), base64.StdEncoding.EncodeToString([]byte(learned)),
		} {
			if masked := r.Text("x" + spelling + "y"); masked != "x"+secret.Mask+"y" {
				t.Fatalf("%q gave %q", spelling, masked)
			}
		}
	})
}

func TestASecretIsMaskedWithinLongerBase64(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		token := rapid.StringMatching(`[!-~]{12,40}`).Draw(t, "token")
		var r secret.Redactor
		r.Learn(token)
		before, after := rapid.StringMatching(`[ -~]{0,9}`).Draw(t, "before"), rapid.StringMatching(`[ -~]{0,3}`).Draw(t, "after")
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
			masked := r.Learned(encoding.EncodeToString([]byte(before + token + after)))
			if len(masked) > len(secret.Mask)+encoding.EncodedLen(len(before+after))+6 {
				t.Fatalf("too much is left: %s", masked)
			}
		}
	})
}

func TestANumberIsMaskedAsJSON(t *testing.T) {
	if masked, _ := secret.Scrub(`{"pin": 4711, "max_tokens": 100}`); masked != `{"pin": "[masked]", "max_tokens": 100}` {
		t.Error(masked)
	}
}

func TestMaskPath(t *testing.T) {
	for _, marked := range []string{
		"https://example.test/bot«42:AAh3kQ9zLm2xT7vBn4cR8yWp»/send", "/hooks/T01/B02/«q8Zr2LmX0aB7nK4tY9cW1eHs»", "/v1/token/«9f86d081884c7d659a2f»?x=1",
		"/files/q8Zr2LmX0aB7nK4tY9cW1eHs", "/v1/GetCustomerOrdersV2Request", "/v2/9f86d081884c7d659a2feaa0c55ad015/servers", "/My-First-Post-About-2024-Things",
	} {
		address := strings.NewReplacer("«", "", "»", "").Replace(marked)
		if masked := secret.MaskPath(address); (masked != address) != (marked != address) {
			t.Errorf("%s gave %s", marked, masked)
		}
	}
}

func TestShortSecretIsMaskedOnlyAsAWord(t *testing.T) {
	var r secret.Redactor
	r.Learn("admin", "a", "")
	if got, expected := r.Learned(`admin: administer sysadmin a%20admin\nadmin`), `[masked]: administer sysadmin a%20[masked]\n[masked]`; got != expected {
		t.Errorf("got %s", got)
	}
	r.Learn("long-enough")
	if r.Holds("admin") || !r.Holds("it is long-enough") {
		t.Error("only a long secret is proof of a leak")
	}
}

func TestOverlappingSecretsLeaveNoPart(t *testing.T) {
	var r secret.Redactor
	r.Learn("first-and-shared", "and-shared-second")
	if got := r.Learned("a first-and-shared-second b"); got != "a [masked] b" {
		t.Errorf("got %s", got)
	}
}

func TestStructuresAreMaskedAsCopies(t *testing.T) {
	var r *secret.Redactor
	header := http.Header{
		"Authorization": {"Bearer abc"}, "X-Api-Key": {"abc"}, "Cookie": {"a=1; b=2"}, "Set-Cookie": {"a=1; Path=/"},
		"Location": {"/x?key=abc&page=2"}, "Idempotency-Key": {"abc"}, "Www-Authenticate": {`Bearer realm="api"`},
	}
	value := map[string]any{"id": json.Number("7"), "cvv": json.Number("123"), "has_password": true, "users": []any{map[string]any{"apiKey": "abc"}}}
	got := []any{r.Header(header), r.Value(value), header.Get("X-Api-Key"), value["cvv"]}
	expected := []any{
		http.Header{
			"Authorization": {"Bearer [masked]"}, "X-Api-Key": {"[masked]"}, "Cookie": {"a=[masked]; b=[masked]"}, "Set-Cookie": {"a=[masked]; Path=/"},
			"Location": {"/x?key=[masked]&page=2"}, "Idempotency-Key": {"abc"}, "Www-Authenticate": {`Bearer realm="api"`},
		},
		map[string]any{"id": json.Number("7"), "cvv": secret.Mask, "has_password": true, "users": []any{map[string]any{"apiKey": secret.Mask}}},
		"abc", json.Number("123"),
	}
	if diff := cmp.Diff(expected, got); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkBody(b *testing.B) {
	const item = `{"id":7,"title":"Fix the build","author":{"login":"ann","email":"ann@example.test","avatar_url":"https://example.test/avatars/7?size=40"},` +
		`"assignee":null,"created_at":"2026-01-02T03:04:05Z","body":"It fails on a clean checkout, since a generated file is missing.","ssh_key_count":2},`
	var r secret.Redactor
	r.Learn("main-token")
	body := strings.Repeat(item, 4096/len(item))
	b.SetBytes(int64(len(body)))
	for b.Loop() {
		r.Text(body)
	}
}
