package infer

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/ingest/tree"
	"assay/internal/schema"
)

// sighting is one place in a JSON body where a value was seen.
type sighting struct {
	in *sample
	// status is that of the answer, and 0 for the request's own body.
	status int
	// pointer leads to the value, or to its like in the first item of a list.
	pointer string
	// key is the field's name, and holder that of the object it is in, which is
	// empty for the object that the body is about.
	key, holder string
}

// sightings finds the places where the values that requests use were seen.
type sightings map[string][]sighting

// sight searches the bodies for the wanted values. Since only those are kept, a
// large recording costs one pass and little memory.
func sight(samples []*sample, wanted map[string]bool) sightings {
	s := &search{wanted: wanted, found: sightings{}, seen: map[[3]string]bool{}}
	for _, sample := range samples {
		if sample.Failed {
			continue
		}
		s.call = sample.Method + strings.Join(slices.DeleteFunc(strings.Split(sample.Path, "/"), looksLikeID), "/")
		s.body(sighting{in: sample}, string(sample.Body))
		for _, answer := range sample.Answers {
			if answer.Status/100 == 2 {
				s.body(sighting{in: sample, status: answer.Status}, answer.Body)
			}
		}
	}
	return s.found
}

type search struct {
	wanted map[string]bool
	found  sightings
	// seen keeps a repeated call from adding the same sighting again.
	seen map[[3]string]bool
	call string
	// steps lead to the node being searched.
	steps []string
}

func (s *search) body(at sighting, text string) {
	if !tree.IsJSON(text) {
		return
	}
	if root, err := tree.ParseJSON(text); err == nil {
		s.walk(at, root)
	}
}

func (s *search) walk(at sighting, n *schema.Node) {
	if n.Is(schema.String|schema.Number) && s.wanted[n.Text] {
		s.add(at, n.Text)
	}
	if n.Is(schema.Object) && at.key != "" && !isEnvelope(at.key) {
		at.holder = at.key
	}
	for child := range n.All {
		step := "0"
		if n.Is(schema.Object) {
			at.key, step = child.Key, child.Key
		}
		s.steps = append(s.steps, step)
		s.walk(at, child)
		s.steps = s.steps[:len(s.steps)-1]
	}
}

func (s *search) add(at sighting, value string) {
	side := "answer "
	if at.status == 0 {
		side = "request "
	}
	identity := [3]string{value, side + s.call, strings.Join(s.steps, "/")}
	if s.seen[identity] {
		return
	}
	s.seen[identity] = true
	if !identifies(lastWord(at.key)) && !isDistinctive(value) {
		return
	}
	for _, step := range s.steps {
		at.pointer += "/" + catalog.PointerToken(step)
	}
	s.found[value] = append(s.found[value], at)
}

func isEnvelope(key string) bool {
	return among(key, "data items results result value values content records rows entries list response payload metadata attributes _embedded")
}

// names reports whether a value was seen to name an object, and whether that was
// an object that a body was about.
func (s sightings) names(value string) (some, main bool) {
	for _, at := range s[value] {
		if identifies(lastWord(at.key)) {
			some, main = true, main || at.holder == ""
		}
	}
	return some, main
}

// noun is the kind of object that the sighted value identifies.
func (at sighting) noun() string {
	if noun := nounOf(at.key); noun != "" {
		return noun
	}
	if at.holder != "" {
		return singular(lastWord(at.holder))
	}
	return at.in.noun(len(at.in.segments))
}

// nounOf is "owner" for "owner_id" and for "owners", and empty for "id".
func nounOf(field string) string {
	words := schema.Words(field)
	if len(words) > 0 && identifies(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return ""
	}
	return singular(words[len(words)-1])
}
