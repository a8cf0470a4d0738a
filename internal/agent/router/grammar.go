package router

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"assay/internal/agent/words"
	"assay/internal/workspace/tools"
)

//go:embed grammar.txt
var grammarText string

// grammar has a regular expression for each tool. It matches a clause's classes, each with a comma after it.
var grammar = sync.OnceValue(func() map[string]*regexp.Regexp {
	rules, forms, symbol := map[string][]string{}, map[string]*regexp.Regexp{}, regexp.MustCompile(`\w+`)
	signs := strings.NewReplacer(" ", "", "[", "(", "]", ")?", "{", "(", "}", ")*")
	for _, line := range regexp.MustCompile(`(?m)^(\w+) = (.*\S)`).FindAllStringSubmatch(grammarText, -1) {
		rules[line[1]] = append(rules[line[1]], symbol.ReplaceAllStringFunc(line[2], func(s string) string {
			return "(" + pick(s == strings.ToUpper(s), strings.Join(rules[s], "|"), s+",") + ")"
		}))
	}
	for name, choices := range rules {
		if name == strings.ToLower(name) {
			forms[name] = regexp.MustCompile("^(" + strings.ReplaceAll(signs.Replace(strings.Join(choices, "|")), "(", "(?:") + ")$")
		}
	}
	return forms
})

// fits reports whether every word of a clause is sure, and belongs to one of the grammar's forms.
func fits(c words.Clause, form string) bool {
	var shape strings.Builder
	for _, w := range c {
		shape.WriteString(pick(w.Sure, w.Class, words.Unknown) + ",")
	}
	return grammar()[form] != nil && grammar()[form].MatchString(shape.String())
}

// split parts a message where a new request starts. In a command that is after a full stop, and where a comma or an "and" is followed by a verb.
func (m Message) split() (clauses []words.Clause) {
	var so words.Clause
	for _, part := range m.words.Parts() {
		next, end := part.Head(), so.At(len(so)-1)
		rule := (end.Is("stop query") || next.Is("run test check rerun file open show explain accept not what did howto ought iffails") || next.Is("category") && end.Is("name") && so.Has("category")) && (!so.Head().Is("iffails") || so.Has("file"))
		if so.Head().Class != "" && next.Class != "" && m.whether(Split, "", rule, func() []string { return between(so, part) }) {
			clauses, so = append(clauses, so), nil
		}
		so = slices.Concat(so, part)
	}
	return append(clauses, so)
}

// commands gives the tool of each clause, or nil unless each is a command.
// Only a message that starts with "could you" may end in a question mark. A limit
// after a second run may be meant for the first as well, so that is no command.
func commands(clauses []words.Clause) (asked []string) {
	for i, c := range clauses {
		if i == len(clauses)-1 && clauses[0].Has("canyou") && c.At(len(c)-1).Is("query") {
			c = c[:len(c)-1]
		}
		at := slices.IndexFunc(choices(), func(tool string) bool { return fits(c, tool) })
		if at < 0 || slices.Contains(asked, tools.RunTests) && fits(c, tools.RunTests) && c.Has("except readonly only") {
			return nil
		}
		asked = append(asked, choices()[at])
	}
	return asked
}
