// Package router reads requests without a language model.
//
// If every word of a message fits grammar.txt, it is a command, and rules read it.
// Any other message is read by a small classifier, which
// answers one [Question] after another. Its reading is enough for a tool that only
// reads. A call that runs, files or accepts is then an offer, which "yes" takes.
package router

import (
	"cmp"

	"assay/internal/agent/words"
	"assay/internal/workspace/tools"
)

// Project holds the names that a message may use.
type Project struct {
	words.Names
	// Discussed looks up the run under discussion.
	Discussed func() Run
}

// Run is what a message may point at in a run.
type Run struct {
	// Again is the call that would repeat it, and Failed holds its operations with findings. Both need generated tests.
	Again    tools.Call
	Failed   []string
	Findings int
}

// Memory is what earlier turns leave for a follow-up to point at.
type Memory struct {
	// Last is the latest call, and LastRun the latest that ran tests.
	Last    tools.Call `json:"last,omitzero"`
	LastRun tools.Call `json:"last_run,omitzero"`
	// Offer is what "yes" would do.
	Offer tools.Call `json:"offer,omitzero"`
	// Scenario is the one under discussion.
	Scenario string `json:"scenario,omitempty"`
}

// Note remembers a call.
func (m *Memory) Note(c tools.Call) {
	m.Last, m.Scenario = c, cmp.Or(c.Arguments["name"], m.Scenario)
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
	tools.Call
	// Text is the part of the message that the step comes from.
	Text string
	Say  string
	// Sure is set for a command, and for a reading that a language model is unlikely to better.
	Sure bool
	// Agreed marks the call of an offer that the user took, or one that the user spelt out.
	Agreed bool
	// Foreign is set in the first step of a message that may not be in English.
	Foreign bool
	// Latest is set when the project's latest run is meant, and not the one that was last shown.
	Latest bool
}

func do(c tools.Call) Step    { return Step{Kind: Do, Call: c} }
func offer(c tools.Call) Step { return Step{Kind: Offer, Call: c} }
func answer(say string) Step  { return Step{Kind: Answer, Say: say} }

// These bound what one message can set off, and the work on a pasted wall of text.
const maxSteps, maxBytes = 4, 1500

// Route reads a message. It returns at least one step.
func Route(text string, p Project, m Memory) []Step {
	if len(text) > maxBytes {
		return []Step{answer("That is too long for me to be sure what you want. Ask in a sentence or two.")}
	}
	return Read(text, p, m).Steps(Trained)
}

// A Message is a user's words, each with its class, and all that they may point at.
type Message struct {
	Project
	Memory
	text   string
	words  words.Clause
	oracle Oracle
}

// Read gives each word of a text its class.
func Read(text string, p Project, m Memory) Message {
	return Message{Project: p, Memory: m, text: text, words: p.Read(text)}
}

// Steps reads a command by rule, and any other message by the oracle's answers.
func (m Message) Steps(oracle Oracle) []Step {
	if step, ok := dictated(m.text); ok {
		return []Step{step}
	}
	if agrees := fits(m.words, "agreement"); agrees && m.Offer.Tool != "" {
		return []Step{{Kind: Do, Call: m.Offer, Text: m.text, Sure: true, Agreed: true}}
	} else if agrees || len(m.words) == 0 {
		return []Step{answer("Nothing is on offer, so I did nothing.")}
	}
	m.oracle = byRule
	if asked := commands(m.split()); asked != nil && (!m.words.Head().Is("same") || m.Last.Tool == tools.RunTests) {
		return m.read(asked)
	}
	return m.Guess(oracle)
}

// Guess reads a message by the oracle's answers. It makes an offer of whatever does more than read.
func (m Message) Guess(oracle Oracle) []Step {
	m.oracle = oracle
	english, sure := oracle(Question{Kind: English, Answers: []string{Yes, No}, clues: func() []string { return bag(m.words, "") }})
	steps := m.read(nil)
	steps[0].Foreign = english == No || !sure
	return steps
}

// read makes a step of each clause, which may point at the one before. A command comes with its tools.
func (m Message) read(asked []string) (steps []Step) {
	for i, c := range m.split() {
		var step Step
		if m.words = c; i == maxSteps {
			return []Step{answer("That is too many steps for one message. Ask for four or fewer.")}
		} else if asked != nil {
			step = m.step(asked[i], true)
		} else if step = m.step(m.oracle(Question{Kind: Tool, Answers: choices(), clues: m.clues})); step.Kind == Do && step.Acts() {
			step.Kind, step.Agreed = Offer, false
		}
		if m.Note(step.Call); i == 0 || step.Spell() != steps[len(steps)-1].Spell() {
			steps = append(steps, step)
		}
	}
	return steps
}

func choices() []string {
	return []string{
		None, tools.RunTests, tools.GetResults, tools.ExplainFailure, tools.CreateDefects, tools.ListDefects,
		tools.FailureTrends, tools.ListAPIs, tools.DraftScenario, tools.AcceptScenario, tools.RunScenario, tools.ListScenarios,
	}
}

// step finds the arguments for a tool.
func (m Message) step(tool string, sure bool) (step Step) {
	c := m.words
	switch step = do(tools.NewCall(tool)); {
	case c.Head().Is("again") && !c.Has("test name method category except readonly") && m.Last.Tool != "" && !m.Last.Acts():
		step = do(m.Last) // "do that again" after a tool that only reads
	case c.Has("url") && tool == tools.RunTests, c.Has("url elsewhere") && tool == None:
		step = answer("Nothing was run. I run generated tests and scenarios, and only on the project's target, which no message can change.")
	case tool == None && c.Has("not") && !c.Has("query help howto"),
		c[0].Is("not") && c.At(1).Is("run test rerun file accept") && len(c.Parts()) == 1 && !c.Has("except"):
		step, tool = Step{Kind: Declined}, None
	case tool == tools.RunTests, tool == None && c.Has("ought") && c.Has("run test"): // an offer shows what it would do
		step = m.run()
	case tool == None && c.Head().Is("run") && c.At(c.Find("run")+1).Is("scenario"):
		step = m.scenario(tools.RunScenario)
	case tool == None && c.Has("thanks") && !c.Has("query"):
		step = answer("You are welcome.")
	case tool == None:
		step = Step{Kind: map[bool]Kind{true: Help}[c.Has("help howto ought category run test") || c.Head().Class == ""]}
	case tool == tools.RunScenario, tool == tools.AcceptScenario:
		step = m.scenario(tool)
	case tool == tools.DraftScenario:
		step = draft(c.In(m.text))
	case tool == tools.CreateDefects:
		step = m.filing()
	case tool == tools.ExplainFailure:
		step.Call = step.With("finding", cmp.Or(m.findings(tool)[In]...), "run_id", runID(c))
	case tool == tools.GetResults:
		step.Call = step.With("endpoint_filter", list(m.terms(tool)[In]), "run_id", cmp.Or(runID(c), c.At(c.Find("id")).Value))
	case tool == tools.ListAPIs:
		step.Call = step.With("endpoint_filter", list(m.terms(tool)[In]))
	}
	step.Text, step.Sure, step.Latest = c.In(m.text), sure && (step.Tool != "" || tool == None), c.At(c.Find("last")).Value == "latest"
	return step
}
