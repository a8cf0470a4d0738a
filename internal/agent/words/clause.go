package words

import (
	"slices"

	"assay/internal/english"
)

// A Clause is the words that ask for one thing.
type Clause []Word

// courtesy may stand before a clause's first word that counts.
const courtesy english.Set = "and but stop query please ok yes only canyou thanks plain quote"

// At returns the word at i, or a word of no class beyond the ends.
func (c Clause) At(i int) Word {
	if i < 0 || i >= len(c) {
		return Word{}
	}
	return c[i]
}

// Find is the place of the first word with one of some classes, or -1.
func (c Clause) Find(classes english.Set) int {
	return slices.IndexFunc(c, func(w Word) bool { return w.Is(classes) })
}

// Has reports whether a word has one of some classes.
func (c Clause) Has(classes english.Set) bool { return c.Find(classes) >= 0 }

// Head is the first word that counts.
func (c Clause) Head() Word {
	return c.At(slices.IndexFunc(c, func(w Word) bool { return !w.Is(courtesy) }))
}

// Before is the nearest word before i that is more than an article.
func (c Clause) Before(i int) int {
	for c.At(i - 1).Is("the all only quote") {
		i--
	}
	return i - 1
}

// In is the part of the message that the clause spans.
func (c Clause) In(message string) string {
	last := c[len(c)-1]
	return message[c[0].Start : last.Start+len(last.Text)]
}

// NamesAt reports whether the word at i stands where a name of the API is due.
func (c Clause) NamesAt(i int) bool {
	j := c.Before(i)
	return c.At(i+1).Is("endpoint") || c.At(j).Is("for except method") || c.At(j).Is("run") && c.At(i+1).Is("test") ||
		c.At(j).Is("test") && c.At(j-1).Is(courtesy) == (j > 0) || c.At(j).Is("and") && c.At(j-1).Is("name") && i == len(c)-1
}

// Parts cuts the words after the end of each sentence, and before each run of commas and conjunctions.
func (c Clause) Parts() (parts []Clause) {
	from := 0
	for i, w := range c {
		if i > 0 && (c[i-1].Is("stop query") || w.Is("and but") && !c[i-1].Is("and but")) {
			parts, from = append(parts, c[from:i]), i
		}
	}
	return append(parts, c[from:])
}
