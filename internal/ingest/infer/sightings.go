package infer

import (
	"cmp"
	"strings"

	"assay/internal/catalog"
	"assay/internal/english"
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
	// field is the last word of key. named is the noun that key or holder gives.
	field, named string
}

// sightings finds the places where the values that requests use were seen.
type sightings map[string][]sighting

// sight searches the bodies for the wanted values. A call that is made again and
// again is searched only the first times, as the rest show the same places.
func sight(samples []*sample, wanted map[string]bool) sightings {
	s := &search{wanted: wanted, found: sightings{}, seen: map[[3]string]bool{}}
	calls, read := map[string]int{}, map[string]int{}
	for _, sample := range samples {
		s.call = sample.call()
		if sample.Failed || calls[s.call] >= 4*maxSamples || read[s.call] > maxStudied {
			continue
		}
		calls[s.call]++
		s.body(sighting{in: sample}, string(sample.Body))
		for _, answer := range sample.Answers {
			if answer.Status/100 == 2 {
				s.body(sighting{in: sample, status: answer.Status}, answer.Body)
				read[s.call] += len(answer.Body)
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
	if text = strings.TrimPrefix(text, "\ufeff"); !tree.IsJSON(text) {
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
	if at.field = lastWord(at.key); !identifies(at.field) && !isDistinctive(value) {
		return
	}
	at.named = cmp.Or(nounOf(at.key), english.Singular(lastWord(at.holder)))
	for _, step := range s.steps {
		at.pointer += "/" + catalog.PointerToken(step)
	}
	s.found[value] = append(s.found[value], at)
}

func isEnvelope(key string) bool {
	return Among(key, "data items results result value values content records rows entries list response payload metadata attributes _embedded")
}

// names reports whether a value was seen to name an object, and whether that was
// an object that a body was about.
func (s sightings) names(value string) (some, main bool) {
	for _, at := range s[value] {
		if identifies(at.field) {
			some, main = true, main || at.holder == ""
		}
	}
	return some, main
}

// noun is the kind of object that the sighted value identifies.
func (at sighting) noun() string {
	return cmp.Or(at.named, at.in.subject)
}

// nounOf is "owner" for "owner_id" and for "owners", and empty for "id".
func nounOf(field string) string {
	words := english.Words(field)
	if len(words) > 0 && identifies(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return ""
	}
	return english.Singular(words[len(words)-1])
}
