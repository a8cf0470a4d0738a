package router

import (
	"slices"
	"strings"

	"assay/internal/workspace/tools"
)

// reader turns the clauses of one message into steps.
type reader struct {
	Project
	Memory
	message string
	clauses []*clause
	steps   []Step
	// unwanted is what the message says to leave out, wherever it says so.
	unwanted scope
	// forbidden is set once the message has said not to act.
	forbidden bool
	// context is what an earlier clause was about: "I changed orders, test them".
	context scope
}

func (r *reader) read(c *clause) {
	switch c.mood {
	case negated:
		r.decline(c)
	case conditional: // it asks for nothing itself
	default:
		for _, step := range r.interpret(c) {
			r.add(c, step)
		}
		if c.wanted.known {
			r.context = c.wanted
			r.context.leads = c.mood == fragment
			if !c.has(suite) { // "the schema of orders changed" names no tests
				r.context.categories = nil
			}
		}
	}
}

// interpret tries the readings of a clause, from the most particular to the most general.
func (r *reader) interpret(c *clause) []Step {
	if steps := r.answering(c); steps != nil {
		return steps
	}
	for _, reading := range []func(*clause) (Step, bool){r.filing, r.scenarios, r.following, r.running} {
		if step, ok := reading(c); ok {
			return []Step{step}
		}
	}
	return []Step{c.enquiry()}
}

// add is the one gate that every step passes: in any doubt, a call that would change something is only offered.
func (r *reader) add(c *clause, step Step) {
	step.Text, step.from = c.text, c
	step.Plain = step.Plain || step.Kind != Unknown && c.unknowns() == 0
	if step.Kind == Do {
		switch effect := step.effect(); {
		case effect == tools.Reads: // "I see that it failed", "... and see what breaks"
			step.aside = c.mood == statement || c.first().is(check) || c.mood == fragment && !c.courteous && (c.first().is(preposition|pronoun) || step.Tool == tools.ListAPIs) ||
				strings.HasPrefix(c.first().text, "see")
		case c.doubtful, r.forbidden && effect != tools.Stores:
			step.Kind, step.Agreed = Offer, false
		}
	}
	if step.Kind == Do {
		r.Note(step.Call)
		// "go through the endpoints and test them" needs no question about its first half.
		r.steps = slices.DeleteFunc(r.steps, func(s Step) bool { return s.Kind == Offer && s.Tool == step.Tool && s.Say == "" })
	}
	r.steps = append(r.steps, step)
}

// decline handles "don't". Unless it plainly speaks of something narrower, it
// takes back what the message has asked for, and forbids what it goes on to ask.
func (r *reader) decline(c *clause) {
	s := r.scope(c.tokens)
	sending := c.has(testVerb|suite) || c.says("anything", "nothing", "touch")
	switch {
	case !c.has(show|defect) && (s.named() || !s.empty() && c.first().is(except)): // "don't touch orders"
		r.unwanted.add(s)
		r.forbidden = r.forbidden || c.first().is(check)
	case c.has(defect | filing):
		r.retract(tools.CreateDefects)
	case !sending && (c.has(show|explain|result|trend) || c.then(except|failure)), // "don't show them", "don't skip any"
		!sending && c.negatesSomethingElse():
	default:
		r.retract(tools.RunTests, tools.RunScenario, tools.CreateDefects, tools.AcceptScenario)
		// "no, run the others" and "don't run everything, only orders" are corrections.
		corrects := !sending && c.has(refusal) && !c.has(preposition) || sending && c.has(all)
		r.forbidden = r.forbidden || !corrects
	}
	r.add(c, Step{Kind: Declined, Plain: true})
}

// negatesSomethingElse spots "no exceptions", "not sure" and "I don't trust this build".
func (c *clause) negatesSomethingElse() bool {
	i := c.find(negation, 0)
	next := c.at(i + 1)
	return c.at(i).says("no", "not") && (next.unknown() || next.is(common) && !next.is(courtesy)) && !next.says("like", "continue")
}

func (r *reader) retract(names ...string) {
	for i, step := range r.steps {
		if slices.Contains(names, step.Tool) {
			r.steps[i] = Step{Kind: Declined, Text: step.Text, Plain: true}
		}
	}
}

// finish keeps only the steps that matter most.
func (r *reader) finish() []Step {
	most := 0
	for _, s := range r.steps {
		most = max(most, s.weight())
	}
	var steps []Step
	for _, s := range r.steps {
		if s.weight() == most && len(steps) < MaxSteps && (steps == nil || !s.repeats(steps[len(steps)-1])) {
			steps = append(steps, r.narrow(s))
		}
	}
	if steps == nil {
		steps = []Step{{}}
	}
	if len(steps) == 1 {
		steps[0].Text = r.message
	}
	return steps
}

func (s Step) weight() int {
	if s.aside {
		return 3
	}
	return map[Kind]int{Help: 1, Answer: 2, Declined: 4, Offer: 5, Do: 5}[s.Kind]
}

// repeats reports whether s would add nothing to the step before.
func (s Step) repeats(before Step) bool {
	for name, value := range s.Arguments {
		if before.Arguments[name] != value {
			return false
		}
	}
	return s.Tool == before.Tool && (s.Tool != tools.RunTests || len(s.Arguments) == len(before.Arguments))
}
