package outline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"assay/internal/report"
	"assay/internal/resource"
	"assay/plugin"
)

const instructions = `You write a short API test of a business rule, in JSON. The plan says what must happen first, and then what is tried. The steps do both.
Each step has an operation, values for only the fields that the rule is about, and what to expect: success or refusal. Ids and other fields are filled in for you.`

// prompt asks for the outline of a rule. It stays small, whatever the size of the API.
func prompt(rule string, ops []*resource.Op) plugin.Prompt {
	const mostFields, mostChoices = 12, 6
	var lines, steps []string
	for _, op := range ops {
		var described, fields []string
		for _, f := range choosable(op) {
			var choices []string
			for _, choice := range f.Schema.Enum[:min(len(f.Schema.Enum), mostChoices)] {
				choices = append(choices, fmt.Sprint(choice))
			}
			if len(fields) < mostFields && !slices.Contains(fields, f.Path) {
				fields = append(fields, f.Path)
				described = append(described, fmt.Sprintf("%s (%s)", f.Path, cmp.Or(strings.Join(choices, " or "), f.Schema.Kind().String())))
			}
		}
		line := strings.Join(strings.Fields(report.Clean(op.Name()+": "+strings.Join(described, ", "))), " ")
		lines, steps = append(lines, strings.ToValidUTF8(line[:min(len(line), 500)], "")), append(steps, stepSchema(op, fields))
	}
	return plugin.Prompt{
		System:   instructions,
		Examples: examples(),
		User:     "Operations:\n" + strings.Join(lines, "\n") + "\nRule: " + rule,
		Schema: fmt.Appendf(nil, `{"type":"object","properties":{"plan":{"type":"string","maxLength":200},`+
			`"steps":{"type":"array","minItems":1,"maxItems":5,"items":{"anyOf":[%s]}}},"required":["plan","steps"],"additionalProperties":false}`, strings.Join(steps, ",")),
		MaxTokens: 600,
	}
}

// stepSchema holds a step to the fields of its own operation. A model fills in whatever it is allowed to.
func stepSchema(op *resource.Op, fields []string) string {
	name, _ := json.Marshal(op.Name())
	values, required := "", ""
	if len(fields) > 0 {
		list, _ := json.Marshal(fields)
		required, values = `"values",`, fmt.Sprintf(`"values":{"type":"array","maxItems":4,"items":{"type":"object","properties":`+
			`{"field":{"type":"string","enum":%s},"value":{"anyOf":[{"type":"string","maxLength":60},{"type":"number"},{"type":"boolean"},{"type":"null"}]}},`+
			`"required":["field","value"],"additionalProperties":false}},`, list)
	}
	return fmt.Sprintf(`{"type":"object","properties":{"operation":{"type":"string","enum":[%s]},%s"expect":{"type":"string","enum":["success","refusal"]}},`+
		`"required":["operation",%s"expect"],"additionalProperties":false}`, name, values, required)
}

// examples show rules about a value, a duplicate, something allowed, a repeat, and what must exist first.
func examples() []plugin.Example {
	return []plugin.Example{{
		User: "Operations:\nPOST /cars: plate (string), seats (integer)\nDELETE /cars/{id}:\nPOST /cars/{id}/drivers: name (string)\nPOST /cars/{id}/rent:\n" +
			"Rule: a car cannot have more than 9 seats",
		Answer: `{"plan":"First nothing. Then a car with 10 seats is refused.","steps":[` +
			`{"operation":"POST /cars","values":[{"field":"seats","value":10}],"expect":"refusal"}]}`,
	}, {
		User: "Rule: plates are unique among cars",
		Answer: `{"plan":"First create a car with plate A1. Then a second car with plate A1 is refused.","steps":[` +
			`{"operation":"POST /cars","values":[{"field":"plate","value":"A1"}],"expect":"success"},` +
			`{"operation":"POST /cars","values":[{"field":"plate","value":"A1"}],"expect":"refusal"}]}`,
	}, {
		User: "Rule: a new car can be rented",
		Answer: `{"plan":"First create a car. Then renting it succeeds.","steps":[` +
			`{"operation":"POST /cars","values":[],"expect":"success"},{"operation":"POST /cars/{id}/rent","expect":"success"}]}`,
	}, {
		User: "Rule: a car cannot be rented a second time",
		Answer: `{"plan":"First rent a car. Then renting it again is refused.","steps":[` +
			`{"operation":"POST /cars/{id}/rent","expect":"success"},{"operation":"POST /cars/{id}/rent","expect":"refusal"}]}`,
	}, {
		User: "Rule: a car with drivers cannot be removed",
		Answer: `{"plan":"First create a car, and add a driver to it. Then deleting the car is refused.","steps":[` +
			`{"operation":"POST /cars","values":[],"expect":"success"},` +
			`{"operation":"POST /cars/{id}/drivers","values":[],"expect":"success"},{"operation":"DELETE /cars/{id}","expect":"refusal"}]}`,
	}}
}
