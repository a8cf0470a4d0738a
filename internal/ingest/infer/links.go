package infer

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"assay/internal/catalog"
)

// use is one value in a request.
type use struct {
	// target is as in a link: a parameter's name, or "body#/pointer".
	target, text string
	// noun is the kind of object that the value would identify.
	noun   string
	inPath bool
}

// uses lists the values of an input: those of the path first, from the right.
func (s *sample) uses(in catalog.Input) []use {
	var uses []use
	slots := s.slots()
	for i, name := range slices.Backward(catalog.Placeholders(s.op.Path)) {
		text, _ := scalarText(in.Params[catalog.Key{In: catalog.InPath, Name: name}])
		noun := s.noun(slots[i].depth)
		if s.isOwner(slots[i].depth) {
			noun = name
		}
		uses = append(uses, use{name, text, noun, true})
	}
	for _, p := range s.op.Params {
		if text, ok := scalarText(in.Params[p.Key()]); ok && p.In != catalog.InPath {
			uses = append(uses, use{target: p.Name, text: text, noun: nounOf(p.Name)})
		}
	}
	return bodyUses(uses, "body#", "", in.Body)
}

func bodyUses(uses []use, target, noun string, value any) []use {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			own := nounOf(key)
			if own == "" {
				own = noun
			}
			uses = bodyUses(uses, target+"/"+catalog.PointerToken(key), own, value[key])
		}
	case []any:
		if len(value) > 0 {
			uses = bodyUses(uses, target+"/0", noun, value[0])
		}
	default:
		if text, ok := scalarText(value); ok {
			uses = append(uses, use{target: target, text: text, noun: noun})
		}
	}
	return uses
}

func scalarText(value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, value != ""
	case json.Number:
		return string(value), true
	}
	return "", false
}

// source picks the earlier answer that a value most likely came from. A small
// number proves nothing unless both sides speak of the same kind of object.
func (seen sightings) source(s *sample, value use, preferred *sample) (best sighting, found bool) {
	bestScore := 0
	for _, at := range seen[value.text] {
		if at.status == 0 || at.in.index >= s.index || at.in.Method == s.Method && at.in.shape == s.shape {
			continue
		}
		akin := value.noun != "" && at.noun() == value.noun
		made := at.holder == "" && (at.in.Method == http.MethodPost || at.in.Method == http.MethodPut && at.status == http.StatusCreated)
		// A word counts in a path, or in a field that refers to something just made.
		isName := !isDigits(value.text) && (value.inPath || made && value.noun != "" && value.noun != "title")
		if !akin && !isName && !isDistinctive(value.text) {
			continue
		}
		// Where an object has a number within its parent, paths use that.
		local := value.inPath && Among(at.field, "number iid index slug")
		score := 100 + points(at.in == preferred, 40) + points(akin, 20) + points(s.sharesParents(at.in), 15) +
			points(made, 10) + points(local, 1) - 2*strings.Count(at.pointer, "/")
		if score > bestScore {
			best, bestScore = at, score
		}
	}
	return best, bestScore > 0
}

// sharesParents reports whether each value in another sample's path is in this one's too.
func (s *sample) sharesParents(other *sample) bool {
	own := s.slots()
	return !slices.ContainsFunc(other.slots(), func(parent slot) bool {
		return !slices.ContainsFunc(own, func(value slot) bool { return value.text == parent.text })
	})
}

func points(earned bool, n int) int {
	if earned {
		return n
	}
	return 0
}

// linkFlows adds a link for each value that an earlier answer supplied.
func (s *sample) linkFlows(seen sightings, located map[string]*sample) {
	var producer *sample
	for _, value := range s.uses(s.input) {
		if name, ok := producer.sent(value); ok {
			link(producer.op, producer.success(), s.op, value.target, "$request.path."+name)
		} else if at, ok := seen.source(s, value, producer); ok {
			link(at.in.op, strconv.Itoa(at.status), s.op, value.target, "$response.body#"+at.pointer)
			if value.inPath && producer == nil {
				producer = at.in
			}
		} else if from := located[value.text]; from != nil && value.inPath && from.index < s.index && from.subject == value.noun {
			link(from.op, from.success(), s.op, value.target, "$response.header.Location")
		}
	}
}

// sent finds a parent's id in the path of the request that made the child.
func (s *sample) sent(value use) (name string, ok bool) {
	if s == nil || !value.inPath {
		return "", false
	}
	names := catalog.Placeholders(s.op.Path)
	for i, slot := range s.slots() {
		if slot.text == value.text && (names[i] == value.target || s.noun(slot.depth) == value.noun) {
			return names[i], true
		}
	}
	return "", false
}

// captors lists, for each variable, the samples whose scripts set it.
func captors(samples []*sample) map[string][]*sample {
	byVariable := map[string][]*sample{}
	for _, s := range samples {
		for variable := range s.Captures {
			byVariable[variable] = append(byVariable[variable], s)
		}
	}
	return byVariable
}

// linkCaptures adds a link for each variable that another request's script sets.
func (s *sample) linkCaptures(captors map[string][]*sample) {
	if s.Template == nil {
		return
	}
	values := map[string]string{}
	for i, name := range catalog.Placeholders(s.op.Path) {
		variable := s.slots()[i].variable
		if values[name] = s.Template.Values[variable]; values[name] == "" {
			values[name] = Unknown(variable)
		}
	}
	for _, value := range s.uses(decode(s.op, values, s.Template)) {
		variable, ok := variableOf(value.text)
		for _, from := range captors[variable] {
			if ok && from.op != s.op {
				link(from.op, from.success(), s.op, value.target, from.Captures[variable])
			}
		}
	}
}

// success is the status of the sample's successful answer, as far as it is known.
func (s *sample) success() string {
	for _, answer := range s.Answers {
		if answer.Status/100 == 2 {
			return strconv.Itoa(answer.Status)
		}
	}
	return "2XX"
}

func link(from *catalog.Operation, status string, to *catalog.Operation, target, expression string) {
	response := responseOf(from, status)
	i := slices.IndexFunc(response.Links, func(l catalog.Link) bool { return l.To == to })
	if i < 0 {
		i, response.Links = len(response.Links), append(response.Links, catalog.Link{To: to, Values: map[string]string{}})
	}
	if response.Links[i].Values[target] == "" {
		response.Links[i].Values[target] = expression
	}
}

// responseOf returns an operation's entry for a status, adding it if need be.
func responseOf(op *catalog.Operation, status string) *catalog.Response {
	i, found := slices.BinarySearchFunc(op.Responses, status, func(r *catalog.Response, status string) int { return strings.Compare(r.Status, status) })
	if !found {
		op.Responses = slices.Insert(op.Responses, i, &catalog.Response{Status: status})
	}
	return op.Responses[i]
}
