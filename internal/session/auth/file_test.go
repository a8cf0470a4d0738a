package auth_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"assay/internal/session/auth"
)

func read(t *testing.T, text string) ([]auth.User, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "auth.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return auth.ReadFile(path, func(name string) (string, bool) { return map[string]string{"SET": `a"&b`}[name], name == "SET" })
}

func TestErrorsNamePlaceCauseAndFixButNoSecret(t *testing.T) {
	const login = "auth:\n- name: ann\n  loginEndpointAuth:\n"
	for text, expected := range map[string]string{
		"":                         `auth.yaml:1: there is no user; list them under "auth:"`,
		"auth:\n- name: ann\n":     "auth.yaml:2: user 1: there are no credentials; add fixedHeaders",
		"auth:\n- token: hunter\n": `auth.yaml:2: user 1: "name" is missing`,
		"auth:\n- {name: a, token: x}\n- {name: a, token: hunter}":              `auth.yaml:3: user 2: name: "a" is taken`,
		"auth:\n- name: ann\n  fixedHeader: hunter\n":                           `auth.yaml:3: unknown key "fixedHeader"; did you mean "fixedHeaders"?`,
		"auth:\n- name: ann\n  fixedHeaders: hunter\n":                          `auth.yaml:3: expected "key: value" entries`,
		"auth:\n- name: ann\n  token: \"hunter\n":                               "not valid YAML",
		"auth:\n- name: ann\n  token: ${UNSET}\n":                               "auth.yaml:3: UNSET is not set or is empty",
		"auth:\n- name: ann\n  tokenCommand: echo\n":                            `unknown key "tokenCommand"`,
		login + "    expectCookies: true\n":                                     `auth.yaml:4: user 1: loginEndpointAuth: "endpoint" is missing`,
		login + "    endpoint: /login\n":                                        `add "token" or "expectCookies: true"`,
		login + "    expectCookies: true\n    endpoint: https://example.test\n": "auth.yaml:5: user 1: loginEndpointAuth: endpoint: expected a path",
		login + "    endpoint: /login\nauthTemplate:\n  loginEndpointAuth:\n    token:\n      extractSelector: /t\n      extractFrom: headr\n": `auth.yaml:9: ` +
			`user 1: loginEndpointAuth: token: extractFrom: "headr" is unknown; did you mean "header"?`,
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), expected) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%s\n got %v\nwant %s", text, err, expected)
		}
	}
}

func TestVariablesStayValues(t *testing.T) {
	for payload, expected := range map[string]string{
		`{"p": "${SET}"}`: `{"p": "a\"&b"}`, "p=${SET}": "p=a%22%26b", "${SET}": `a"&b`, "p=$${SET}&q=$SET": "p=${SET}&q=$SET",
		"p=${UNSET:-a%20b}": "p=a%20b",
	} {
		users, err := read(t, "auth: [{name: a}, {name: b}]\nauthTemplate:\n  loginEndpointAuth: {endpoint: /l, expectCookies: true, payloadRaw: '"+payload+"'}")
		if err != nil || users[1].Login.Payload != expected {
			t.Errorf("%s gave %+v, %v", payload, users, err)
		}
	}
}

func TestUploadReadsNothingOfThisMachine(t *testing.T) {
	for text, expected := range map[string]string{
		`auth: [{name: a, token: "${PATH}"}]`:                     "cannot be used here; write the value of ${PATH}",
		`auth: [{name: a, clientCertificate: {certFile: a.pem}}]`: "cannot name files",
	} {
		if _, err := auth.Parse("upload", []byte(text)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestBadFlags(t *testing.T) {
	for expected, flags := range map[string]auth.Flags{
		`-H: expected "Name: value"`:                              {Headers: []string{"Bearer hunter"}},
		"-H number 2: the header Authorization has no credential": {Headers: []string{"A: b", "Authorization: Bearer "}},
		"--other-user: a line break":                              {OtherUser: []string{"A: hunter\nB: c"}},
		"-H: the credential has curly quotes, or a no-break":      {Headers: []string{"Authorization: Bearer\u00a0hunter"}},
		"use one of them":                                         {Token: "hunter", TokenCommand: "echo"},
		"--token has no token":                                    {Token: "Bearer "},
		"needs its certificate":                                   {KeyFile: "a.key"},
	} {
		if _, err := flags.Users(nil); err == nil || !strings.Contains(err.Error(), expected) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("got %v, want %s", err, expected)
		}
	}
}
