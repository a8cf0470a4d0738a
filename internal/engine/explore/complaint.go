package explore

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"assay/internal/english"
	"assay/internal/schema"
	"assay/internal/session"
	"assay/internal/session/wire"
)

// complaint is one thing that an API says is wrong with a request.
type complaint struct {
	// where is the field as the API spells it, if it names one apart from the text.
	where string
	text  string
}

// The names under which error bodies give the field at fault, the fault, and neither.
const (
	whereNames = " field fieldname loc location path param parameter pointer property propertypath instancepath datapath attribute name key target "
	textNames  = " message msg detail details description error errors errormessage errordescription reason title defaultmessage code type rule "
	// listNames are those that are no field's name even if they hold a list of texts.
	listNames  = " message messages msg detail details error errors nonfielderrors causes violations fields trace stack stacktrace path input "
	noiseNames = " url documentationurl timestamp status kind apiversion instance traceid requestid trace stack stacktrace input ctx "
)

// listed reports whether a list has a name, however that is spelt.
func listed(list english.Set, name string) bool { return list.Has(english.Fold(name)) }

// complaints reads an error answer. If some complaints name their field, the
// others are only a summary of those, and are left out.
func complaints(ex *session.Exchange) []complaint {
	const longest = 1000
	body, isJSON := ex.JSON()
	if !isJSON {
		body = markup().ReplaceAllString(string(ex.Body[:min(len(ex.Body), 4*longest)]), " ")
	}
	all := gather(nil, "", body)
	if located := slices.DeleteFunc(slices.Clone(all), func(c complaint) bool { return c.where == "" }); len(located) > 0 {
		return located
	}
	var clauses []complaint
	for _, c := range all {
		for clause := range strings.FieldsFuncSeq(c.text[:min(len(c.text), longest)], func(r rune) bool { return r == ';' || r == '\n' }) {
			if clause = strings.TrimSpace(clause); clause != "" {
				clauses = append(clauses, complaint{text: clause})
			}
		}
	}
	return clauses
}

var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)<(style|script).*?(</(style|script)>|$)|<[^>]*>|<[a-z]+ \w+="[^>]*$`)
})

// gather adds the complaints in a value. Where is the key that led to it, in a
// map of complaints by field.
func gather(found []complaint, where string, value any) []complaint {
	switch v := value.(type) {
	case string:
		return append(found, complaint{where, v})
	case []any:
		for _, item := range v {
			found = gather(found, where, item)
		}
	case map[string]any:
		if c, ok := located(v); ok {
			return append(found, c)
		}
		for _, name := range schema.Names(v) {
			_, isText := v[name].(string)
			list, _ := v[name].([]any)
			switch {
			case len(list) > 0 && schema.TypeOf(list[0]) == schema.String && !listed(listNames, name):
				found = gather(found, strings.TrimPrefix(where+"."+name, "."), list) // a field, even if it is called title or url
			case listed(noiseNames, name), name == "path" && isText, name == "details" && !isText && where == "" && !holdsList(v[name]):
			case listed(textNames, name) || listed(" causes violations fields invalidparams validationerrors fielderrors data extensions ", name):
				found = gather(found, where, v[name])
			case isText && slices.ContainsFunc(slices.Collect(maps.Keys(v)), func(other string) bool { return listed(textNames, other) || other == "causes" }):
			default:
				found = gather(found, strings.TrimPrefix(where+"."+name, "."), v[name])
			}
		}
	}
	return found
}

func holdsList(value any) bool {
	holds := false
	schema.Walk(value, func(_, _ string, inner any) { holds = holds || schema.TypeOf(inner) == schema.Array })
	return holds
}

// located reads an object that gives a field and its fault side by side.
func located(members map[string]any) (complaint, bool) {
	var c complaint
	for _, name := range schema.Names(members) {
		value := members[name]
		if source, ok := value.(map[string]any); ok && name == "source" {
			c.where = wire.Text(source["pointer"])
		}
		switch text, isText := value.(string); {
		case listed(whereNames, name) && schema.TypeOf(value) == schema.Array:
			var steps []string
			for _, step := range value.([]any) {
				steps = append(steps, wire.Text(step))
			}
			c.where = strings.Join(steps, ".")
		case listed(" body query querystring header path ", text) && (name == "location" || name == "in"):
			c.text += "(" + text + ") "
		case listed(whereNames, name) && isText && (c.where == "" || name != "name"):
			// Beside a status, a path is that of the request.
			if _, hasStatus := members["status"]; !hasStatus || !strings.HasPrefix(text, "/") {
				c.where = text
			}
		case listed(textNames, name) && isText && !strings.Contains(text, "://"):
			c.text += text + " "
		}
	}
	return c, c.where != "" && c.text != "" && !strings.Contains(c.where, " ") && !strings.HasSuffix(c.where, "Error") && !strings.HasSuffix(c.where, "Exception")
}

// reading is what an answer says, worked out on first use.
type reading struct {
	complaints func() []complaint
	// Message is the answer in one short line, with no secret in it.
	Message func() string
	// HoldsSecret reports whether the answer has a secret of the session in it.
	HoldsSecret func() bool
}

func (x *Explorer) readingOf(ex *session.Exchange) reading {
	all := sync.OnceValue(func() []complaint { return complaints(ex) })
	return reading{
		complaints:  all,
		Message:     sync.OnceValue(func() string { return x.summarise(all()) }),
		HoldsSecret: sync.OnceValue(func() bool { return x.Session.Redactor().Holds(string(ex.Body)) }),
	}
}

func (r reading) said() statement { return statement(strings.ToLower(r.Message())) }

func (x *Explorer) summarise(complaints []complaint) string {
	const longest = 200
	var parts []string
	for _, c := range complaints {
		part := strings.Join(strings.Fields(strings.TrimPrefix(c.where+": "+c.text, ": ")), " ")
		if !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	message := []rune(x.Session.Redactor().Text(strings.Join(parts, "; ")))
	if len(message) > longest {
		return string(message[:longest]) + "…"
	}
	return string(message)
}
