package router

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/agent/words"
	"assay/internal/workspace/tools"
)

// sides holds what is asked for under [In], and what is left out under [Out].
type sides map[string][]string

// collect asks of each word with a value whether it is meant, and on which side. value also says whether
// a command would mean it. join makes one value or several of two on one side, given the words from the one to the other.
func (m Message) collect(kind, tool string, value func(i int) (string, bool), join func(earlier, next, side string, span words.Clause) []string) sides {
	c, found := m.words, sides{}
	before, at := None, 0
	for i := range c {
		v, rule := value(i)
		if v == "" || !mustName(c, i) && !m.whether(kind, v, rule, func() []string { return around(c, i, tool, "before="+before+c.At(c.Before(i)).Class) }) {
			continue
		}
		side := m.side(i, kind, v, before)
		if values := found[side]; side == before {
			found[side] = append(values[:len(values)-1], join(values[len(values)-1], v, side, c[at:i+1])...)
		} else {
			found[side] = append(values, v)
		}
		before, at = side, i
	}
	return found
}

// mustName reports whether a word stands where only a name can. It is never passed over, so that a run or a filing cannot lose its scope.
func mustName(c words.Clause, i int) bool {
	w, before, last := c[i], c.At(c.Before(i)), c[i+1:].Head().Class == ""
	switch {
	case w.Sense == "verb": // "the update order endpoint"
		return c.At(i-1).Is("the") && c.At(i+1).Is("name") && c.At(i+2).Is("endpoint")
	case !w.Is(words.Unknown) || w.Sense != words.Unknown:
		return false
	case last && c.At(i-1).Is("the") && before.Is("except not"):
		return true
	case !c.Head().Is("run test file") || c[:i].Has(words.Unknown): // the rest must be as plain as a command
		return false
	}
	return c.At(i+1).Is("endpoint") && before.Is("for except test") || c.At(i+1).Is("test") && before.Is("run") ||
		last && c.NamesAt(i) && (before.Is("except method") || !c.Has("name method"))
}

// side asks whether the word at i is asked for or left out. In a command, all that follows "except" is left out.
func (m Message) side(i int, kind, subject, before string) string {
	c, j := m.words, i-1
	for j >= 0 && !c[j].Is("except not but stop query only run") {
		j--
	}
	rule := pick(c.At(j).Is("except not") || c.At(j).Is("but") && c.At(j-1).Is("all"), Out, In)
	return m.ask(Question{Side, kind + " " + subject, []string{In, Out}, func() []string { return around(c, i, "before="+before+c.At(c.Before(i)).Class) }}, rule)
}

// terms collects filters such as "orders" and "GET orders". A word that the API lacks may be one, and then fails to match.
func (m Message) terms(tool string) sides {
	c := m.words
	found := m.collect(Term, tool, func(i int) (string, bool) {
		// "closes" is likely a term if just one of the operations on accounts has the word.
		singles := func(other words.Word) bool {
			ops, _ := m.Index.Match(c[i].Term + " " + other.Term)
			return other.Is("name") && len(ops) == 1
		}
		return c[i].Term, c[i].Is("name method") || c[i].Is(words.Unknown) && (c.NamesAt(i) || c[i].Sense != words.Unknown && slices.ContainsFunc(c, singles))
	}, m.join)
	// A message may describe one operation, as in "the call that opens an account".
	if ops, _ := m.Index.Match(list(found[In])); len(found[In]) == 1 && len(ops) > 1 {
		q := Question{Kind: Action, Answers: []string{None, "create", "list", "get", "update", "delete"}, clues: func() []string { return bag(c, "") }}
		if action := m.ask(q, None); action != None {
			found[In][0] = m.Index.Doing(action, found[In][0])
		}
	}
	return found
}

func (m Message) join(term, next, side string, span words.Clause) []string {
	first, gap, w := span[0], span[1:len(span)-1], span[len(span)-1]
	joined := pick(w.Is("method"), next+" "+term, term+" "+next)
	clues := func() []string {
		ops, _ := m.Index.Match(joined)
		shape := fmt.Sprint(first.Sense, w.Sense, min(len(ops), 2), strings.Contains(term, " "))
		return append(bag(gap, ""), shape, fmt.Sprint(shape, min(len(gap), 3), gap.Has("and")), fmt.Sprint(len(ops) > 0, gap.Has("and")), fmt.Sprint(side, first.Sense == w.Sense, len(ops) > 0))
	}
	if m.whether(Join, "", len(gap) == 0 || first.Sense != w.Sense && !gap.Has("and but except"), clues) {
		return []string{joined}
	}
	return []string{term, next}
}

// kinds collects the categories of a run. One need not be named: "send it a stale token" asks for authentication.
func (m Message) kinds() sides {
	c, found := m.words, sides{}
	for _, name := range m.Kinds() {
		i := len(c) - 1
		for i >= 0 && (!c[i].Is("category") || c[i].Value != name) {
			i--
		}
		if i < 0 && m.whether(Category, name, false, func() []string { return append(bag(c, name+" "), name, fmt.Sprint("other=", c.Has("category"))) }) {
			found[In] = append(found[In], name)
		} else if i >= 0 && m.whether(Category, name, true, func() []string { return append(bag(c, name+" "), around(c, i)...) }) {
			side := m.side(i, Category, name, "")
			found[side] = append(found[side], name)
		}
	}
	return found
}

// list joins values with commas, each once.
func list(groups ...[]string) string { return strings.Join(tools.Distinct(groups...), ",") }
