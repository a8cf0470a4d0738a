package router

import (
	"slices"
	"strconv"
	"strings"

	"assay/internal/agent/words"
	"assay/internal/workspace/tools"
)

// filing makes the call of a request for defects.
func (m Message) filing() Step {
	c, call := m.words, tools.NewCall(tools.CreateDefects, "run_id", runID(m.words))
	// "A defect" is for one finding, and so is "this" once one has been explained.
	several := slices.ContainsFunc(c, func(w words.Word) bool { return w.Value == "many" || w.Is("all them") })
	switch found := m.findings(tools.CreateDefects); {
	case found[Out] != nil && len(m.others(found)) > 0:
		return offer(call.With("finding", list(m.others(found))))
	case found[In] != nil:
		return do(call.With("finding", list(found[In])))
	case found[Out] != nil:
		return answer(`Nothing was filed. Name the findings that you do want, as in "file defects for 1 and 3".`)
	case m.whether(Single, "", !several || c.Has("it") && !c.Has("all failure") && m.Last.Tool == tools.ExplainFailure, m.clues):
		return do(call.With("finding", tools.This))
	case m.Last.Tool == tools.GetResults && m.Last.Arguments["endpoint_filter"] != "" && !c.Has("all"):
		return offer(call.With("finding", m.Last.Arguments["endpoint_filter"])) // only those were shown
	case c.Has("it them") && !slices.Contains([]string{tools.RunTests, tools.RunScenario, tools.GetResults}, m.Last.Tool):
		return offer(call) // the words may point at only some
	}
	return do(call)
}

// others lists the findings that "all except 2" or "1 but not 2" leaves. It is empty unless each number left out is a finding's.
func (m Message) others(found sides) (left []string) {
	total := m.Discussed().Findings
	out := strings.Split(strings.ReplaceAll(list(found[Out]), "last", strconv.Itoa(total)), ",")
	if left = slices.DeleteFunc(numbers(1, total), func(n string) bool { return slices.Contains(out, n) }); len(left)+len(out) != total {
		return nil
	} else if found[In] != nil {
		return slices.DeleteFunc(slices.Clone(found[In]), func(n string) bool { return slices.Contains(out, n) })
	}
	return left
}

func numbers(from, to int) (all []string) {
	for n := from; n <= to; n++ {
		all = append(all, strconv.Itoa(n))
	}
	return all
}

// runID is the id in "run 7f3a9c21".
func runID(c words.Clause) string {
	if w := c.At(c.Find("run") + 1); c.Has("run") && w.Is("id number") {
		return w.Value
	}
	return ""
}

// findings collects the numbers, ids and descriptions that point at findings. Words with no "and" between them are one description.
func (m Message) findings(tool string) sides {
	c := m.words
	return m.collect(Finding, tool, func(i int) (string, bool) {
		w := c[i]
		if ops, _ := m.Index.Match(w.Term); w.Is("name") && len(ops) == 1 && ops[0].ID == w.Term {
			return ops[0].Name(), false // a finding does not have its operation's id
		} else if w.Is("number id severity") || w.Is("category") && w.Sure {
			return w.Value, w.Is("number id") && !c.At(i-1).Is("run")
		}
		if w.Is("last") || w.Is("one") && c.At(i-1).Is("failure for plain") { // "finding one", but not "the last one"
			return pick(w.Is("last"), "last", "1"), false
		}
		return pick(w.Sense != "" && !w.Is("name method") || w.Is("category"), w.Text, w.Term), false
	}, func(ref, next, _ string, span words.Clause) []string {
		from, _ := strconv.Atoi(ref)
		to, _ := strconv.Atoi(next)
		if from > 0 && to > from && to < 100 && through().MatchString(span.In(m.text)) {
			return numbers(from, to)
		} else if span.Has("number id last one and") {
			return []string{ref, next}
		}
		return []string{ref + " " + next}
	})
}

var through = words.Pattern(`^\w+ *(-|–|\.\.|to|through|thru|bis|al) *#?\w+$`)
