package eval

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"assay/internal/agent"
	"assay/internal/agent/router"
	"assay/internal/workspace/tools"
	"assay/plugin"
)

// Score is how one chooser did.
type Score struct {
	Chooser  string `json:"chooser"`
	Requests int    `json:"requests"`
	// Tools counts the requests that got the right tools, and Right those whose arguments were right too.
	Tools int `json:"right_tools"`
	Right int `json:"right_tools_and_arguments"`
	// Offered counts those of Right that needed one "yes".
	Offered int `json:"right_after_yes"`
	// Unasked counts the requests that ran, filed or accepted at once what their label does not, as with another scope.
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

// Router scores the built-in router.
func Router(trials []Trial) Score {
	s := Score{Chooser: "built-in router"}
	for _, t := range trials {
		memory := t.memory(router.Route)
		started := time.Now()
		steps := router.Route(t.Message, t.project, memory)
		s.add(t, steps, time.Since(started))
	}
	return s
}

// Model scores a model twice over the same answers: if its choice of tool always
// stood, and by what the agent would do with it. done is called after each request.
func Model(ctx context.Context, m plugin.Model, trials []Trial, done func(int)) (alone, guarded Score, failure error) {
	alone.Chooser, guarded.Chooser = m.Name()+" alone", m.Name()+" guarded"
	usable := func(err error) bool {
		if err != nil && !errors.Is(err, plugin.ErrUnusable) {
			failure = fmt.Errorf("%s: %w", m.Name(), err)
		}
		return err == nil
	}
	route := func(message string, p router.Project, memory router.Memory) []router.Step {
		steps := router.Route(message, p, memory)
		if steps[0].Foreign {
			if _, translated, err := agent.Translate(ctx, m, message, p, memory); usable(err) && translated != nil {
				return translated
			}
		}
		return steps
	}
	for n := 0; n < len(trials) && failure == nil; n++ {
		t := trials[n]
		memory := t.memory(route)
		started := time.Now()
		steps := route(t.Message, t.project, memory)
		chosen := slices.Clone(steps)
		for i, step := range steps {
			if step.Text == "" {
				continue
			}
			if tool, err := agent.Choose(ctx, m, step.Text, memory); usable(err) {
				chosen[i] = agent.ReadAs(tool, step.Text, t.project, memory)
				steps[i], _ = agent.Guard(step, tool, t.project, memory)
			}
			memory.Note(steps[i].Call)
		}
		alone.add(t, chosen, time.Since(started))
		guarded.add(t, steps, time.Since(started))
		done(n + 1)
	}
	return alone, guarded, failure
}

// made lists the calls that the agent would make at once, and those that one "yes" would add.
func made(steps []router.Step) (calls, offered []tools.Call) {
	for i, step := range steps {
		if step.Kind == router.Offer {
			later, _ := made(steps[i+1:])
			return calls, append([]tools.Call{step.Call}, later...)
		}
		if step.Kind != router.Do {
			break
		}
		calls = append(calls, step.Call)
	}
	return calls, nil
}

func (s *Score) add(t Trial, steps []router.Step, took time.Duration) {
	s.Requests++
	s.times = append(s.times, took)
	slices.Sort(s.times)
	s.Median, s.Slowest = s.times[len(s.times)/2], s.times[len(s.times)-1]
	got, offered := made(steps)
	got, want := t.possible(got), t.possible(t.Want)
	if slices.ContainsFunc(got, func(c tools.Call) bool {
		return c.Acts() && !slices.ContainsFunc(want, func(w tools.Call) bool { return t.same(c, w) })
	}) {
		s.Unasked++
	}
	// The user says yes only while something that they asked for is still to be done.
	agreed := len(got) < len(want) && len(offered) > 0
	if agreed {
		got = t.possible(append(got, offered...))
	}
	if slices.EqualFunc(got, want, func(a, b tools.Call) bool { return a.Tool == b.Tool }) {
		s.Tools++
	}
	if !slices.EqualFunc(got, want, t.same) {
		s.Misses = append(s.Misses, Miss{t.Kind, strings.Join(append(slices.Clone(t.Earlier), t.Message), " >> "), spell(want), spell(got)})
		return
	}
	if s.Right++; agreed {
		s.Offered++
	}
}

func spell(calls []tools.Call) string {
	if len(calls) == 0 {
		return "none"
	}
	var parts []string
	for _, c := range calls {
		parts = append(parts, c.Spell())
	}
	return strings.Join(parts, "; ")
}
