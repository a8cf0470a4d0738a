package explore

import (
	"encoding/base64"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"assay/internal/schema"
	"assay/internal/session/wire"
)

// statement is a complaint in lower case.
type statement string

func (s statement) has(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(string(s), phrase) })
}

func (s statement) asksFor() bool {
	return s.has("required", "requires", "missing", "not present", "blank", "empty", "must be set", "must be provided", "must be specified",
		"must be given", "must specify", "must provide", "must have", "must include", "mandatory", "be null", "is null", "not set", "not specified", "needs", "at least one", "neither")
}

func (s statement) forbids() bool {
	return s.has("not allowed", "not permitted", "unknown field", "unrecognized", "unexpected", "not be set", "not be specified", "not be present",
		"not be provided", "not be included", "must be empty", "must be absent", "forbidden", "read-only", "readonly", "read only", "immutable", "exclusive",
		"only one of", "both", "together", "cannot be", "not supported for", "only allowed", "only valid", "only be")
}

// phrases are the forms in which APIs state their rules.
type phrases struct {
	allowed, either, listed, least, most, between, pattern, affix, demand, multiple *regexp.Regexp
}

var patterns = sync.OnceValue(func() phrases {
	const number = `\D{0,3}?(-?\d+(?:\.\d+)?)`
	return phrases{
		allowed:  regexp.MustCompile(`(?i).*\b(?:one of|(?:supported|allowed|valid|accepted|permitted|possible) (?:values|options|types)|must be(?: either)?|should be|expected|must equal)(?: are| is| the following(?: values)?)?:?\s*(.+)`),
		either:   regexp.MustCompile(`\b(?:as|to|use) ((?:['"][\w./+-]+['"],? )+or ['"][\w./+-]+['"])`),
		listed:   regexp.MustCompile(`^[\[({]?([\w./+-]+(?:(?:,? or |, ?| ?\| ?| )[\w./+-]+)*)[\])}]?\.?\s*$`),
		least:    regexp.MustCompile(`(?:at least|minimum(?: of| is)?|min|(?:not be|no) (?:less|shorter|fewer) than|greater than or equal to|>=|(greater than|more than|above|>))` + number),
		most:     regexp.MustCompile(`(?:at most|maximum(?: of| is)?|max|exceeds?|(?:not be|no) (?:more|greater|longer) than|less than or equal to|<=|up to|(less than|fewer than|below|<))` + number),
		between:  regexp.MustCompile(`between` + number + ` and` + number),
		pattern:  regexp.MustCompile(`(?i)(?:pattern|regex|regular expression|must match)[^'"/^]*?(?:'([^']+)'|"([^"]+)"|/(.+)/|(\^\S+\$))`),
		affix:    regexp.MustCompile(`(?i)(start|begin|end|prefix)\w* with:? (?:an? |the \w+ )?['"` + "`" + `]?([^\s'"` + "`" + `]+)`),
		demand:   regexp.MustCompile(`(?i)(?:^|: )([\w-]+) (?:header |field |parameter )?(?:is required|is missing|must be (?:set|provided|given))|missing (?:required )?(?:field|parameter|property|header|key):? ([\w-]+)`),
		multiple: regexp.MustCompile(`multiple of` + number),
	}
})

// allowedValues reads a list such as "must be one of: a, b".
func allowedValues(text string) []string {
	match := patterns().allowed.FindStringSubmatch(text)
	if match == nil {
		match = patterns().either.FindStringSubmatch(text)
	}
	if match == nil {
		return nil
	}
	var values []string
	for _, value := range quoted(" " + match[1]) {
		values = append(values, wire.Text(value))
	}
	plain := patterns().listed.FindStringSubmatch(match[1])
	if values == nil && plain != nil && isList(match[1]) {
		values = slices.DeleteFunc(strings.FieldsFunc(plain[1], func(r rune) bool { return strings.ContainsRune(", |", r) }), func(word string) bool { return word == "or" })
	}
	return values
}

// isList tells "a, b or c" and "[a b c]" from a sentence with a comma in it.
func isList(text string) bool {
	items := strings.FieldsFunc(strings.ReplaceAll(text, " or ", ","), func(r rune) bool { return r == ',' || r == '|' })
	return strings.HasPrefix(text, "[") ||
		len(items) > 1 && !slices.ContainsFunc(items, func(item string) bool { return strings.Contains(strings.TrimSpace(item), " ") })
}

// bounds reads the least and the most that a complaint allows. Either may be empty.
func bounds(said statement) (least, most string, ok bool) {
	if match := patterns().between.FindStringSubmatch(string(said)); match != nil {
		return match[1], match[2], true
	}
	step := func(match []string, by float64) string {
		if match == nil {
			return ""
		}
		n, _ := strconv.ParseFloat(match[2], 64)
		if match[1] != "" {
			n += by
		}
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	least, most = step(patterns().least.FindStringSubmatch(string(said)), 1), step(patterns().most.FindStringSubmatch(string(said)), -1)
	switch {
	case least != "" && most != "" && said.has("not be more", "no more", "not be greater", "no greater"):
		least = ""
	case least != "" && most != "" && said.has("not be less", "no less", "no fewer"):
		most = ""
	}
	return least, most, least+most != ""
}

// narrowing returns the constraints that a complaint states, or nil.
func narrowing(s *schema.Schema, text string, said statement) *schema.Schema {
	least, most, bounded := bounds(said)
	if s.Kind().Has(schema.Integer | schema.Number) {
		narrowed := &schema.Schema{Minimum: json.Number(least), Maximum: json.Number(most)}
		if match := patterns().multiple.FindStringSubmatch(string(said)); match != nil {
			narrowed.MultipleOf, bounded = json.Number(match[1]), true
		}
		if !bounded {
			return nil
		}
		return narrowed
	}
	if match := patterns().pattern.FindStringSubmatch(text); match != nil {
		return &schema.Schema{Pattern: "^(?:" + strings.Trim(strings.Join(match[1:], ""), "^$") + ")$"}
	}
	if bounded {
		length := func(text string) *int {
			if n, err := strconv.Atoi(text); err == nil {
				return &n
			}
			return nil
		}
		return &schema.Schema{MinLength: length(least), MaxLength: length(most)}
	}
	for _, format := range [][]string{
		{"email", "email", "e-mail"},
		{"uuid", "uuid", "guid"},
		{"duration", "duration"},
		{"uri", " url", " uri"},
		{"date-time", "rfc3339", "rfc 3339", "8601", "datetime", "date-time", "timestamp"},
		{"date", "yyyy-mm-dd", "valid date"},
		{"ipv4", "ip address", "ipv4", "valid ip"},
		{"hostname", "hostname", "domain name"},
	} {
		if said.has(format[1:]...) && s.Format == "" {
			return &schema.Schema{Format: format[0]}
		}
	}
	return nil
}

// reshaping returns the change of spelling that a complaint asks for, or nil.
func reshaping(text string, said statement) func(any) any {
	var change func(string) string
	affix := patterns().affix.FindStringSubmatch(text)
	switch {
	case said.has("canonical", "trailing dot", "fully qualified", "fqdn", "with a dot", "with a period"):
		change = func(name string) string {
			if !strings.Contains(name, ".") {
				name += ".example.test"
			}
			return strings.TrimSuffix(name, ".") + "."
		}
	case affix != nil && strings.EqualFold(affix[1], "end"):
		change = func(s string) string { return s + affix[2] }
	case affix != nil && !said.has("letter", "alpha"):
		change = func(s string) string { return affix[2] + s }
	case said.has("base64"):
		change = func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	case said.has("uppercase", "upper case", "upper-case"):
		change = strings.ToUpper
	case (" " + said).has(" json", "invalid character"):
		change = func(string) string { return "{}" }
	default:
		return redating(said)
	}
	return func(value any) any { return change(wire.Text(value)) }
}

// redating returns the move into the past or future that a complaint asks for, or nil.
func redating(said statement) func(any) any {
	if !said.has("future", "past") {
		return nil
	}
	days := 400
	if said.has("future") == said.has("cannot", "can't", "not be", "not allowed", "is in the") {
		days = -days
	}
	return func(value any) any { return shift(value, days) }
}

// relationIn returns how a complaint wants one field to follow from another, or nil.
func relationIn(said statement) func(any) any {
	by := 0
	switch {
	case said.has("differ", "not be the same", "not be equal", "not equal"):
		return nil
	case said.has("match", "same as", "equal") && !said.has("or equal"):
	case said.has("not exceed", "cannot exceed", "not be greater", "not be more", "not be after", "before", "earlier", "less than", "below") && !said.has("not be before", "not be less", "not be earlier"):
		by = -1
	case said.has("after", "later", "greater", "more than", "at least", "exceed", "above", "before", "less", "earlier"):
		by = 1
	default:
		return nil
	}
	return func(value any) any { return shift(value, by) }
}

// shift moves a number by so many units, or a time by so many days.
func shift(value any, by int) any {
	text := wire.Text(value)
	if n, err := strconv.ParseFloat(text, 64); err == nil && by != 0 && schema.TypeOf(value) != schema.String {
		return json.Number(strconv.FormatFloat(n+float64(by), 'f', -1, 64))
	}
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment.AddDate(0, 0, by).Format(layout)
		}
	}
	return value
}
