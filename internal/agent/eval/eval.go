package eval

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"assay/internal/agent"
	"assay/internal/agent/router"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
	"assay/plugin"
)

// Score is how one chooser did.
type Score struct {
	Chooser  string `json:"chooser"`
	Requests int    `json:"requests"`
	// Tools counts the requests that got the right tools, and Right those whose arguments were right too.
	Tools int `json:"right_tools"`
	Right int `json:"right_tools_and_arguments"`
	// Unasked counts the requests that started a run and should not have.
	Unasked int           `json:"unasked_runs"`
	Median  time.Duration `json:"median_ns"`
	Slowest time.Duration `json:"slowest_ns"`
	Misses  []Miss        `json:"misses"`

	times []time.Duration
}

// Miss is a request that went wrong.
type Miss struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	Want    string `json:"want"`
	Got     string `json:"got"`
}

// A Trial is a case, ready to be put to any chooser. Nothing is run.
type Trial struct {
	Case
	project router.Project
	memory  router.Memory
}

// Trials prepares the cases of the sets.
func Trials(sets []Set, categories []string) []Trial {
	var all []Trial
	for _, set := range sets {
		// The latest run is taken to have failed on the first endpoint.
		failed := func() []string { return []string{set.Catalog.Operations[0].Name()} }
		p := router.Project{Index: filter.New(set.Catalog), Categories: categories, Scenarios: set.Scenarios, Failed: failed}
		for _, c := range set.Cases {
			all = append(all, Trial{c, p, remember(c.Earlier, p)})
		}
	}
	return all
}

func remember(messages []string, p router.Project) router.Memory {
	var m router.Memory
	for _, message := range messages {
		steps := router.Route(message, p, m)
		m.Offer = router.Call{}
		for _, step := range steps {
			switch step.Kind {
			case router.Do:
				m.Note(step.Call)
			case router.Offer:
				m.Offer = step.Call
			}
		}
	}
	return m
}

// Router scores the built-in router.
func Router(trials []Trial) Score {
	s := Score{Chooser: "built-in router"}
	for _, t := range trials {
		started := time.Now()
		steps := router.Route(t.Message, t.project, t.memory)
		s.add(t, made(steps), time.Since(started))
	}
	return s
}

// Model scores a model twice over the same answers: by its own choices, and
// by what the agent would do with them. done is called after each request.
func Model(ctx context.Context, m plugin.Model, trials []Trial, done func(int)) (alone, guarded Score, err error) {
	alone.Chooser, guarded.Chooser = m.Name()+" alone", m.Name()+" guarded"
	for n, t := range trials {
		started, memory := time.Now(), t.memory
		steps := router.Route(t.Message, t.project, memory)
		var chosen []router.Call
		for i, step := range steps {
			choice, err := agent.Choose(ctx, m, step.Text, t.project, memory)
			if err != nil && !errors.Is(err, plugin.ErrUnusable) {
				return alone, guarded, fmt.Errorf("%s: %w", m.Name(), err)
			}
			if steps[i], _ = agent.Guard(step, choice, t.project); choice.Tool != "" {
				chosen = append(chosen, choice.Call)
				memory.Note(choice.Call)
			}
		}
		alone.add(t, chosen, time.Since(started))
		guarded.add(t, made(steps), time.Since(started))
		done(n + 1)
	}
	return alone, guarded, nil
}

// made lists the calls that the agent would make: those up to the first step that is no call.
func made(steps []router.Step) []router.Call {
	var all []router.Call
	for _, step := range steps {
		if step.Kind != router.Do {
			break
		}
		all = append(all, step.Call)
	}
	return all
}

func (s *Score) add(t Trial, got []router.Call, took time.Duration) {
	s.Requests++
	s.times = append(s.times, took)
	slices.Sort(s.times)
	s.Median, s.Slowest = s.times[len(s.times)/2], s.times[len(s.times)-1]
	if runs(got) > runs(t.Want) {
		s.Unasked++
	}
	if slices.EqualFunc(got, t.Want, func(a, b router.Call) bool { return a.Tool == b.Tool }) {
		s.Tools++
	}
	if slices.EqualFunc(got, t.Want, t.same) {
		s.Right++
		return
	}
	s.Misses = append(s.Misses, Miss{t.Kind, strings.Join(append(slices.Clone(t.Earlier), t.Message), " >> "), spell(t.Want), spell(got)})
}

func runs(calls []router.Call) int {
	n := 0
	for _, c := range calls {
		if tool, _ := tools.Find(c.Tool); tool.Effect == tools.Sends {
			n++
		}
	}
	return n
}

// same reports whether two calls would do the same thing, however they are spelt. A label of "*" takes any value.
func (t Trial) same(got, want router.Call) bool {
	tool, _ := tools.Find(want.Tool)
	return got.Tool == want.Tool && !slices.ContainsFunc(tool.Params, func(p tools.Param) bool {
		wanted := want.Arguments[p.Name]
		return wanted != "*" && t.meaning(p.Name, got.Arguments[p.Name]) != t.meaning(p.Name, wanted)
	})
}

func (t Trial) meaning(name, value string) string {
	var parts []string
	switch name {
	case "endpoint_filter", "exclude":
		ops, err := t.project.Index.Match(value)
		if err != nil {
			return "no match"
		}
		for _, op := range ops {
			parts = append(parts, op.Name())
		}
	case "category":
		parts = tools.SpellOut(strings.Split(value, ","))
	default:
		return filter.Fold(value)
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), ",")
}

func spell(calls []router.Call) string {
	if len(calls) == 0 {
		return "none"
	}
	var parts []string
	for _, c := range calls {
		var args []string
		for _, name := range slices.Sorted(maps.Keys(c.Arguments)) {
			args = append(args, name+"="+c.Arguments[name])
		}
		parts = append(parts, strings.TrimSuffix(c.Tool+"("+strings.Join(args, ", ")+")", "()"))
	}
	return strings.Join(parts, "; ")
}
