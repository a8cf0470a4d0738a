package router

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"assay/internal/suggest"
	"assay/internal/workspace/tools/filter"
)

// A concept is a set of meanings. Most words have several, and their place in
// a clause decides which one counts.
type concept uint64

const (
	article     concept = 1 << iota
	preposition         // may lead to a subject
	pronoun             // points back at something
	person              // makes a statement of what follows
	auxiliary
	asking
	negation
	refusal   // takes something back, even alone
	except    // what follows is left out
	condition // makes a request depend on something
	later     // puts a request off
	reported  // what follows is someone else's words
	joiner
	sequel // starts the next step
	courtesy
	filler
	assent
	accept
	greeting
	help
	elliptic // repeats the last request with a change

	run   // runs whatever its object names
	start // runs only tests
	test  // tests its object
	check // tests its object, or only looks at it
	hunt  // tests for its object
	suite // a noun for tests
	all
	again
	load      // tests that chat does not run
	elsewhere // another target
	caution   // asks for less than a whole run, in a way that is not understood
	category

	show
	api
	offered
	result
	failure
	success
	past
	trend
	frequent  // a trend, if it is said of failures
	comparing // a trend, if it is said of runs
	explain
	trouble // explains a failure, even if none is mentioned

	file   // files, if its object is a defect
	filing // files, whatever its object
	defect
	ticket // a defect that was filed, not just found
	draft
	scenario
	rule

	neutral
	noun   // a neutral word that could name endpoints
	common // neutral, unless the API has it as a name

	inflected // not the form of a command: "tests", "tested", "testing"
	gerund

	// Concepts that come from the message's own shape.
	pause    // a comma or its like
	fullStop // the end of a sentence
	query    // a question mark
	path     // or another name that can be nothing else
	number
	ordinal
	identifier
)

const (
	grammar = article | preposition | pronoun | person | auxiliary | asking | negation | except | condition |
		later | reported | joiner | sequel | courtesy | filler | assent | greeting | elliptic | all | past
	punctuation = pause | fullStop | query
	// topical words belong to talk about testing.
	topical  = suite | run | test | category | api | result | failure | success | trend | defect | explain | identifier | ordinal | number | frequent | filing
	testVerb = run | start | test | check
	verb     = testVerb | show | explain | file | draft
)

func conceptNames() map[string]concept {
	return map[string]concept{
		"article": article, "preposition": preposition, "pronoun": pronoun, "person": person, "auxiliary": auxiliary,
		"asking": asking, "negation": negation, "refusal": refusal, "except": except, "condition": condition,
		"later": later, "reported": reported, "joiner": joiner, "sequel": sequel, "courtesy": courtesy,
		"filler": filler, "assent": assent, "accept": accept, "greeting": greeting, "help": help, "elliptic": elliptic,
		"run": run, "start": start, "test": test, "check": check, "hunt": hunt, "suite": suite, "all": all,
		"again": again, "load": load, "elsewhere": elsewhere, "caution": caution, "category": category, "show": show, "api": api,
		"offered": offered, "result": result, "failure": failure, "success": success, "past": past, "trend": trend,
		"frequent": frequent, "comparing": comparing, "explain": explain, "trouble": trouble,
		"file": file, "filing": filing, "defect": defect, "ticket": ticket,
		"draft": draft, "scenario": scenario, "rule": rule, "neutral": neutral, "noun": noun, "ordinal": ordinal, "common": common, "inflected": inflected,
	}
}

// sense is what a word or phrase means.
type sense struct {
	concepts concept
	category string
}

type lexicon struct {
	senses map[string]sense
	// words holds every word, those that occur only in phrases too.
	words map[string]bool
	// sorted holds those that a slip may be corrected to.
	sorted []string
}

//go:embed lexicon.txt
var lexiconText string

// longestPhrase is in words.
const longestPhrase = 8

var knownWords = sync.OnceValue(readLexicon)

func readLexicon() *lexicon {
	l := &lexicon{senses: map[string]sense{}, words: map[string]bool{}}
	names := conceptNames()
	for line := range strings.Lines(lexiconText) {
		labels, entries, ok := strings.Cut(strings.TrimSpace(line), ": ")
		if !ok || line[0] == '#' {
			continue
		}
		for entry := range strings.SplitSeq(entries, ", ") {
			s := l.senses[entry]
			for label := range strings.FieldsSeq(labels) {
				name, value, _ := strings.Cut(label, "=")
				s.concepts |= names[name]
				s.category += value
			}
			l.senses[entry] = s
		}
	}
	l.inflect()
	for entry := range l.senses {
		for word := range strings.FieldsSeq(entry) {
			l.words[word] = true
		}
	}
	l.sorted = slices.DeleteFunc(slices.Sorted(maps.Keys(l.words)), func(word string) bool {
		s, listed := l.senses[word]
		return listed && s.concepts == 0
	})
	return l
}

// inflect adds the other forms of each word that carries meaning. A form that
// is listed in its own right keeps the meaning given there.
func (l *lexicon) inflect() {
	listed := maps.Clone(l.senses)
	for entry, s := range listed {
		if s.concepts == 0 || s.concepts&(grammar|inflected) != 0 || len(entry) < 2 {
			continue
		}
		add := func(form string, with, without concept) {
			if _, ok := listed[form]; !ok {
				l.senses[form] = sense{l.senses[form].concepts | s.concepts&^without | with | inflected, s.category}
			}
		}
		stem, last := strings.TrimSuffix(entry, "e"), entry[len(entry)-1:]
		switch {
		case last == "y" && !strings.ContainsAny(entry[len(entry)-2:], "aeo"):
			add(entry[:len(entry)-1]+"ies", 0, 0)
			add(entry[:len(entry)-1]+"ied", 0, suite)
		case strings.ContainsAny(last, "sxz") || strings.HasSuffix(entry, "sh") || strings.HasSuffix(entry, "ch"):
			add(entry+"es", 0, 0)
		default:
			add(entry+"s", 0, 0)
		}
		if s.concepts&(verb|failure|success|offered|frequent|comparing|trend|again|neutral|common|result) == 0 {
			continue
		}
		if n := len(entry); n > 2 && strings.ContainsAny(last, "gntp") && strings.ContainsAny(entry[n-2:n-1], "aiou") && !strings.ContainsAny(entry[n-3:n-2], "aeiou") {
			stem += last // running, logged
		}
		add(stem+"ed", 0, suite|api)
		add(stem+"ing", gerund, suite|api)
	}
	l.senses["testing"] = sense{concepts: suite | test | inflected | gerund}
}

// correct returns the word that a slip was meant to be, and how many edits away it is.
func (l *lexicon) correct(slip string) (string, int) {
	best, least, rank := "", filter.Slips(slip), -1
	for _, word := range l.sorted {
		gap := len(word) - len(slip)
		if len(word) < 3 || gap > least || -gap > least || !filter.Alike(slip, word) {
			continue
		}
		if d, r := suggest.Distance(slip, word), l.likelihood(slip, word); d < least || d == least && r > rank {
			best, least, rank = word, d, r
		}
	}
	return best, least
}

// central reports whether requests use a word so much that a slip is likelier meant for it than for a name.
func (l *lexicon) central(word string) bool {
	meaning := l.senses[word].concepts
	return meaning&(topical&^frequent|grammar) != 0 || meaning&verb != 0 && meaning&inflected == 0
}

// likelihood ranks corrections that are equally near. Swapped letters are the
// commonest slip, and a missed negation is the costliest.
func (l *lexicon) likelihood(slip, word string) int {
	rank, meaning := 0, l.senses[word].concepts
	if slices.Equal(slices.Sorted(slices.Values([]byte(slip))), slices.Sorted(slices.Values([]byte(word)))) {
		rank += 8
	}
	if meaning&negation != 0 {
		rank += 4
	}
	if meaning&^(neutral|common|inflected|gerund) != 0 {
		rank += 2
	}
	if meaning&(suite|api|result|defect|show|failure) != 0 {
		rank++
	}
	if len(word) > len(slip) && !strings.HasSuffix(word, "ed") {
		rank++
	}
	return rank
}
