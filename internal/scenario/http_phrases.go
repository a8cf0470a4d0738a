package scenario

import (
	"slices"
	"strings"
)

func httpPhrases() []phrase {
	var phrases []phrase
	for _, method := range methodKeys() {
		upper, step := strings.ToUpper(method), `{http: {`+method+`: "${path}"`
		phrases = append(phrases,
			phrase{"I " + upper + " {path}", step + `, json: "${data}"}}`},
			phrase{"I " + upper + " {path} with", step + `, json: "${data}"}}`},
			phrase{"I send a " + upper + " request to {path}", step + `, json: "${data}"}}`},
			phrase{"I send a " + upper + " request to {path} with", step + `, json: "${data}"}}`},
		)
	}
	return slices.Concat(phrases, []phrase{
		{"I GET {path} with the query", `{http: {get: "${path}", query: "${data}"}}`},
		{"I POST {path} with the form", `{http: {post: "${path}", form: "${data}"}}`},
		{"I send a {method} request to {path} with the text", `{http: {method: "${method}", path: "${path}", body: "${doc}"}}`},
		{"I call {operation}", `{http: {operation: "${operation}", json: "${data}"}}`},
		{"I call {operation} with", `{http: {operation: "${operation}", json: "${data}"}}`},
		{"I call {operation} with the parameters", `{http: {operation: "${operation}", params: "${data}"}}`},
		{"I set the header {name} to {value}", `{onward: {http: {headers: {"${name}": "${value}"}}}}`},
		{"afterwards I DELETE {path}", `{cleanup: {http: {delete: "${path}"}}}`},

		{"the status is {status}", `{expect: {status: "${status}"}}`},
		{"the response status is {status}", `{expect: {status: "${status}"}}`},
		{"the response matches", `{expect: {json: "${data}"}}`},
		{"the response is exactly", `{expect: {json: {eq: "${data}"}}}`},
		{"the response has {count} items", `{expect: {json: {length: "${count}"}}}`},
		{"the response contains {text}", `{expect: {text: {contains: "${text}"}}}`},
		{"the response does not contain {text}", `{expect: {text: {not: {contains: "${text}"}}}}`},
		{"the response takes less than {duration}", `{expect: {duration: {lt: "${duration}"}}}`},
		{"the header {name} is {value}", `{expect: {headers: {"${name}": "${value}"}}}`},
		{"the header {name} contains {text}", `{expect: {headers: {"${name}": {contains: "${text}"}}}}`},
		{"the field {path} is {value}", `{expect: {json: {"${path}": "${value}"}}}`},
		{"the field {path} is not {value}", `{expect: {json: {"${path}": {ne: "${value}"}}}}`},
		{"the field {path} is less than {value}", `{expect: {json: {"${path}": {lt: "${value}"}}}}`},
		{"the field {path} is more than {value}", `{expect: {json: {"${path}": {gt: "${value}"}}}}`},
		{"the field {path} contains {value}", `{expect: {json: {"${path}": {contains: "${value}"}}}}`},
		{"the field {path} matches {pattern}", `{expect: {json: {"${path}": {matches: "${pattern}"}}}}`},
		{"the field {path} has {count} items", `{expect: {json: {"${path}": {length: "${count}"}}}}`},
		{"the field {path} exists", `{expect: {json: {"${path}": {exists: true}}}}`},
		{"the field {path} does not exist", `{expect: {json: {"${path}": {exists: false}}}}`},
	})
}
