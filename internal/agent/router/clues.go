package router

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"assay/internal/agent/classify"
	"assay/internal/agent/words"
	"assay/internal/workspace/tools/filter"
)

// After a change to the clues or to the lexicon, "go generate ./internal/agent/..." trains the weights again.

// bag describes some words wherever they stand: each one, its start and its parts, which outlast endings and slips, and its neighbours.
func bag(c words.Clause, prefix string) (clues []string) {
	previous := "^"
	for i, w := range c {
		for token := range strings.FieldsSeq(w.Token()) {
			clues, previous = append(clues, "w="+token, fmt.Sprintf("p=%.5s", token), "b="+previous+" "+token), token
			for letters := []rune("^" + token + "$"); len(letters) >= 4 && w.Sense == words.Unknown; letters = letters[1:] {
				clues = append(clues, "g="+string(letters[:4]))
			}
		}
		clues = append(clues, "c="+w.Class+pick(w.Is("category failure defect all"), w.Value, ""), "cc="+c.At(i-1).Class+" "+w.Class,
			"cw="+c.At(i-1).Class+" "+w.Token(), "wc="+w.Token()+" "+c.At(i+1).Class)
	}
	return prefixed(prefix, clues)
}

// pairs lists the classes that tell something, each with those that come after it.
func pairs(c, later words.Clause) (clues []string) {
	for _, w := range c {
		for _, other := range later {
			if other.Start > w.Start && !(words.Clause{w, other}).Has("the plain unknown for stop") {
				clues = append(clues, "pair="+w.Class+" "+other.Class)
			}
		}
	}
	return clues
}

// clues describes the whole clause, and the turn before it.
func (m Message) clues() []string {
	c, last := m.words, "last="+cmp.Or(m.Offer.Tool, m.Last.Tool)
	_, share := filter.Title(c.In(m.text), m.Scenarios)
	clues := append(slices.Concat(bag(c, ""), pairs(c, c)), fmt.Sprint(last, min(len(c)/3, 5)), fmt.Sprint("scenario=", math.Ceil(2*share), share == 1), "head="+c.Head().Token(), "end="+c[len(c)-1].Token())
	for _, part := range c.Parts() {
		clues = append(clues, "opens="+part.Head().Token(), "opens="+part.Head().Class+" "+part[len(part)-1].Class)
		for i, w := range part {
			clues = append(clues, last+" "+w.Class, last+pick(len(c) < 7, " "+w.Token(), ""))
			if part[:i].Has("not") {
				clues = append(clues, "not="+w.Token(), "not="+w.Class)
			}
		}
	}
	return clues
}

// between describes the clause so far, and the part that may start another.
func between(so, part words.Clause) []string {
	return slices.Concat(bag(so, "so "), bag(part, ""), prefixed(fmt.Sprint(part.Has("not except")), pairs(so, part)),
		[]string{"end=" + so[len(so)-1].Class + " " + part.Head().Class, "heads=" + so.Head().Class + " " + part.Head().Class, "head=" + part.Head().Token()})
}

// around describes the place of the word at i. A word that the API has is also told from the rest of the clause.
func around(c words.Clause, i int, clues ...string) []string {
	w, from, to := c[i], i, i
	for c.At(from - 1).Is("the all name method category and quote") { // a list stands or falls together
		from--
	}
	for c.At(to + 1).Is("name method category endpoint test and quote one") {
		to++
	}
	clues = append(clues, "is="+w.Class+" "+w.Sense, "is="+w.Token()+" "+w.Sense,
		fmt.Sprint("upper=", i > 0 && w.Text != strings.ToLower(w.Text)), "ends="+w.Token()[max(0, len(w.Token())-2):])
	near := []int{from - 2, from - 1, to + 1, to + 2, i + 2, i + 1, c.Before(i), i - 1, i - 2, i - 3, i - 4}
	for n, at := range near[:len(near)-1] {
		o, next := c.At(at), c.At(near[n+1])
		clues = append(clues, fmt.Sprint(n, "=", o.Token()), fmt.Sprint(n, ":", o.Class), fmt.Sprint(n, "=", o.Token(), " ", next.Token()), fmt.Sprint(n, ":", o.Class, " ", next.Class))
	}
	if (w.Sense == words.Unknown || w.Sense == "described") && !w.Is("category number") {
		return slices.Concat(clues, prefixed("other ", clues), []string{classify.Word + w.Token()})
	}
	var far []string
	for _, part := range c.Parts() {
		own := part[0].Start <= w.Start && w.Start <= part[len(part)-1].Start
		for _, o := range part {
			place := fmt.Sprint(own, o.Start < w.Start, o.Start > w.Start)
			far = append(far, place+"="+o.Token(), place+":"+o.Class, fmt.Sprintf("%t=%.5s", own, o.Token()))
		}
	}
	return slices.Concat(clues, prefixed("known ", clues), far)
}

func prefixed(prefix string, clues []string) (all []string) {
	for _, clue := range clues {
		all = append(all, prefix+clue)
	}
	return all
}
