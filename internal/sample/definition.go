package sample

import (
	_ "embed"
	"regexp"
	"strings"
)

//go:embed openapi.json
var openAPI string

// Definition returns the API's OpenAPI definition. With a token, it declares
// the bearer scheme and a 401 for every operation.
//
// GET /health is left out: it is open to all, and a run without the token
// would reach it and have something to pass.
func Definition(token string) []byte {
	if token == "" {
		return []byte(openAPI)
	}
	// The text is edited in place, so that it keeps its order and layout.
	secured := strings.Replace(openAPI, `  "components": {`, `  "security": [{"bearerAuth": []}],
  "components": {
    "securitySchemes": {"bearerAuth": {"type": "http", "scheme": "bearer"}},`, 1)
	operationResponses := regexp.MustCompile(`(?m)^ {8}"responses": \{`)
	return operationResponses.ReplaceAll([]byte(secured), []byte(`$0
          "401": {"$$ref": "#/components/responses/Unauthorized"},`))
}
