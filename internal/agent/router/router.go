// Package router reads everyday requests without a model.
//
// A message is cut into words, which are corrected and given their meanings
// from a lexicon and the API's own names. The words are grouped into clauses.
// Each clause has a mood, and its words are evidence for one tool. A tool that
// changes anything is chosen only for a command: whatever merely sounds like
// one becomes an offer, which the user can take with "yes".
package router

import (
	"strings"

	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
)

// Project holds the names that a message may use.
type Project struct {
	Index      *filter.Index
	Categories []string
	Scenarios  []string
	// Failed names the operations with findings in the latest run.
	Failed func() []string
}

// Call is a tool with its arguments.
type Call struct {
	Tool      string          `json:"tool"`
	Arguments tools.Arguments `json:"arguments"`
}

// NewCall pairs names with values, and leaves out the empty ones.
func NewCall(tool string, pairs ...string) Call {
	c := Call{tool, tools.Arguments{}}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			c.Arguments[pairs[i]] = pairs[i+1]
		}
	}
	return c
}

// Memory is what earlier turns leave for a follow-up to point at.
type Memory struct {
	// Last is the latest call, and LastRun the latest that ran tests.
	Last    Call `json:"last,omitzero"`
	LastRun Call `json:"last_run,omitzero"`
	// Offer is what "yes" would do.
	Offer Call `json:"offer,omitzero"`
	// Scenario is the one under discussion.
	Scenario string `json:"scenario,omitempty"`
}

// Note remembers a call.
func (m *Memory) Note(c Call) {
	m.Last = c
	if c.Tool == tools.RunTests || c.Tool == tools.RunScenario {
		m.LastRun = c
	}
}

// Kind says what to do about a step.
type Kind int

// The kinds of step.
const (
	Unknown  Kind = iota // ask what was meant
	Do                   // make the call
	Offer                // ask whether to make the call
	Declined             // the user said not to
	Help                 // say what can be asked
	Answer               // say Step.Say
)

// A Step is one thing that a message asks for.
type Step struct {
	Kind Kind
	Call
	// Text is the part of the message that the step comes from.
	Text string
	Say  string
	// Plain is set when every word was understood.
	Plain bool
	// Agreed marks the call of an offer that the user took.
	Agreed bool
}

// changes reports whether the step's tool does more than read.
func (s Step) changes() bool {
	t, _ := tools.Find(s.Tool)
	return t.Effect != tools.Reads
}

// MaxSteps bounds what one message can set off.
const MaxSteps = 4

// maxWords keeps the work on a pasted wall of text small. No run starts from
// one, since the part that was not read could take it back.
const maxWords = 150

// Route reads a message. It returns at least one step.
func Route(message string, p Project, m Memory) []Step {
	r := reader{Project: p, Memory: m, message: message}
	fields := strings.Fields(message)
	if len(fields) > maxWords || len(message) > 20*maxWords {
		return []Step{{Kind: Answer, Plain: true, Say: "That is too long for me to be sure what you want. Ask in a sentence or two."}}
	}
	clauses := split(p.tokenize(message))
	for _, c := range clauses {
		c.findSubjects()
		c.findMood()
	}
	relate(clauses)
	for i, c := range clauses {
		if step, ok := r.drafting(clauses[i:]); ok {
			r.add(c, step)
			break
		}
		r.read(c)
	}
	return r.finish()
}

// reader holds the state of one message.
type reader struct {
	Project
	Memory
	message string
	steps   []Step
	// unwanted is what the message says to leave out, wherever it says so.
	unwanted scope
	// forbidden is set once the message has said to run nothing.
	forbidden bool
	// context is what a remark before the request was about: "I changed orders, test them".
	context scope
}

func (r *reader) read(c *clause) {
	switch c.mood {
	case negated:
		r.decline(c)
	case conditional:
	default:
		for _, step := range r.interpret(c) {
			r.add(c, step)
		}
		if s, _ := r.scopes(c); s.known {
			s.leads = c.mood == fragment
			r.context = s
		}
	}
}

func (r *reader) add(c *clause, step Step) {
	if step.Text == "" {
		step.Text = r.message[c.tokens[0].start:c.tokens[len(c.tokens)-1].end]
	}
	step.Plain = step.Plain || step.Kind != Unknown && c.count(token.unknown) == 0
	// "I see that it failed" and "... and see what breaks" ask for little beside a request.
	if (c.mood == statement || strings.HasPrefix(c.first().text, "see")) && step.Kind == Do && !step.changes() {
		step.Say = remark
	}
	if step.Kind == Do {
		r.Note(step.Call)
	}
	r.steps = append(r.steps, step)
}

// remark marks a step that comes from a statement, until finish drops it or the mark.
const remark = "remark"

// decline handles "don't": it narrows the message's runs, or takes them back.
func (r *reader) decline(c *clause) {
	s := r.scope(c.tokens)
	sending := c.has(testing|suite) || c.says("anything", "nothing", "touch")
	switch {
	case !s.empty() && (s.known || len(s.categories) > 0 || c.first().is(except)) && !c.has(show|defect):
		r.unwanted.terms = append(r.unwanted.terms, s.terms...)
		r.unwanted.categories = append(r.unwanted.categories, s.categories...)
	case c.has(defect | filing):
		r.retract(tools.CreateDefects)
	case c.has(show|explain|result|trend) && !sending:
	default:
		r.retract(tools.RunTests, tools.RunScenario, tools.CreateDefects, tools.AcceptScenario)
		r.forbidden = r.forbidden || sending && !c.has(all)
	}
	r.add(c, Step{Kind: Declined, Plain: true})
}

func (r *reader) retract(names ...string) {
	for i, step := range r.steps {
		for _, name := range names {
			if step.Tool == name {
				r.steps[i] = Step{Kind: Declined, Text: step.Text, Plain: true}
			}
		}
	}
}

// finish keeps the steps that matter most: calls over offers, offers over talk.
func (r *reader) finish() []Step {
	weight := func(s Step) int {
		switch {
		case s.Say == remark:
			return 3
		case s.Kind == Do, s.Kind == Offer:
			return 5
		}
		return map[Kind]int{Answer: 2, Help: 1, Declined: 4}[s.Kind]
	}
	most := 0
	for _, s := range r.steps {
		most = max(most, weight(s))
	}
	var steps []Step
	for _, s := range r.steps {
		if weight(s) < most || len(steps) == MaxSteps || len(steps) > 0 && (s.Tool == "" || steps[len(steps)-1].covers(s)) {
			continue
		}
		if s.Tool == tools.RunTests {
			s = r.narrow(s)
		}
		if s.Say == remark {
			s.Say = ""
		}
		steps = append(steps, s)
	}
	if len(steps) == 0 {
		steps = []Step{{}}
	}
	if len(steps) == 1 {
		steps[0].Text = r.message
	}
	return steps
}

// covers reports whether next would only repeat s.
func (s Step) covers(next Step) bool {
	if s.Tool != next.Tool {
		return false
	}
	for name, value := range next.Arguments {
		if s.Arguments[name] != value {
			return false
		}
	}
	return s.Tool != tools.RunTests || len(s.Arguments) == len(next.Arguments)
}
