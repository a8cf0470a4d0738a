package openapi

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"assay/internal/catalog"
)

func writeLink(link catalog.Link) object {
	steps := stepsTo(link.To)
	for i, step := range steps {
		steps[i] = url.PathEscape(catalog.PointerToken(step))
	}
	o := object{"operationRef": "#/paths/" + strings.Join(steps, "/")}
	for _, target := range slices.Sorted(maps.Keys(link.Values)) {
		if pointer, inBody := strings.CutPrefix(target, "body#"); inBody {
			o["requestBody"] = nest(o["requestBody"], strings.Split(pointer, "/")[1:], link.Values[target])
		} else {
			o.child("parameters")[target] = link.Values[target]
		}
	}
	return o
}

// nest puts an expression in a body, at the end of a pointer's tokens.
func nest(body any, tokens []string, expression string) any {
	if len(tokens) == 0 {
		return expression
	}
	if tokens[0] == "0" {
		items, _ := body.([]any)
		return []any{nest(append(items, nil)[0], tokens[1:], expression)}
	}
	members, ok := body.(object)
	if !ok {
		members = object{}
	}
	key := strings.NewReplacer("~1", "/", "~0", "~").Replace(tokens[0])
	members[key] = nest(members[key], tokens[1:], expression)
	return members
}
