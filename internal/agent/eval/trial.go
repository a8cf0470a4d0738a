package eval

import (
	"slices"
	"strings"

	"assay/internal/agent/router"
	"assay/internal/agent/words"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
)

// A Trial is a case, ready to be put to any chooser. Nothing is run.
type Trial struct {
	Case
	project router.Project
	set     int
	foreign bool
}

// Trials prepares the cases of the sets.
func Trials(sets []Set, categories []string) []Trial {
	var all []Trial
	for i, set := range sets {
		// The latest run is taken to have five findings, all on the first endpoint.
		discussed := func() router.Run { return router.Run{Failed: []string{set.Catalog.Operations[0].Name()}, Findings: 5} }
		p := router.Project{Names: words.Names{Index: filter.New(set.Catalog), Categories: categories, Scenarios: set.Scenarios}, Discussed: discussed}
		for _, c := range set.Cases {
			all = append(all, Trial{c, p, i, set.Foreign})
		}
	}
	return all
}

// memory is what the earlier messages leave, if the user takes each offer.
func (t Trial) memory(route func(string, router.Project, router.Memory) []router.Step) (m router.Memory) {
	for _, message := range t.Earlier {
		for _, step := range route(message, t.project, m) {
			if step.Tool == "" {
				break
			}
			m.Note(step.Call)
		}
	}
	return m
}

// resolve names the finding that "this" means after an explanation in the same message.
func resolve(calls []tools.Call) []tools.Call {
	calls = slices.Clone(calls)
	for i := 1; i < len(calls); i++ {
		if calls[i].Arguments["finding"] == tools.This {
			calls[i] = calls[i].With("finding", calls[i-1].Arguments["finding"])
		}
	}
	return calls
}

// possible ends a list of calls before a run on endpoints that do not exist, which comes to no call at all.
func (t Trial) possible(calls []tools.Call) []tools.Call {
	for i, c := range calls {
		lacks := func(name string) bool {
			return c.Arguments[name] != "*" && t.meaning(name, c.Arguments[name]) == noMatch
		}
		if c.Tool == tools.RunTests && (lacks("endpoint_filter") || lacks("exclude")) {
			return resolve(calls[:i])
		}
	}
	return resolve(calls)
}

const noMatch = "no match"

// same reports whether two calls would do the same thing, however they are spelt. A label of "*" takes any value.
func (t Trial) same(got, want tools.Call) bool {
	tool, _ := tools.Find(want.Tool)
	return got.Tool == want.Tool && !slices.ContainsFunc(tool.Params, func(p tools.Param) bool {
		given, wanted := got.Arguments[p.Name], want.Arguments[p.Name]
		return wanted != "*" && given != wanted && t.meaning(p.Name, given) != t.meaning(p.Name, wanted)
	})
}

func (t Trial) meaning(name, value string) string {
	var parts []string
	switch name {
	case "endpoint_filter", "exclude":
		ops, err := t.project.Index.Match(value)
		if err != nil {
			return noMatch
		}
		for _, op := range ops {
			parts = append(parts, op.Name())
		}
	case "category":
		parts = t.categories(value)
	default:
		parts = strings.Split(value, ",")
		for i := range parts {
			parts[i] = filter.Fold(parts[i])
		}
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), ",")
}

// categories spells out a list such as "negative" or "-security", which is all but that one.
func (t Trial) categories(list string) []string {
	var in, out []string
	for name := range strings.SplitSeq(list, ",") {
		if left, ok := strings.CutPrefix(name, "-"); ok {
			out = append(out, left)
		} else if name != "" {
			in = append(in, name)
		}
	}
	if in == nil {
		in = slices.Clone(t.project.Categories)
	}
	return slices.DeleteFunc(tools.SpellOut(in), func(name string) bool { return slices.Contains(tools.SpellOut(out), name) })
}
