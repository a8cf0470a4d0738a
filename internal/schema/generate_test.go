package schema

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"image/png"
	"regexp"
	"testing"

	"golang.org/x/crypto/ssh"
)

func TestPlausibleValues(t *testing.T) {
	for _, c := range [][3]string{
		{"name", `{"type":"string","example":"Hello World"}`, `^tok1n1$`},
		{"code", `{"type":"string","pattern":"^[A-Z]{3}-\\d{4}$","example":"ABC-1234"}`, `^[A-Z]{3}-\d{4}$`},
		{"slug", `{"type":"string","maxLength":4}`, `^[a-z]{4}$`},
		{"name", `{"type":"string","example":"example.org."}`, `^tok1n1\.example\.test\.$`},
		{"city", `{"type":"string","example":"Oslo"}`, `^Oslo$`},
		{"size", `{"type":"integer","example":"7"}`, `^7$`},
		{"size", `{"type":"integer","minimum":50,"default":0}`, `^50$`},
		{"state", `{"enum":["STATE_UNSPECIFIED",null,"ON"]}`, `^ON$`},
		{"mode", "{\"type\":\"string\",\"description\":\"One of `fast`, `slow`.\"}", `^fast$`},
		{"mode", `{"type":"string","description":"Possible values: fast, slow or off."}`, `^fast$`},
		{"contactEmail", `{"type":"string"}`, `^tok1n1@example\.test$`},
		{"countryCode", `{"type":"string","minLength":3}`, `^USA$`},
		{"currency", `{"type":"string"}`, `^USD$`},
		{"colour", `{"type":"string","pattern":"^[0-9a-f]{6}$"}`, `^3366cc$`},
		{"password", `{"type":"string","pattern":"^(?=.*[A-Z])(?=.*\\d)(?=.*[!?]).{8,12}$"}`, `^Zq7!.{4}$`},
		{"page", `{"type":"integer","example":7}`, `^1$`},
		{"per_page", `{"type":"integer","maximum":5}`, `^5$`},
		{"ratio", `{"type":"number","exclusiveMinimum":0,"exclusiveMaximum":0.001}`, `^0\.000\d+$`},
		{"since", `{"type":"string","format":"date"}`, `^2030-06-14$`},
		{"expires_at", `{"type":"string","example":"2011-04-14T16:00:49Z"}`, `^2030-06-22T12:00:00Z$`},
		{"enabled", `{"type":["boolean","null"]}`, `^false$`},
		{"nothing", `{"type":"null"}`, `^<nil>$`},

		{"url", `{"type":"string","example":"https://user@hooks.acme.com:8443/a?b=c"}`, `^https://example\.test/a\?b=c$`},
		{"target", `{"type":"string","default":"db.acme.io:5432"}`, `^example\.test:5432$`},
		{"server", `{"type":"string","default":"db.acme.xyz"}`, `^example\.test$`},
		{"target", `{"type":"string","default":"cdn.acme.co.za"}`, `^example\.test$`},
		{"gateway", `{"type":"string","default":"169.254.1.1"}`, `^192\.0\.2\.1$`},
		{"range", `{"type":"string","default":"0.0.0.0/0"}`, `^192\.0\.2\.0/24$`},
		{"listen", `{"type":"string","default":"::1"}`, `^2001:db8::1$`},
		{"listen", `{"type":"string","default":"[fe80::1]:80"}`, `^\[2001:db8::1\]:80$`},
		{"notify", `{"example":{"to":["Ann <ann@acme.com>"]}}`, `example\.test`},
		{"apiVersion", `{"type":"string","default":"apps.acme.io/v1"}`, `^apps\.acme\.io/v1$`},
	} {
		if got := fmt.Sprint(generator(1).Generate(c[0], parse(c[1]))); !regexp.MustCompile(c[2]).MatchString(got) {
			t.Errorf("%s %s: got %s, want a match of %s", c[0], c[1], got, c[2])
		}
	}
}

func TestHardSchemasAreMet(t *testing.T) {
	for _, schema := range []string{
		pets,
		`{"required":["next","children"],"properties":{"next":{"anyOf":[{"$ref":"#"},{"type":"null"}]},"children":{"items":{"$ref":"#"}}}}`,
		`{"oneOf":[{"required":["not"],"properties":{"not":{"$ref":"#"}}},{"type":"string"}]}`,
		`{"properties":{"a":{},"b":{}},"oneOf":[{"required":["a"]},{"required":["b"]}]}`,
		`{"oneOf":[{"properties":{"a":{}},"additionalProperties":false},{"properties":{"b":{}},"additionalProperties":false}]}`,
		`{"required":["a"],"properties":{"a":{"const":1}},"if":{"required":["a"]},"then":{"required":["b"],"properties":{"b":{"const":2}}}}`,
		`{"properties":{"a":{},"b":{}},"maxProperties":1,"minProperties":1,"dependentRequired":{"b":["a"]}}`,
		`{"minProperties":3,"propertyNames":{"pattern":"^x-[a-z]+$"}}`,
		`{"minItems":3,"uniqueItems":true,"items":{"type":"integer","minimum":1,"maximum":3}}`,
		`{"prefixItems":[{"const":1}],"contains":{"const":"a"},"minContains":2}`,
		`{"type":"string","pattern":"^[\\u4e00-\\u9fa5]{2,2000}$","maxLength":9999999999999}`,
		`{"type":"string","minLength":70,"pattern":"^arn:[a-z]+:\\d{12}:(a|b)/.+$"}`,
		`{"type":"array","maxItems":9999999999999}`,
	} {
		for _, include := range []func(Field) bool{nil, everything} {
			g, s := generator(1), parse(schema)
			g.Guide.Include = include
			if v := g.Generate("", s); !Valid(s, v, Request) || v == nil {
				t.Errorf("%s: %s: %v", schema, show(v), Validate(s, v, Request))
			}
		}
	}
}

func TestImpossibleSchemasGiveSmallValues(t *testing.T) {
	for _, schema := range []string{
		`{"type":"object","required":["a","b","c"],"properties":{"a":{"$ref":"#"},"b":{"$ref":"#"},"c":{"$ref":"#"}}}`,
		`{"type":"string","minLength":9999999999}`,
		`{"type":"array","minItems":9999999999,"items":{"$ref":"#"}}`,
		`{"type":"array","minItems":9999999999,"items":{"type":"string","minLength":9999999999}}`,
		`{"type":"object","minProperties":9999999999}`,
	} {
		if size := len(show(generator(1).Generate("", parse(schema)))); size > 2<<20 {
			t.Errorf("%s: %d bytes", schema, size)
		}
	}
}

func TestGuide(t *testing.T) {
	s := parse(`{"required":["id","lines"],"example":{"note":"from the example"},"properties":{
		"id":{"type":"integer","readOnly":true},"note":{"type":"string"},"extra":{"type":"string"},
		"lines":{"type":"array","maxItems":2,"items":{"oneOf":[{"type":"boolean"},{"type":"object","required":["sku"]}]}}}}`)
	g := generator(1)
	expect(t, "unguided", show(g.Generate("", s)), `{"lines":[false]}`)
	g.Guide = Guide{
		Include: func(f Field) bool { return f.Name != "extra" },
		Value:   func(f Field) (any, bool) { return "given", f.Path == "lines[].sku" },
		Branch:  func(_ Field, n int) int { return n - 1 },
		Items:   func(Field) int { return 5 },
	}
	expect(t, "guided", show(g.Generate("", s)), `{"id":1,"lines":[{"sku":"given"},{"sku":"given"}],"note":"from the example"}`)
}

func TestLaterItemsAreAsGoodAsTheFirst(t *testing.T) {
	for schema, want := range map[string]string{
		`{"minItems":2,"items":{"type":"string","example":"taken"}}`:                                    `["tok1n1","tok1n2"]`,
		`{"minItems":2,"uniqueItems":true,"items":{"required":["n"],"properties":{"n":{"minimum":1}}}}`: `[{"n":1},{"n":1.01}]`,
	} {
		expect(t, schema, show(generator(1).Generate("names", parse(schema))), want)
	}
}

func TestKeysAndFilesAreReal(t *testing.T) {
	text := func(name, description string) []byte {
		return []byte(generator(1).Generate(name, &Schema{Types: String, Description: description}).(string))
	}
	block := func(name, description string) []byte {
		decoded, _ := pem.Decode(text(name, description))
		return decoded.Bytes
	}
	_, _, _, _, sshErr := ssh.ParseAuthorizedKey(text("key", "An SSH key to add"))
	_, publicErr := x509.ParsePKIXPublicKey(block("publicKey", "In PEM format"))
	_, privateErr := x509.ParsePKCS8PrivateKey(block("private_key", ""))
	_, certificateErr := x509.ParseCertificate(block("caCert", ""))
	_, imageErr := png.Decode(bytes.NewReader(generator(1).Generate("avatar", &Schema{Format: "binary"}).(File).Data))
	expect(t, "errors", []error{sshErr, publicErr, privateErr, certificateErr, imageErr}, make([]error, 5))
}

func BenchmarkGenerate(b *testing.B) {
	s := parse(`{"properties":{"name":{"type":"string"},"email":{"type":"string"},"url":{"type":"string"},"due":{"format":"date-time"},
		"tags":{"items":{"type":"string"}},"count":{"type":"integer","minimum":1},"state":{"enum":["a","b"]},"code":{"pattern":"^[A-Z]{4}$"}}}`)
	g := generator(1)
	g.Guide.Include = everything
	for b.Loop() {
		g.Generate("", s)
	}
}
