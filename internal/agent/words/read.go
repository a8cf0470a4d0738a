// Package words cuts a message into words, and gives each a class: from a lexicon, or from the project's own names.
package words

import (
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"assay/internal/english"
	"assay/internal/suggest"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
)

// Names holds what a project's messages may name.
type Names struct {
	Index      *filter.Index
	Categories []string
	Scenarios  []string
}

// A Word is one word of a message, or a phrase that counts as one.
type Word struct {
	// Class is one of the lexicon's, or else unknown, name, title, id or method. GraphQL's keywords count as methods.
	Class string
	// Value is the name, category, number or title that the word stands for.
	Value string
	// Sure is unset for a slip, a loose synonym, or a word with two meanings. No command has such a word.
	Sure bool
	// Term is what it would be in a filter, and Sense says how the API has it. Both are empty if it cannot be one.
	Term, Sense string
	// Text is the word as it was typed, and Start its place in the message.
	Text  string
	Start int
}

// Unknown is the class of a word that means nothing to us or to the API.
const Unknown = "unknown"

const methods english.Set = "GET POST PUT PATCH DELETE HEAD OPTIONS query mutation"

//go:embed lexicon.txt
var lexiconText string

var lexicon = sync.OnceValue(func() map[string]Word {
	entries := map[string]Word{}
	for line := range strings.Lines(lexiconText) {
		label, phrases, ok := strings.Cut(strings.TrimSpace(line), ": ")
		if !ok || line[0] == '#' {
			continue
		}
		class, value, _ := strings.Cut(strings.TrimSuffix(label, "~"), "=")
		for phrase := range strings.SplitSeq(phrases, ", ") {
			entries[phrase] = Word{Class: class, Value: value, Sure: !strings.HasSuffix(label, "~")}
		}
	}
	return entries
})

// pieces cuts a message into paths, words and single signs. It drops nothing but spaces.
var pieces = Pattern(`\B/(?:[^\s,;?!"'\x60()]*[^\s,;?!"'\x60().:])?|[\pL\pN]+(?:['’_/][\pL\pN]+)*(?:-\b)?|\S`)

var route = Pattern(`^(?i:(get|post|put|patch|delete|head|options) )?/`)

// Pattern compiles a regular expression when it is first used, so that other commands do not wait for it.
func Pattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Read gives each word of a message its class. The longest phrase, of up to 16 pieces, that means something wins.
func (p Names) Read(message string) (words Clause) {
	for rest := pieces().FindAllStringIndex(message, -1); len(rest) > 0; {
		for n := min(len(rest), 16); n > 0; n-- {
			start, end := rest[0][0], rest[n-1][1]
			w, ok := p.title(message[:start], message[start:end], message[end:])
			if !ok {
				w, ok = p.meaning(message[start:end], n > 1)
			}
			if ok {
				w.Text, w.Start = message[start:end], start
				words, rest = append(words, w), rest[n:]
				break
			}
		}
	}
	for i := range words {
		p.settle(words, i)
	}
	return words
}

// title reads text as a scenario's whole name. A single word must stand beside the word "scenario", alone after "run", or last and in quotes.
func (p Names) title(before, text, after string) (Word, bool) {
	i := slices.Index(p.Scenarios, text)
	if i < 0 {
		i = slices.IndexFunc(p.Scenarios, func(name string) bool { return strings.EqualFold(name, text) })
	}
	if i < 0 || !strings.Contains(text, " ") && !placed().MatchString(before+"\x00"+after) {
		return Word{}, false
	}
	return Word{Class: "title", Value: p.Scenarios[i], Sure: p.Scenarios[i] == text}, true
}

var placed = Pattern(`(?i)scenario( called| named)?\W*\x00|\x00\W*scenario|\b(run|execute|accept)\W*\x00(\W*$|\W* (again|please|and))|['"“]\x00['"”]\W*$`)

// meaning looks up a word or a phrase by itself. A single word always has one.
func (p Names) meaning(text string, phrase bool) (Word, bool) {
	key := strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || r == '-' || r == '_' }), " ")
	key = strings.ReplaceAll(strings.ReplaceAll(key, "'", ""), "’", "")
	if w, ok := lexicon()[key]; ok {
		return w, !phrase || unicode.IsLetter(rune(text[0])) && !strings.HasSuffix(text, " -")
	}
	if route().MatchString(text) {
		path := strings.Index(text, "/")
		return Word{Class: "name", Value: strings.ToUpper(text[:path]) + text[path:], Sure: true}, !phrase || path > 0 && pieces().FindString(text[path:]) == text[path:]
	}
	// Names are compared without their signs, so only one that is spelt out may take in a sign or a verb of ours.
	name, strength := p.Index.Lookup(text)
	first, _, _ := strings.Cut(key, " ")
	if phrase && !strings.EqualFold(name, text) && (strings.ContainsFunc(key, sign) || !strings.Contains(key, " ") || lexicon()[first].Is("run test check show the")) {
		return Word{}, false
	}
	if i := slices.IndexFunc(p.Kinds(), func(c string) bool { return filter.Fold(c) == filter.Fold(text) }); i >= 0 {
		return Word{Class: "category", Value: p.Kinds()[i], Sure: true}, true
	}
	plural, ok := lexicon()[english.Singular(key)]
	switch {
	case key != "" && strings.Trim(english.Singular(key), "0123456789") == "":
		return Word{Class: "number", Value: english.Singular(key), Sure: true}, !phrase
	case ok:
		return Word{Class: plural.Class, Value: plural.Value}, true
	case strength == filter.Whole, strength == filter.Part && !phrase:
		return Word{Class: classOf(name), Value: name, Sure: strength == filter.Whole}, true
	case !strings.ContainsFunc(key, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) || sign(rune(key[0])):
		return Word{Class: "plain"}, !phrase
	case len(key) >= 6 && strings.ContainsAny(key, "0123456789") && strings.Trim(key, "0123456789abcdef") == "":
		return Word{Class: "id", Value: key, Sure: true}, !phrase
	}
	return Word{Class: Unknown, Value: text}, !phrase
}

// Kinds lists the categories, and the word for a group of them.
func (p Names) Kinds() []string { return append([]string{tools.Negative}, p.Categories...) }

func sign(r rune) bool { return r < 0x80 && r != ' ' && (r < '0' || r > '9') && (r < 'a' || r > 'z') }

func classOf(name string) string {
	if methods.Has(name) {
		return "method"
	}
	return "name"
}

// settle gives a word its term, and its class where that depends on its place: the API may have a name that is also a word of ours.
func (p Names) settle(c Clause, i int) {
	w, labels := &c[i], c.At(i+1).Is("endpoint")
	name, strength := p.Index.Lookup(w.Text)
	switch {
	case methods.Has(w.Text) && w.Text == strings.ToUpper(w.Text): // even one that the API lacks, which must not be passed over
		w.Class, w.Value, w.Sure = "method", w.Text, true
	case strength != filter.Whole, w.Is("name method title number"), w.Is("the all for and") && !labels && !c.At(i-1).Is("for except"):
	case w.Is("test endpoint") && (english.Set("api apis test tests").Has(w.Text) && !labels || c.At(i-1).Is("name method")):
	case w.Is("category") && !labels, w.Is("endpoint") && c.At(i-1).Is("all"):
		w.Sure = false
	case methods.Has(name) && strings.HasPrefix(w.Text, name), c.NamesAt(i):
		w.Class, w.Value, w.Sure = classOf(name), name, labels || methods.Has(name)
	}
	switch verb, stem := p.Index.Verb(w.Text), p.Index.Stem(w.Text); {
	case w.Is("name method"):
		w.Term, w.Sense = w.Value, w.Class
	case w.Is("the all for and but stop query quote"):
	case strength >= filter.Part:
		w.Term, w.Sense = name, "name"
	case verb != "":
		w.Term, w.Sense = verb, "verb"
	case stem != "" && !w.Is("endpoint"):
		w.Term, w.Sense = stem, "described"
	case w.Is(Unknown) || labels:
		if w.Term, w.Sense = strings.TrimSuffix(w.Text, "-"), Unknown; w.Is(Unknown) {
			p.mend(w)
		}
	}
}

// mend finds the name, or the word of ours, that an unknown word is a slip for.
func (p Names) mend(w *Word) {
	text, least := strings.ToLower(w.Text), filter.Slips(w.Text)+1
	if name, edits := p.Index.Guess(text); name != "" && !strings.HasSuffix(w.Text, "Id") { // "paymentId" is a field, not a slip
		w.Term, w.Sense, least = name, "slip", edits
	}
	for _, known := range slices.Concat(vocabulary(), p.Kinds()) {
		if len(known) > 2 && len(known) < len(text)+2 && filter.Alike(text, known) && suggest.Distance(text, known) < least {
			if meant, _ := p.meaning(known, false); !meant.Is("plain url") {
				w.Class, w.Value, least = meant.Class, meant.Value, suggest.Distance(text, known)
			}
		}
	}
	if w.Sense == "slip" && w.Is(Unknown) {
		w.Class, w.Value = "name", w.Term
	}
}

var vocabulary = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(lexicon())) })

// Is reports whether the word has one of some classes.
func (w Word) Is(classes english.Set) bool { return classes.Has(w.Class) }

// Token is a word in lower case, without accents. A name or a number is only its class, since every project has its own.
func (w Word) Token() string {
	text := strings.ToLower(w.Text)
	if w.Is("name title id number") && lexicon()[text].Class == "" {
		return "<" + w.Class + ">"
	}
	return unmarked.Replace(text)
}

var unmarked = strings.NewReplacer("'", "", "’", "", "á", "a", "é", "e", "í", "i", "ó", "o", "ú", "u", "ä", "ae", "ö", "oe", "ü", "ue", "ß", "ss", "\t", " ", "\n", " ")
