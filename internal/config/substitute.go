package config

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var errReference = errors.New("write a variable as ${NAME} or ${NAME:-default}, and a plain ${ as $${")

// Substitute replaces ${NAME} and ${NAME:-default}; $${ stands for ${ itself.
// Escape, unless it is nil, is applied to the value of each variable.
func Substitute(text string, variable func(name string) string, escape func(value string) string) (substituted string, err error) {
	if !strings.Contains(text, "${") {
		return text, nil
	}
	reference := regexp.MustCompile(`\$\$\{|\$\{(?:(\w+)(:-[^}]*)?\})?`)
	substituted = reference.ReplaceAllStringFunc(text, func(match string) string {
		parts := reference.FindStringSubmatch(match)
		name, fallback := parts[1], parts[2]
		value := variable(name)
		switch {
		case match == "$${":
			return "${"
		case name == "":
			err = cmp.Or(err, errReference)
		case value == "" && fallback == "":
			err = cmp.Or(err, fmt.Errorf("%s is not set or is empty: set it in the environment or in .env, or write ${%[1]s:-} if it is optional", name))
		case escape != nil:
			value = escape(value)
		}
		return cmp.Or(value, strings.TrimPrefix(fallback, ":-"))
	})
	return substituted, err
}
