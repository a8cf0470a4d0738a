// Package ledger remembers the objects that a run has seen or made, and where
// each value came from. The write policy asks it whose an identity is, and the
// explorer asks it for identities to use.
package ledger

import (
	"crypto/rand"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"assay/internal/english"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session/wire"
)

// Origin says where a value came from, the most trusted last.
type Origin int

// The origins.
const (
	// Example is any value that nothing is known about.
	Example Origin = iota
	// Existing was harvested from data that was there before the run.
	Existing
	// Given was named by the user.
	Given
	// Inner came into being inside an object of the run, as a default branch does.
	Inner
	// Made was created by the run, or is a name that only the run could have.
	Made
)

// Ledger is the memory of one run. It is safe for concurrent use.
type Ledger struct {
	model           *resource.Model
	given           map[string]string
	tag, capitalTag string
	tokens          atomic.Int64
	started         time.Time
	// owner is what qualifies a name, if the parameter before it is called nothing known.
	owner resource.Want

	mu                      sync.Mutex
	objects                 int
	made                    []*Object
	byKey                   map[string]*Object
	byToken                 index
	byNoun, byName, byValue index
	// kept counts the objects held for each list, which is bounded.
	kept map[string]int
	// listed holds when each object that is not the run's was first seen, by key.
	listed map[string]time.Time
	// existing holds the same by noun and identity, wherever they were seen.
	existing map[identity]time.Time
	invented map[string]bool
	// spoken holds the tagged values that writes have carried, in lower case.
	spoken map[string]bool
	// evidence holds what reading back has shown about how objects are addressed.
	evidence         map[route]evidence
	samples, choices map[string][]any
	namings          map[[2]string]*naming
	settled          bool
}

type identity struct{ noun, value string }

// The length of the run's tag, and of the count that follows it in a token.
const tagLength, countLength = 6, 3

// TokenLength is the usual length of a token.
const TokenLength = tagLength + countLength

// New returns an empty ledger. Given holds the user's values, by name.
func New(model *resource.Model, given map[string]string) *Ledger {
	tag := make([]byte, tagLength)
	_, _ = rand.Read(tag) // never fails
	for i, b := range tag {
		// No word has so many of these letters in a row, nor has a hex string any.
		const letters = "gjkmnpqrstvwxz"
		tag[i] = letters[int(b)%len(letters)]
	}
	l := &Ledger{
		model: model, given: map[string]string{}, tag: string(tag), capitalTag: strings.ToUpper(string(tag)), started: time.Now(), owner: resource.WantOf("owner", nil),
		byKey: map[string]*Object{}, byToken: index{}, byNoun: index{},
		byName: index{}, byValue: index{}, kept: map[string]int{},
		listed: map[string]time.Time{}, existing: map[identity]time.Time{}, invented: map[string]bool{}, spoken: map[string]bool{},
		evidence: map[route]evidence{}, samples: map[string][]any{}, choices: map[string][]any{}, namings: map[[2]string]*naming{},
	}
	for name, value := range given {
		l.given[english.Fold(name)] = value
	}
	return l
}

// Tag is the text that every name made by the run holds.
func (l *Ledger) Tag() string { return l.tag }

// Token returns a word that holds the tag and has not been returned before.
func (l *Ledger) Token() string {
	token := []byte(l.tag)
	for n, i := l.tokens.Add(1), 0; n > 0 || i < countLength; n, i = n/26, i+1 {
		token = append(token, byte('a'+n%26))
	}
	return string(token)
}

// Tagged reports whether a value is text that holds the run's tag.
func (l *Ledger) Tagged(value any) bool { return l.tokenIn(value) != "" }

// tokenIn returns the first token in a value, if any.
func (l *Ledger) tokenIn(value any) string {
	text, _ := value.(string)
	if len(text) < tagLength || len(text) > maxAttrLength {
		return ""
	}
	// A server may capitalise the first letter, or all of them.
	if !strings.Contains(text, l.tag[1:]) && !strings.Contains(text, l.capitalTag[1:]) {
		return ""
	}
	text = strings.ToLower(text)
	start := strings.Index(text, l.tag)
	if start < 0 {
		return ""
	}
	end := start + tagLength
	for end < len(text) && 'a' <= text[end] && text[end] <= 'z' {
		end++
	}
	return text[start:end]
}

// Invent records an identity that cannot hold the tag, such as a random UUID, as
// the run's. The caller has made sure that no object has it.
func (l *Ledger) Invent(value any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.invented[wire.Text(value)] = true
}

// unique reports whether only the run could have come up with a value.
func (l *Ledger) unique(value any) bool { return l.Tagged(value) || l.invented[wire.Text(value)] }

// Names reports whether a value holds the token of an object.
func (l *Ledger) Names(value any) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.byToken[l.tokenIn(value)]) > 0
}

// Unique reports whether a value is tagged or invented.
func (l *Ledger) Unique(value any) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.unique(value)
}

// Given returns the user's value for the first of the names that has one.
func (l *Ledger) Given(s *schema.Schema, names ...string) (any, bool) {
	if len(l.given) > 0 {
		for _, name := range names {
			if value, ok := l.given[english.Fold(name)]; ok {
				return schema.Coerce(value, s), true
			}
		}
	}
	return nil, false
}

// Settle stops sharing what later answers reveal, so that the objects on offer
// are only those which no worker is about to change.
func (l *Ledger) Settle() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.settled = true
}

// Settled reports whether [Ledger.Settle] has been called.
func (l *Ledger) Settled() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.settled
}

// Remaining returns the run's objects that are not known to be deleted, oldest first.
func (l *Ledger) Remaining() []*Object {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.made = slices.DeleteFunc(l.made, func(o *Object) bool { return o.gone.Load() })
	return slices.Clone(l.made)
}
