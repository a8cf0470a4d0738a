package kubernetes

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// labelSelector is a selector in the form that an object holds. Requests take it as text.
type labelSelector struct {
	MatchLabels      map[string]string `json:"matchLabels,omitempty"`
	MatchExpressions []requirement     `json:"matchExpressions,omitempty"`
}

type requirement struct {
	Key      string   `json:"key"`
	Operator string   `json:"operator"`
	Values   []string `json:"values,omitempty"`
}

func parseSelector(text string) (s labelSelector, err error) {
	term := regexp.MustCompile(`^\s*(?:(!?)\s*([\w./-]+)|([\w./-]+)(?:\s*(==?|!=)\s*([\w.-]*)|\s+(in|notin)\s*\(([\s\w.,-]*)\)))\s*(?:,|$)`)
	operators := map[string]string{"": "Exists", "!": "DoesNotExist", "=": "In", "==": "In", "in": "In", "!=": "NotIn", "notin": "NotIn"}
	for rest := text; rest != ""; {
		m := term.FindStringSubmatch(rest)
		if m == nil {
			return s, fmt.Errorf("a NetworkPolicy cannot have the selector %q: use =, !=, in or notin", text)
		}
		r := requirement{Key: m[2] + m[3], Operator: operators[m[1]+m[4]+m[6]]}
		if m[3] != "" {
			r.Values = strings.Split(strings.Join(strings.Fields(m[5]+m[7]), ""), ",")
		}
		s.MatchExpressions, rest = append(s.MatchExpressions, r), rest[len(m[0]):]
	}
	return s, nil
}

func (s labelSelector) String() string {
	var terms []string
	for _, key := range slices.Sorted(maps.Keys(s.MatchLabels)) {
		terms = append(terms, key+"="+s.MatchLabels[key])
	}
	for _, r := range s.MatchExpressions {
		switch r.Operator {
		case "Exists":
			terms = append(terms, r.Key)
		case "DoesNotExist":
			terms = append(terms, "!"+r.Key)
		default:
			terms = append(terms, fmt.Sprintf("%s %s (%s)", r.Key, strings.ToLower(r.Operator), strings.Join(r.Values, ",")))
		}
	}
	return strings.Join(terms, ",")
}
